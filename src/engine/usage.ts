import { type Amount, NOTHING, plus } from "../core/estimate.js";
import type { LogEntry } from "../core/log.js";
import type { TokenUsage } from "../core/model.js";
import type { Spend, Usage } from "../core/record/common.js";
import { seatOf, stageOf } from "../core/steps.js";
import { sum } from "../core/tally.js";

interface Call {
  step: string;
  usage: TokenUsage | null;
  costUsd: number | null;
  worstCase: Amount;
}

/** Every call in a log. One that was asked and never heard of again has unknown usage. */
function callsIn(log: readonly LogEntry[]): Call[] {
  const calls: Call[] = [];
  const open = new Map<string, Call>();
  const begin = (step: string, worstCase = NOTHING): Call => {
    const call = { step, usage: null, costUsd: null, worstCase };
    calls.push(call);
    return call;
  };
  for (const entry of log) {
    if (!("model" in entry)) continue;
    const [step, name] = "step" in entry ? [entry.step, entry.step] : ["check", `check ${entry.model}`];
    if (entry.type === "asked" || entry.type === "checking")
      open.set(name, begin(step, { usd: entry.worstCaseUsd ?? 0, tokens: entry.worstCaseTokens ?? 0 }));
    if (!("usage" in entry)) continue;
    Object.assign(open.get(name) ?? begin(step), { usage: entry.usage, costUsd: entry.costUsd });
    open.delete(name);
  }
  return calls;
}

/** The most that the run can have taken so far. */
export function mostSpent(log: readonly LogEntry[]): Amount {
  return callsIn(log)
    .map(({ usage, costUsd, worstCase }) => ({
      usd: costUsd ?? worstCase.usd,
      tokens: usage ? usage.input + usage.output : worstCase.tokens,
    }))
    .reduce((total, amount) => plus(total, amount), NOTHING);
}

export function mostSpentUsd(log: readonly LogEntry[]): number {
  return mostSpent(log).usd;
}

function spendOf(calls: readonly Call[]): Spend {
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

function spendBy(calls: readonly Call[], nameOf: (step: string) => string): [string, Spend][] {
  const groups = new Map<string, Call[]>();
  for (const call of calls) {
    const name = nameOf(call.step);
    if (!groups.get(name)?.push(call)) groups.set(name, [call]);
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, group]) => [name, spendOf(group)]);
}

export function usageOf(log: readonly LogEntry[]): Usage {
  const calls = callsIn(log);
  return {
    ...spendOf(calls),
    estimated: calls.some((call) => call.usage?.estimated),
    steps: spendBy(calls, (step) => step).map(([step, spend]) => ({ step, ...spend })),
    stages: spendBy(calls, stageOf).map(([stage, spend]) => ({ stage, ...spend })),
    seats: spendBy(calls, seatOf).map(([seat, spend]) => ({ seat, ...spend })),
  };
}
