/** What an evaluation measures. Options are indexes into the question's own list, however they were shown. */

/** The id of a run never starts with it. */
export const EVALUATION_PREFIX = "eval-";

export const ARMS = [
  "one-call",
  "best-seat",
  "resampled",
  "vote",
  "quick",
  "standard",
  "deep",
  "staged",
  "rounds",
  "informed",
] as const;
export type ArmName = (typeof ARMS)[number];

export const EXPERIMENTS = [
  "blinding",
  "order",
  "debate",
  "threshold",
  "side-by-side",
  "seats",
  "models",
  "chosen",
  "leaning",
] as const;
export type Experiment = (typeof EXPERIMENTS)[number];

export const CHECKS = ["again", "reordered", "leaning"] as const;
/** A test of steadiness, which needs no known answer. */
export type Check = (typeof CHECKS)[number];

/** One way of answering. An experiment's arms are a council with one thing changed. */
export interface Arm {
  /** Such as `standard`, or `standard/unblinded` in an experiment. */
  id: string;
  label: string;
  /** Null for one of `ARMS`. */
  experiment: { name: Experiment; base: string } | null;
}

/** How a question was put: as it stands, once more, with its options reversed, with a leaning, or without its context. */
export type Variant = "plain" | "again" | "reordered" | "no-context" | `leaning-${number}`;

export interface Forecast {
  /** Null for a tie, or for an option that the question did not list. */
  pick: number | null;
  /** For each option, from 0 to 1, the belief that it is the best. They sum to 1, less any belief in an unlisted one. */
  beliefs: number[];
  /** For each option, from 0 to 1, the stated chance that it works out. Null where the protocol states none. */
  chances: number[] | null;
}

export interface SeatForecast extends Forecast {
  seat: string;
  /** The seat's summary and arguments. */
  reasoning: string;
}

/** What the arm would have cost alone: a step that arms share counts in each. */
export interface Spend {
  calls: number;
  /** Input and output. */
  tokens: number;
  /** Null when a price or a usage is unknown. */
  costUsd: number | null;
  /** The calls' times, summed. Null through the host driver. */
  milliseconds: number | null;
}

/** One arm's answer to one variant of one question. */
export interface Trial {
  question: string;
  arm: string;
  variant: Variant;
  /** Null when the arm reached no answer, and then `failure` says why. */
  forecast: Forecast | null;
  failure: string | null;
  /** The steps that it went on without. */
  missing: string[];
  /** The recommendation and its reasons, for reading what went wrong. */
  reasoning: string;
  /** First positions, made alone. For `resampled`, its samples. Empty for one call and for `rounds`. */
  seats: SeatForecast[];
  /** The winner of the first picks, and of the ballots after review. Null where the arm has no such counts. */
  counts: { first: number | null; final: number | null } | null;
  debated: boolean;
  /** For each reviewer, the seats in the order shown and in the order ranked. */
  reviews: { seat: string; shown: string[]; ranking: string[] }[];
  spend: Spend;
}

/** A finished evaluation, from which every figure is computed. */
export interface Trials {
  id: string;
  /** The name of the file of questions. */
  source: string;
  seed: number;
  models: string[];
  /** Answered through the host driver, so that tokens are estimates. */
  hosted: boolean;
  questions: { id: string; question: string; options: string[]; answer: number | null }[];
  arms: Arm[];
  trials: Trial[];
  /** Every answer that the evaluation has had, under any arms, with each shared step counted once. */
  spend: Spend;
}
