import type { Ballot } from "./record/common.js";
import type { Verdict } from "./record/council.js";
import { median, sum } from "./tally.js";

/** Corrections that beat the plain pool on the user's own held-out outcomes. */
export interface Calibration {
  /** By seat id. A seat that is not listed weighs 1. */
  weights: Record<string, number> | null;
  /** A line in log odds. */
  rescale: { slope: number; intercept: number } | null;
  outcomes: number;
}

export interface SeatChance {
  seat: string;
  /** 0 to 100. */
  chance: number;
}

/** A stated certainty counts as 1% or 99%. */
export function logOddsOf(chance: number): number {
  const bounded = Math.min(99, Math.max(1, chance));
  return Math.log(bounded / (100 - bounded));
}

/** The pool of one or more chances after the corrections, as a whole percentage. */
export function correctedChance(seats: readonly SeatChance[], { weights, rescale }: Calibration): number {
  const weightOf = ({ seat }: SeatChance): number => (weights && Object.hasOwn(weights, seat) && weights[seat]) || 1;
  const pooled = weights
    ? sum(seats.map((one) => one.chance * weightOf(one))) / sum(seats.map(weightOf))
    : (median(seats.map(({ chance }) => chance)) ?? Number.NaN);
  return Math.round(rescale ? 100 / (1 + Math.exp(-(rescale.slope * logOddsOf(pooled) + rescale.intercept))) : pooled);
}

export function calibratedChance(
  ballots: readonly Pick<Ballot, "seat" | "chances">[],
  option: string,
  calibration: Calibration,
): Verdict["calibrated"] {
  const seats = ballots.flatMap(({ seat, chances: { [option]: chance } }) =>
    chance === undefined ? [] : { seat, chance },
  );
  if (seats.length === 0) return null;
  const { weights, rescale, outcomes } = calibration;
  const chance = correctedChance(seats, calibration);
  return { chance, weighted: weights !== null, rescaled: rescale !== null, outcomes };
}
