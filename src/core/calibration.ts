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

export function calibratedChance(
  ballots: readonly Pick<Ballot, "seat" | "chances">[],
  option: string,
  { weights, rescale, outcomes }: Calibration,
): Verdict["calibrated"] {
  const estimates = ballots.flatMap(({ seat, chances }) => {
    const chance = chances[option];
    return chance === undefined ? [] : [{ chance, weight: weights?.[seat] ?? 1 }];
  });
  const plain = median(estimates.map(({ chance }) => chance));
  if (plain === null) return null;
  let chance = weights
    ? sum(estimates.map(({ chance, weight }) => chance * weight)) / sum(estimates.map(({ weight }) => weight))
    : plain;
  if (rescale) {
    const bounded = Math.min(99, Math.max(1, chance));
    chance = 100 / (1 + Math.exp(-(rescale.slope * Math.log(bounded / (100 - bounded)) + rescale.intercept)));
  }
  return { chance: Math.round(chance), weighted: weights !== null, rescaled: rescale !== null, outcomes };
}
