import type { Estimate, Range } from "../core/estimate.js";
import type { Spend, Usage } from "../core/record/common.js";
import { parseStep, seatNameFrom, stageName } from "./step-keys.js";
import type { Voice } from "./wording/index.js";

export function describeEstimate({ calls, tokens, costUsd, unpriced }: Estimate): string {
  const span = ({ low, high }: Range, show: (value: number) => string): string =>
    [...new Set([show(low), show(high)])].join(" to ");
  const rough = (count: number): string => count.toLocaleString("en", { maximumSignificantDigits: 2 });
  const dollars = (usd: number): string => `$${usd > 0 && usd < 0.01 ? rough(usd) : usd.toFixed(2)}`;
  const size = `${span(calls, (count) => count.toLocaleString("en"))} calls, ${span(tokens, rough)} tokens`;
  return costUsd
    ? `Estimate: ${size}, ${span(costUsd, dollars)}.`
    : `Estimate: ${size}. The cost is unknown: there is no price for ${unpriced.join(", ")}.`;
}

/** Calls, tokens in, cached and out, and cost as text. What nobody reported is unknown, never zero. */
export function spendFigures(spend: Spend, estimated: boolean, { words, number, dollars }: Voice): string[] {
  const unreported = spend.calls > 0 && spend.unknownCalls === spend.calls;
  const mark = spend.unknownCalls > 0 ? "≥ " : estimated ? "≈ " : "";
  const tokens = (count: number): string => (unreported ? words.unknown : mark + number(count));
  const { costUsd } = spend;
  const unpriced = costUsd === null || (costUsd === 0 && spend.unknownCalls > 0);
  const cost = unpriced ? words.unknown : mark + dollars(costUsd);
  return [number(spend.calls), tokens(spend.inputTokens), tokens(spend.cachedTokens), tokens(spend.outputTokens), cost];
}

export function spendColumns({ words: { usage } }: Voice): string[] {
  return [usage.calls, usage.input, usage.cached, usage.output, usage.cost];
}

/** The cost by stage and by seat, each as rows that begin with a name. An older record has neither. */
export function spendTables(
  usage: Usage,
  voice: Voice & { seatName?: (id: string) => string },
): { by: string; rows: string[][] }[] {
  const { words, seatName = seatNameFrom } = voice;
  const row = (name: string, spend: Spend): string[] => [name, ...spendFigures(spend, usage.estimated, voice)];
  const holder = (seat: string): string =>
    seat === "chair"
      ? words.stages["chair/consensus"]
      : Object.hasOwn(words.stages, seat)
        ? stageName(seat, words)
        : seatName(seat);
  const stages = usage.stages?.toSorted((a, b) => parseStep(a.stage).order - parseStep(b.stage).order) ?? [];
  return [
    { by: words.usage.stage, rows: stages.map((spend) => row(stageName(spend.stage, words), spend)) },
    { by: words.usage.seat, rows: usage.seats?.map((spend) => row(holder(spend.seat), spend)) ?? [] },
  ].filter(({ rows }) => rows.length > 0);
}

/** What the figures leave out or only estimate. */
export function spendNotes(usage: Usage, { words, number }: Voice): string[] {
  return [
    usage.estimated ? words.usage.estimated : "",
    usage.unknownCalls > 0 ? words.pair(words.usage.unknownCalls, number(usage.unknownCalls)) : "",
  ].filter(Boolean);
}
