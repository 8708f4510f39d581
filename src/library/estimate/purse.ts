import { type Amount, isWithin, NOTHING, plus } from "../../core/estimate.js";
import type { LogEntry } from "../../core/log.js";
import { Mode } from "../../core/record/council.js";
import type { Purse } from "../../core/run.js";
import { stageOf } from "../../core/steps.js";
import { type Ceiling, limitOf, type Reserve, shortfall } from "../../engine/budget.js";
import { mostSpent } from "../../engine/usage.js";
import { humanise } from "../../views/text.js";
import { type Forecast, neededFor } from "./forecast.js";
import type { PlannedCall } from "./rehearsal.js";

const OPTIONAL = ["bias", "research", "science", "prosecute", "defend", "chair/dissent", "dissent", "drift"];
/** A quorum can do without some of these. */
const SEATS = ["advise", "review", "position", "vote", "round"];
const VERDICT = ["chair/consensus", "speak"];

const isOptional = (step: string): boolean => OPTIONAL.includes(stageOf(step)) || /\/.+\/again$/.test(step);

/** Weighs what a run still has to do against what is left under its ceiling. */
export class RunPurse implements Purse, Reserve {
  private ahead: PlannedCall[] = [];

  constructor(
    private readonly forecast: Forecast,
    private readonly ceiling: Ceiling,
    private readonly entries: () => readonly LogEntry[],
    readonly tell: (message: string) => void,
  ) {}

  async expect(mode: Mode, escalates: boolean): Promise<void> {
    this.ahead = this.unpaid(await this.forecast.calls(mode, escalates)).filter(({ step }) => !isOptional(step));
  }

  async shortOf(mode: Mode, escalates: boolean): Promise<string | null> {
    const calls = this.unpaid(await this.forecast.calls(mode, escalates));
    // A deeper sitting that stopped half-way would hold up a verdict that is already written.
    if (escalates) return this.lacking("A deeper sitting", neededFor(calls, "high"));
    return this.lacking(humanise(mode), neededFor(calls));
  }

  /** Why the run should not begin, or go on: not even its essential steps fit. */
  async refusal(mode: Mode = "quick", escalates = false): Promise<string | null> {
    await this.expect(mode, escalates);
    if (this.fits(neededFor(this.ahead))) return null;
    const named = this.forecast.mode;
    const what = named === null ? "The meeting" : humanise(named === "auto" ? mode : named);
    const lack = this.lacking(what, neededFor(this.unpaid(await this.forecast.calls(mode, escalates))));
    if (named === null || named === "auto" || this.spent().tokens > 0) return lack;
    for (const lighter of Mode.options.slice(0, Mode.options.indexOf(named)).reverse()) {
      const calls = await this.forecast.inMode(lighter).calls(lighter);
      if (this.fits(neededFor(calls))) return `${lack} A new run with --mode ${lighter} would fit.`;
    }
    return lack;
  }

  givesWay(step: string): boolean {
    return isOptional(step) || SEATS.includes(stageOf(step));
  }

  keptFrom(step: string, covered: ReadonlySet<string>): Amount {
    if (!this.givesWay(step)) return NOTHING;
    const open = this.ahead.filter((call) => !covered.has(call.step));
    return neededFor(isOptional(step) ? open : open.filter((call) => VERDICT.includes(stageOf(call.step))));
  }

  private spent(): Amount {
    return mostSpent(this.entries());
  }

  private fits(needed: Amount): boolean {
    return needed.tokens === 0 || isWithin(plus(this.spent(), needed), limitOf(this.ceiling));
  }

  private lacking(what: string, needed: Amount): string | null {
    return this.fits(needed) ? null : shortfall(what, needed, this.spent(), this.ceiling);
  }

  /** The calls that are neither settled in the log nor left behind by a later stage that is. */
  private unpaid(calls: readonly PlannedCall[]): PlannedCall[] {
    const settled = new Set(
      this.entries().flatMap((entry) => (entry.type === "replied" || entry.type === "dropped" ? entry.step : [])),
    );
    const verdict = calls.findLastIndex(({ step }) => settled.has(step) && VERDICT.includes(stageOf(step)));
    return calls.slice(verdict + 1).filter(({ step }) => !settled.has(step));
  }
}
