import { type Amount, type Estimate, NOTHING, plus, type Range } from "../../core/estimate.js";
import type { Seating } from "../../core/log.js";
import { NO_TOKENS } from "../../core/model.js";
import type { Mode } from "../../core/record/council.js";
import { amountOf, leastRoom, worstCaseOf } from "../../engine/worst-case.js";
import type { Charge } from "../protocols.js";
import { type PlannedCall, rehearse, type Scenario, type Terms } from "./rehearsal.js";

/** `estimateTokens` errs on the high side for English by about this much. */
const LEAN_TOKENS = 0.75;
const REASONING_TOKENS = 1_000;
const SEARCHING = { low: { searches: 1, tokens: 5_000 }, high: { searches: 5, tokens: 50_000 } };
/** A ceiling of this many times the top of the estimate leaves room for every call. */
const SENSIBLE = 1.5;

function costAt(end: "low" | "typical" | "high", call: PlannedCall): Amount {
  const { searches = 0, tokens = 0 } = call.webSearch ? SEARCHING[end === "high" ? "high" : "low"] : {};
  const scale = end === "low" ? LEAN_TOKENS : 1;
  const input = Math.ceil(call.inputTokens * scale) + tokens;
  const output = Math.min(call.room, call.answerTokens + (end === "high" ? REASONING_TOKENS : 0));
  const cacheRead = end === "low" ? call.repeatedTokens * scale : 0;
  return amountOf({ ...NO_TOKENS, input, output, cacheRead, searches }, call.model);
}

export function totalAt(end: "low" | "typical" | "high", calls: readonly PlannedCall[], times = 1): Amount {
  return calls.reduce((total, call) => plus(total, costAt(end, call), times), NOTHING);
}

export function estimateOf(
  calls: Range,
  { low, high }: Record<keyof Range, Amount>,
  models: ReadonlyMap<string, Terms>,
): Estimate {
  const unpriced = [...models.values()].filter(({ price }) => price === null).map(({ id }) => id);
  return {
    calls,
    tokens: { low: low.tokens, high: Math.ceil(high.tokens) },
    costUsd: unpriced.length > 0 ? null : { low: Number(low.usd.toFixed(6)), high: Number(high.usd.toFixed(6)) },
    unpriced,
  };
}

function larger(a: Amount, b: Amount): Amount {
  return { usd: Math.max(a.usd, b.usd), tokens: Math.max(a.tokens, b.tokens) };
}

/** The least with which each of these calls in turn still has its worst case covered. */
export function neededFor(calls: readonly PlannedCall[], end: "typical" | "high" = "typical"): Amount {
  let spent = NOTHING;
  let needed = NOTHING;
  for (const call of calls) {
    // Documents that the provider has counted once are no longer reckoned by the byte.
    const mostInput = call.mostInput - 2 * call.repeatedTokens;
    needed = larger(needed, plus(spent, worstCaseOf(call.model, mostInput, leastRoom(call.room), call.webSearch)));
    spent = plus(spent, costAt(end, call));
  }
  return needed;
}

/** What one run may come to. Each course that it could take is rehearsed once, when first asked about. */
export class Forecast {
  private readonly rehearsed = new Map<string, Promise<PlannedCall[]>>();
  /** Null for a meeting. */
  readonly mode: Mode | "auto" | null;

  constructor(
    private readonly charge: Charge,
    private readonly seating: Seating,
    private readonly models: ReadonlyMap<string, Terms>,
  ) {
    this.mode = charge.protocol === "council" ? charge.input.mode : null;
  }

  /** `mode` is the first sitting's under `auto`. */
  calls(mode: Mode, escalates = false, long = true): Promise<PlannedCall[]> {
    const scenario: Scenario =
      this.mode === "auto" ? { mode, escalates, long } : { mode: "quick", escalates: false, long };
    const key = JSON.stringify(scenario);
    const calls = this.rehearsed.get(key) ?? rehearse(this.charge, this.seating, this.models, scenario);
    this.rehearsed.set(key, calls);
    return calls;
  }

  inMode(mode: Mode): Forecast {
    const charge = { ...this.charge, input: { ...this.charge.input, mode } } as Charge;
    return new Forecast(charge, this.seating, this.models);
  }

  async estimate(): Promise<Estimate> {
    const [short, long] = [await this.calls("quick", false, false), await this.calls("standard", true)];
    const low = totalAt("low", short);
    // Where one long prompt is most of a run, the cost turns on how its text splits into tokens.
    const high = larger(totalAt("high", long), plus(NOTHING, neededFor(long, "high"), 1 / SENSIBLE));
    return estimateOf({ low: short.length, high: long.length + this.models.size - 1 }, { low, high }, this.models);
  }
}
