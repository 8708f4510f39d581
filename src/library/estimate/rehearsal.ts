import { z } from "zod";
import type { Seating } from "../../core/log.js";
import { estimateTokens, type Model } from "../../core/model.js";
import type { Mode } from "../../core/record/council.js";
import type { Request, Run } from "../../core/run.js";
import { stageOf } from "../../core/steps.js";
import { ESCALATES, FIRST_MODE } from "../../council/affordable.js";
import { joinParts } from "../../engine/fit.js";
import { type Billing, mostInputTokens } from "../../engine/worst-case.js";
import { type Charge, runProtocol } from "../protocols.js";
import { placeholderFor, typicalTokens } from "./placeholders.js";

export type Terms = Billing & Pick<Model, "id" | "contextTokens" | "searchesWeb">;

export interface Scenario {
  /** The first sitting of a council. */
  mode: Mode;
  escalates: boolean;
  /** Full answers, proposals to merge and a debate; or brief answers and neither. */
  long: boolean;
}

export interface PlannedCall {
  step: string;
  model: Terms;
  inputTokens: number;
  mostInput: number;
  /** The tokens of documents at the start of the prompt that this model has been sent before. */
  repeatedTokens: number;
  answerTokens: number;
  room: number;
  webSearch: boolean;
}

const LENGTH = { brief: 0.6, full: 1.2 };
const CACHED_FROM_TOKENS = 5_000;

/** A run that gives placeholder answers, and notes each call. Nothing is sent or stored. */
export function rehearsal(
  seating: Seating,
  models: ReadonlyMap<string, Terms>,
  { mode, escalates, long }: Scenario,
): { run: Run; calls: PlannedCall[] } {
  const calls: PlannedCall[] = [];
  const openings = new Map<string, string>();
  const termsOf = (id: string): Terms => models.get(id) as Terms;

  const answer = (step: string, request: Request<unknown>): unknown => {
    const model = termsOf(request.model);
    const schema = z.toJSONSchema(request.schema, { target: "draft-7" });
    const [prompt, shape] = [request.system + joinParts([...request.shared, ...request.own]), JSON.stringify(schema)];
    const room = Math.min(request.maxOutputTokens, Math.floor(model.contextTokens / 4), model.maxOutputTokens);
    const whole = estimateTokens(prompt) + estimateTokens(shape);
    const fitting = Math.min(1, (model.contextTokens - room) / whole);
    const opening = request.shared.find(({ text }) => text)?.text ?? "";
    const repeatedTokens = fitting === 1 && openings.get(model.id) === opening ? estimateTokens(opening) : 0;
    if (estimateTokens(opening) >= CACHED_FROM_TOKENS) openings.set(model.id, opening);
    const answerTokens = Math.min(room, Math.ceil(typicalTokens(step) * (long ? LENGTH.full : LENGTH.brief)));
    calls.push({
      ...{ step, model, room, answerTokens, repeatedTokens },
      inputTokens: Math.ceil(whole * fitting),
      mostInput: Math.ceil(mostInputTokens(prompt, shape) * fitting),
      webSearch: Boolean(request.webSearch) && model.searchesWeb,
    });
    // The last of an advisor's choices is a proposal of its own.
    const pick = stageOf(step) !== "advise" ? 0 : long ? -1 : calls.length % 2;
    // No two answers are quite alike, or an evaluation's arms would share steps that really they do not.
    const confidence = (escalates ? 30 : 80) + (calls.length % 19);
    const fixed = { language: "en", confidence, consensus: 3, probability: 33, pick };
    return placeholderFor(schema, answerTokens, fixed);
  };

  const decided: Record<string, unknown> = { [FIRST_MODE]: mode, [ESCALATES]: escalates };
  const run: Run = {
    id: "rehearsal",
    seating,
    ask: async <Value>(step: string, request: Request<Value>) => ({
      ...{ ok: true as const, model: request.model, sources: [] },
      value: answer(step, request) as Value,
    }),
    remember: async <Value>(name: string, find: () => Value | Promise<Value>) =>
      name.startsWith("hits/") ? ([] as Value) : ((decided[name] as Value | undefined) ?? find()),
    goOnWithout: async () => {},
    stop: ({ message }) => Promise.reject(new Error(message)),
    checkModels: async () => {},
    // Documents are taken whole and then scaled to the window, which spares a search for passages.
    abilitiesOf: async (id) => ({ searchesWeb: termsOf(id).searchesWeb, contextTokens: Number.MAX_SAFE_INTEGER }),
  };
  return { run, calls };
}

/** The calls that the real protocol makes when it is given placeholder answers. */
export async function rehearse(
  charge: Charge,
  seating: Seating,
  models: ReadonlyMap<string, Terms>,
  scenario: Scenario,
): Promise<PlannedCall[]> {
  const { run, calls } = rehearsal(seating, models, scenario);
  const input = { ...charge.input, documents: cutToWidestWindow(charge.input.documents, models) };
  await runProtocol(run, { ...charge, input } as Charge, undefined);
  return calls;
}

/** No call reads more than a window, so the rest would only slow a rehearsal. */
export function cutToWidestWindow<Paper extends { text: string }>(
  documents: readonly Paper[],
  models: ReadonlyMap<string, Terms>,
): Paper[] {
  let characters = 4 * Math.max(...[...models.values()].map(({ contextTokens }) => contextTokens));
  return documents.flatMap((document) => {
    const text = document.text.slice(0, characters);
    characters -= text.length;
    return text ? { ...document, text } : [];
  });
}
