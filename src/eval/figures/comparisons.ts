import type { Estimate } from "../../core/meta.js";
import type { Arm } from "../trial.js";
import { type Difference, meanDifference, pairsOf, ratioOf } from "./intervals.js";
import { type Differences, differencesOf } from "./scores.js";
import type { Sheet } from "./sheet.js";

/** `arm` less `against`, question by question. */
export interface Comparison extends Differences {
  arm: string;
  against: string;
  tokens: Difference | null;
  /** The arm's score as a share of the other's. Only against `informed`. */
  share: Estimate | null;
}

const BASELINES = ["one-call", "best-seat", "resampled", "vote"];
const RIVALS = new Map([
  ["quick", BASELINES],
  ["standard", BASELINES],
  ["deep", BASELINES],
  ["resampled", ["one-call"]],
  ["vote", ["one-call"]],
  ["staged", ["rounds", "informed"]],
]);

function compare(sheet: Sheet, arm: string, against: string): Comparison[] {
  const trials = pairsOf(sheet.trials(arm), sheet.trials(against));
  if (trials.length === 0) return [];
  const [ours, theirs] = [sheet.marks(arm), sheet.marks(against)];
  const extraTokens = trials.map(([one, other]) => one.spend.tokens - other.spend.tokens);
  const rights = pairsOf(ours, theirs).map(([one, other]) => [one.right === 1, other.right === 1] as const);
  const share = against === "informed" ? ratioOf(rights) : null;
  return [{ arm, against, ...differencesOf(ours, theirs), tokens: meanDifference(extraTokens, 0), share }];
}

export function comparisonsOf(sheet: Sheet, arms: readonly Arm[]): Comparison[] {
  return arms.flatMap(({ id, experiment }) =>
    (experiment ? [experiment.base] : (RIVALS.get(id) ?? [])).flatMap((against) => compare(sheet, id, against)),
  );
}
