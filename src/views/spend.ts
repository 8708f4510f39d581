import type { Usage } from "../core/record/common.js";
import type { Voice } from "./wording/index.js";

type Spend = Omit<Usage, "steps" | "estimated">;

/** Calls, tokens in, tokens out and cost as text. What nobody reported is unknown, never zero. */
export function spendFigures(spend: Spend, estimated: boolean, { words, number, dollars }: Voice): string[] {
  const unreported = spend.calls > 0 && spend.unknownCalls === spend.calls;
  const mark = spend.unknownCalls > 0 ? "≥ " : estimated ? "≈ " : "";
  const tokens = (count: number): string => (unreported ? words.unknown : mark + number(count));
  const { costUsd } = spend;
  const unpriced = costUsd === null || (costUsd === 0 && spend.unknownCalls > 0);
  const cost = unpriced ? words.unknown : mark + dollars(costUsd);
  return [number(spend.calls), tokens(spend.inputTokens), tokens(spend.outputTokens), cost];
}

export function spendColumns({ words: { usage } }: Voice): string[] {
  return [usage.calls, usage.input, usage.output, usage.cost];
}

/** What the figures leave out or only estimate. */
export function spendNotes(usage: Usage, { words, number }: Voice): string[] {
  return [
    usage.estimated ? words.usage.estimated : "",
    usage.unknownCalls > 0 ? words.pair(words.usage.unknownCalls, number(usage.unknownCalls)) : "",
  ].filter(Boolean);
}
