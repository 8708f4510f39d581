import type { Document, SkippedFile } from "../core/documents.js";
import { InputError } from "../core/errors.js";
import { modelsIn } from "../core/log.js";
import { estimateTokens } from "../core/model.js";
import type { CommitteeProtocol } from "../core/record/committee.js";
import type { Mode } from "../core/record/council.js";
import { possibleCouncils } from "../council/choosing.js";
import { advisorsFor } from "../council/sitting.js";
import { destinationOf } from "../models/index.js";
import { type CouncilPlan, planCouncil } from "./convene.js";
import { type Costs, costsOf } from "./estimate/index.js";
import type { ConveneOptions } from "./options.js";
import type { Arrangement } from "./settings.js";
import { type Workspace, withWorkspace } from "./workspace.js";

/** What a run would send, and where. */
export interface Preview extends Costs {
  question: string;
  options: string[];
  protocol: "council" | CommitteeProtocol;
  /** Null for a committee's meeting. */
  mode: Mode | "auto" | null;
  /** How many advisors or members would sit. Under `auto`, the most that could. */
  seated: number;
  /** How many they would be chosen from. `recipients` lists them all. */
  candidates: number;
  /** `problem` is what would stop the run, such as a missing key. */
  recipients: { model: string; seats: string[]; destination: string | null; problem: string | null }[];
  /** `readers` are the seats that get it: whole if all of it fits their window, and otherwise in passages. */
  documents: { name: string; characters: number; tokens: number; readers: string[] }[];
  skipped: SkippedFile[];
  /** Past decisions that framing would be shown. */
  history: { id: string; decision: string }[];
  /** Whether seats may use their provider's web search. */
  webSearch: boolean;
}

export function recipientsOf(
  { env }: Workspace,
  { settings, supplied }: Arrangement,
  seats: readonly { name: string; model: string }[],
): Preview["recipients"] {
  return modelsIn(settings.seating).map((model) => {
    const held = { model, seats: seats.filter((seat) => seat.model === model).map(({ name }) => name) };
    try {
      return { ...held, destination: destinationOf(supplied.get(model) ?? model, env), problem: null };
    } catch (error) {
      if (error instanceof InputError) return { ...held, destination: null, problem: error.message };
      throw error;
    }
  });
}

export function sizesOf(documents: readonly Document[], readers: string[]): Preview["documents"] {
  return documents.map(({ name, text }) => ({ name, characters: text.length, tokens: estimateTokens(text), readers }));
}

/** Takes what `convene` takes, and sends and stores nothing. */
export function preview(decision: string, options: ConveneOptions = {}): Promise<Preview> {
  return withWorkspace(options, async (workspace) =>
    previewOf(workspace, await planCouncil(workspace, decision, options)),
  );
}

export async function previewOf(workspace: Workspace, plan: CouncilPlan): Promise<Preview> {
  const { input } = plan.charge;
  const deepest = input.mode === "auto" ? "deep" : input.mode;
  const councils = possibleCouncils(input).map((lenses) => advisorsFor(plan.settings, lenses, deepest));
  const advisors = [...new Map(councils.flat().map((one) => [`${one.id} ${one.model}`, one])).values()];
  return {
    question: input.question,
    options: input.options,
    protocol: "council",
    mode: input.mode,
    seated: Math.max(...councils.map(({ length }) => length)),
    candidates: new Set(advisors.map(({ id }) => id)).size,
    recipients: recipientsOf(workspace, plan, [{ name: "Chair", model: plan.settings.seating.chair }, ...advisors]),
    documents: sizesOf(input.documents, [...new Set(advisors.map(({ name }) => name))]),
    skipped: input.skipped,
    history: [...(input.revisited ? [input.revisited] : []), ...input.candidates].map(({ id, decision }) => ({
      id,
      decision,
    })),
    webSearch: input.research,
    ...(await costsOf(workspace, plan)),
  };
}
