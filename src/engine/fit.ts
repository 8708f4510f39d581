import type { Stop } from "../core/log.js";
import { estimateTokens, type Model } from "../core/model.js";
import type { PromptPart } from "../core/run.js";
import { sum } from "../core/tally.js";
import type { Turn } from "./driver.js";

export interface FittedPrompt {
  shared: string;
  commonLength: number;
  own: string;
  omitted: string[];
  inputTokens: number;
  maxOutputTokens: number;
}

export function joinParts(parts: readonly PromptPart[]): string {
  return parts.map((part) => (part.text === "" ? "" : `${part.text}\n\n`)).join("");
}

/** The first of several parts, the documents or else the brief, opens other steps too. A lone part is one step's material. */
function commonLength(shared: PromptPart[]): number {
  return shared.length > 1 ? joinParts(shared.slice(0, 1)).length : 0;
}

/** Leaves out the least needed parts until prompt and answer fit the window. Nothing is ever cut short. */
export function fitToWindow(turn: Turn, model: Pick<Model, "contextTokens" | "maxOutputTokens">): FittedPrompt | Stop {
  const usualRoom = Math.min(turn.maxOutputTokens, Math.floor(model.contextTokens / 4), model.maxOutputTokens);
  const parts = [...turn.shared, ...turn.own];
  const spare = parts.filter((part) => part.optional).sort((a, b) => (a.optional?.need ?? 0) - (b.optional?.need ?? 0));
  const left: PromptPart[] = [];
  let inputTokens = sum(
    [turn.system, JSON.stringify(turn.schema), ...parts.map(({ text }) => text)].map(estimateTokens),
  );
  while (inputTokens + usualRoom > model.contextTokens) {
    const part = spare.shift();
    if (!part) {
      const message =
        `Step ${turn.step} needs about ${inputTokens + usualRoom} tokens, and ${turn.model} has a window of ` +
        `${model.contextTokens}. Resume with a larger model (--model), or raise its contextTokens in council.yaml.`;
      return { cause: "window", message };
    }
    left.push(part);
    inputTokens -= estimateTokens(part.text);
  }
  const kept = (all: PromptPart[]): PromptPart[] => all.filter((part) => part.text && !left.includes(part));
  return {
    shared: joinParts(kept(turn.shared)),
    // A cache may take the schema out of the provider's hands. A step that has gone wrong once needs it there.
    commonLength: turn.attempt === 1 ? commonLength(kept(turn.shared)) : 0,
    own: joinParts(kept(turn.own)).trimEnd(),
    omitted: left.flatMap((part) => (part.text && part.optional?.name) || []),
    inputTokens,
    maxOutputTokens: Math.min(usualRoom * turn.room, model.maxOutputTokens, model.contextTokens - inputTokens),
  };
}
