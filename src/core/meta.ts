import type { Calibration } from "./calibration.js";
import type { Forecaster } from "./journal.js";
import type { Brief, Level } from "./record/council.js";

/** Chances, results and rates are fractions here: a success is 1, a partial success 0.5 and a failure 0. */

/** With fewer outcomes than this, a figure is marked as too thin and supports no finding. */
export const ENOUGH = 10;

/** A figure with its 95% interval and sample size. Where there is no sample, there is null instead. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  n: number;
}

/** Chances from `from` up to but not including `to`. The last bin includes 1. */
export interface ReliabilityBin {
  from: number;
  to: number;
  forecast: number | null;
  result: Estimate | null;
}

export interface ForecastScore {
  brier: Estimate;
  /** Chance less result. Below zero, risk was overrated. */
  bias: Estimate;
  reliability: ReliabilityBin[];
}

/** A `user` is a person who noted their own pick. */
export type Who = Pick<Forecaster, "seat" | "name"> & { role: Forecaster["role"] | "user" };

export interface ForecasterScore extends Who, ForecastScore {
  /** Its Brier score less the pool's on the same decisions. Below zero is better. */
  againstPool: Estimate | null;
  /** Its chance less the median of the other voters' on the same decisions. */
  lean: Estimate | null;
}

export interface KindScore {
  kind: Brief["kind"];
  n: number;
  /** The best against the pool first. */
  seats: (Who & { brier: Estimate; againstPool: Estimate })[];
}

export interface AssumptionGroup {
  /** The most typical wording, and a few others. */
  wording: string;
  variants: string[];
  /** Each decision counts once, as failed if any of its assumptions in the group did. */
  failures: number;
  failed: Estimate;
  /** The latest decisions in which it failed. */
  runs: string[];
}

/** A pattern that passed a test that allows for how many were tried. Nothing else is claimed. */
export type Finding =
  /** `who` is null for the pooled forecast. */
  | { type: "overrates-risk" | "underrates-risk"; who: Who | null; bias: Estimate }
  /** Apart from the other voters, though the results do not show it to be wrong. */
  | { type: "gloomier" | "sunnier"; who: Who; lean: Estimate }
  | { type: "specialist"; who: Who; kind: Brief["kind"]; brier: Estimate; againstPool: Estimate }
  | { type: "failing-assumption"; wording: string; failed: Estimate; others: Estimate };

export interface Correction {
  inUse: boolean;
  /** How far it lowered the plain pool's Brier score on later outcomes than it was fitted to. */
  gain: Estimate | null;
}

export interface Meta {
  counts: {
    decisions: number;
    /** These six add up to `decisions`. */
    noOutcome: number;
    noteOnly: number;
    void: number;
    success: number;
    partial: number;
    failure: number;
    /** Results for which the option taken is known and has a pooled forecast. */
    scored: number;
    /** Results that do not say which option was taken. */
    choiceUnknown: number;
  };
  findings: Finding[];
  pooled: ForecastScore | null;
  forecasters: ForecasterScore[];
  kinds: KindScore[];
  /** The mean result by the verdict's level, without the decisions that are known to have gone against the advice. */
  confidence: { level: Level; stated: number | null; result: Estimate | null }[];
  dissent: {
    /** The advice was taken over dissent and failed, or a dissenter's option was taken and succeeded. */
    right: Estimate | null;
    /** Mean results. */
    heeded: Estimate | null;
    overruled: Estimate | null;
    unopposed: Estimate | null;
  };
  assumptions: {
    /** Of all that were judged. */
    failed: Estimate | null;
    /** How many of them, the latest, were grouped. */
    grouped: number;
    groups: AssumptionGroup[];
  };
  /** Counts of what audits flagged, not findings. */
  biases: { audited: number; flags: { bias: string; count: number; share: Estimate }[] };
  /** Mean results. They are observational: the user chose when to follow the advice. */
  advice: { followed: Estimate | null; notFollowed: Estimate | null; difference: Estimate | null };
  corrections: {
    outcomes: number;
    /** The outcomes that it takes before either is tried. */
    needed: number;
    recalibration: Correction;
    weights: Correction;
    calibration: Calibration | null;
  };
}
