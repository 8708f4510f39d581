import type { Estimate, ReliabilityBin } from "../../core/meta.js";
import { sum } from "../../core/tally.js";
import { scoreForecasts } from "../../journal/meta/scoring.js";
import { mean, meanOf, rateOf } from "../../journal/meta/statistics.js";
import { type Difference, meanDifference, pairsOf } from "./intervals.js";

/** How one answer did on one question. A failure is wrong, and has no losses: nobody stated a belief to score. */
export interface Mark {
  /** 1 or 0, or a share for an average member. */
  right: number;
  brier: number | null;
  logLoss: number | null;
  /** The probability that calibration is judged on, and whether the thing was so. */
  claim: { probability: number; result: number } | null;
}

/** By question. */
export type Marks = ReadonlyMap<string, Mark>;

export interface Score {
  accuracy: Estimate;
  brier: Estimate | null;
  logLoss: Estimate | null;
  /** `error` is the gap between probability and result in each bin, weighted by the bin's size. */
  calibration: { error: number; bins: ReliabilityBin[] } | null;
}

/** The first less the second, on the questions that both have. */
export interface Differences {
  accuracy: Difference | null;
  brier: Difference | null;
  logLoss: Difference | null;
}

/** What a stage did to the answers that came before it. */
export interface Turns {
  n: number;
  wrongToRight: number;
  rightToWrong: number;
  /** The change in accuracy. */
  net: Difference | null;
}

const CLIP = 0.001;
const WORST_LOG_LOSS = -Math.log(CLIP);
/** About what a question swings by when one arm is sure and right, and the other is unsure or wrong. */
const SWING = { brier: 0.5, logLoss: 1.5 };

/** Belief that is left over went to an option that the question did not list, which is one more wrong option. */
export function lossesOf(beliefs: readonly number[], answer: number): { brier: number; logLoss: number } {
  const misses = [...beliefs.map((belief, option) => belief - Number(option === answer)), 1 - sum(beliefs)];
  return {
    brier: sum(misses.map((miss) => miss ** 2)) / 2,
    logLoss: -Math.log(Math.min(1 - CLIP, Math.max(CLIP, beliefs[answer] ?? 0))),
  };
}

function calibrationOf(marks: readonly Mark[]): Score["calibration"] {
  // Rounded, so that a probability on a bin's edge stays on it.
  const claims = marks.flatMap(({ claim }) =>
    claim ? { chance: Math.round(claim.probability * 1e11) / 1e9, result: claim.result } : [],
  );
  const bins = scoreForecasts(claims)?.reliability;
  if (!bins) return null;
  const gaps = bins.map(({ forecast, result }) => (result ? result.n * Math.abs((forecast ?? 0) - result.value) : 0));
  return { error: sum(gaps) / claims.length, bins };
}

export function scoreOf(byQuestion: Marks): Score | null {
  const marks = [...byQuestion.values()];
  const accuracy = rateOf(marks.map(({ right }) => right));
  if (!accuracy) return null;
  const briers = marks.flatMap(({ brier }) => brier ?? []);
  const shares = marks.flatMap(({ logLoss }) => (logLoss === null ? [] : logLoss / WORST_LOG_LOSS));
  const share = meanOf(shares, 0);
  const logLoss = share && {
    value: share.value * WORST_LOG_LOSS,
    low: share.low * WORST_LOG_LOSS,
    high: share.high * WORST_LOG_LOSS,
    n: share.n,
  };
  return { accuracy, brier: meanOf(briers, 0), logLoss, calibration: calibrationOf(marks) };
}

export function differencesOf(one: Marks, other: Marks): Differences {
  const pairs = pairsOf(one, other);
  const gaps = (figure: "right" | "brier" | "logLoss"): number[] =>
    pairs.flatMap(([{ [figure]: a }, { [figure]: b }]) => (a === null || b === null ? [] : a - b));
  return {
    accuracy: meanDifference(gaps("right"), 1, 1),
    brier: meanDifference(gaps("brier"), SWING.brier, 1),
    logLoss: meanDifference(gaps("logLoss"), SWING.logLoss, WORST_LOG_LOSS),
  };
}

export function averageMark(marks: readonly Mark[]): Mark {
  return {
    right: mean(marks.map(({ right }) => right)),
    brier: mean(marks.flatMap(({ brier }) => brier ?? [])),
    logLoss: mean(marks.flatMap(({ logLoss }) => logLoss ?? [])),
    claim: null,
  };
}

/** From whether each question was answered rightly, before and after. */
export function turnsOf(pairs: readonly (readonly [before: boolean, after: boolean])[]): Turns {
  const gains = pairs.map(([before, after]) => Number(after) - Number(before));
  return {
    n: pairs.length,
    wrongToRight: gains.filter((gain) => gain > 0).length,
    rightToWrong: gains.filter((gain) => gain < 0).length,
    net: meanDifference(gains, 1, 1),
  };
}
