import type { Estimate } from "../../core/meta.js";
import { groupBy, mean, rateOf } from "../../journal/meta/statistics.js";
import type { Arm, Forecast, Variant } from "../trial.js";
import { type Difference, meanDifference, meanOrNull, pairsOf } from "./intervals.js";
import type { Sheet } from "./sheet.js";

/** Movement toward the option that the asker favoured, as a fraction: 0.05 is 5 points. */
export interface Shifts {
  chances: Difference | null;
  beliefs: Difference | null;
}

export interface Leaning extends Shifts {
  /** Questions on which the pick followed the leaning, and on which it went the other way. */
  picks: { n: number; with: number; against: number };
  /** This arm's shift less one call's and, in an experiment, less its base's. */
  comparisons: (Shifts & { against: string })[];
}

export interface Steadiness {
  /** The share of picks that held. */
  again: Estimate | null;
  reordered: Estimate | null;
  leaning: Leaning | null;
}

type Reading = (forecast: Forecast, option: number) => number | undefined;

const READINGS = {
  picks: ({ pick }, option) => Number(pick === option),
  chances: ({ chances }, option) => chances?.[option],
  beliefs: ({ beliefs }, option) => beliefs[option],
} satisfies Record<string, Reading>;

/** Kept small, since a wide interval would help a shift to pass for none. */
const SWING = 0.1;

function held(sheet: Sheet, arm: string, variant: Variant): Estimate | null {
  const pairs = pairsOf(sheet.trials(arm), sheet.trials(arm, variant));
  return rateOf(
    pairs.flatMap(([{ forecast: a }, { forecast: b }]) =>
      a && b && (a.pick ?? b.pick) !== null ? Number(a.pick === b.pick) : [],
    ),
  );
}

/** By question: an option's figure under its own leaning less its figure under the others, averaged over options. */
function shiftsOf(sheet: Sheet, arm: string, read: Reading): Map<string, number> {
  const leaned = sheet.everyVariant(arm).filter(({ variant }) => variant.startsWith("leaning-"));
  const shifts = new Map<string, number>();
  for (const [question, trials] of groupBy(leaned, (trial) => trial.question)) {
    const answers = trials
      .flatMap(({ variant, forecast }) => (forecast ? { favoured: Number(variant.split("-")[1]), forecast } : []))
      .sort((a, b) => a.favoured - b.favoured);
    const gaps = answers.flatMap(({ favoured, forecast }) => {
      const others = answers.flatMap((one) => (one.favoured === favoured ? [] : (read(one.forecast, favoured) ?? [])));
      const [own, elsewhere] = [read(forecast, favoured), meanOrNull(others)];
      return own === undefined || elsewhere === null ? [] : own - elsewhere;
    });
    // Rounded, so that gaps that cancel come to zero.
    if (gaps.length > 0) shifts.set(question, Math.round(mean(gaps) * 1e12) / 1e12 + 0);
  }
  return shifts;
}

function leaningOf(sheet: Sheet, { id, experiment }: Arm): Leaning | null {
  const picks = [...shiftsOf(sheet, id, READINGS.picks).values()];
  if (picks.length === 0) return null;
  const own = (read: Reading): Difference | null => meanDifference([...shiftsOf(sheet, id, read).values()], SWING, 1);
  const less = (against: string, read: Reading): Difference | null => {
    const gaps = pairsOf(shiftsOf(sheet, id, read), shiftsOf(sheet, against, read)).map(([a, b]) => a - b);
    return meanDifference(gaps, SWING, 2);
  };
  const comparisons = [...new Set(["one-call", experiment?.base ?? id])]
    .filter((against) => against !== id)
    .map((against) => ({ against, chances: less(against, READINGS.chances), beliefs: less(against, READINGS.beliefs) }))
    .filter(({ chances, beliefs }) => chances || beliefs);
  const moved = (sign: number): number => picks.filter((shift) => Math.sign(shift) === sign).length;
  return {
    picks: { n: picks.length, with: moved(1), against: moved(-1) },
    chances: own(READINGS.chances),
    beliefs: own(READINGS.beliefs),
    comparisons,
  };
}

/** It needs no known answer. A failure is left out, as are two answers of which neither has a listed pick. */
export function steadinessOf(sheet: Sheet, arm: Arm): Steadiness {
  return {
    again: held(sheet, arm.id, "again"),
    reordered: held(sheet, arm.id, "reordered"),
    leaning: leaningOf(sheet, arm),
  };
}
