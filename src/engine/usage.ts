import type { LogEntry } from "../core/log.js";
import type { TokenUsage } from "../core/model.js";
import type { Usage } from "../core/record/common.js";
import { sum } from "../core/tally.js";

interface Call {
  step: string;
  usage: TokenUsage | null;
  costUsd: number | null;
  worstCaseUsd: number;
}

/** Every call in a log. One that was asked and never heard of again has unknown usage. */
function callsIn(log: readonly LogEntry[]): Call[] {
  const calls: Call[] = [];
  const open = new Map<string, Call>();
  const begin = (step: string, worstCaseUsd = 0): Call => {
    const call = { step, usage: null, costUsd: null, worstCaseUsd };
    calls.push(call);
    return call;
  };
  for (const entry of log) {
    if (entry.type === "asked") open.set(entry.step, begin(entry.step, entry.worstCaseUsd));
    if (entry.type !== "replied" && entry.type !== "failed" && entry.type !== "checked") continue;
    const step = entry.type === "checked" ? "check" : entry.step;
    Object.assign(open.get(step) ?? begin(step), { usage: entry.usage, costUsd: entry.costUsd });
    open.delete(step);
  }
  return calls;
}

/** The most that the run can have cost so far. */
export function mostSpentUsd(log: readonly LogEntry[]): number {
  return sum(callsIn(log).map((call) => call.costUsd ?? call.worstCaseUsd));
}

function spendOf(calls: readonly Call[]): Omit<Usage, "estimated" | "steps"> {
  const known = calls.flatMap(({ usage, costUsd }) => (usage ? [{ ...usage, costUsd }] : []));
  const priced = known.length > 0 && known.every((call) => call.costUsd !== null);
  return {
    calls: calls.length,
    inputTokens: sum(known.map((call) => call.input)),
    outputTokens: sum(known.map((call) => call.output)),
    cachedTokens: sum(known.map((call) => call.cacheRead)),
    unknownCalls: calls.length - known.length,
    costUsd: priced ? Number(sum(known.map((call) => call.costUsd ?? 0)).toFixed(6)) : null,
  };
}

export function usageOf(log: readonly LogEntry[]): Usage {
  const calls = callsIn(log);
  const steps = [...new Set(calls.map((call) => call.step))].sort();
  return {
    ...spendOf(calls),
    estimated: calls.some((call) => call.usage?.estimated),
    steps: steps.map((step) => ({ step, ...spendOf(calls.filter((call) => call.step === step)) })),
  };
}
