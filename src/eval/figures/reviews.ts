import { isDeepStrictEqual } from "node:util";
import type { Estimate } from "../../core/meta.js";
import { sum } from "../../core/tally.js";
import { mean, meanOf, rateOf } from "../../journal/meta/statistics.js";
import type { Arm, Trial } from "../trial.js";
import { type Difference, meanDifference, pairsOf } from "./intervals.js";
import type { Sheet } from "./sheet.js";

/** The reviews of one question judge the same answers, so every interval here rests on one number a question. */
export interface ReviewFigures {
  /** How often the answer shown first was ranked first, how often it would be by chance, and the gap. */
  position: { first: number; chance: number; excess: Difference | null };
  /** Against the base arm's reviews, for an experiment that changed them. */
  againstBase: RankingChange | null;
  /** Against its own reviews when asked again, which shows how much rankings move by themselves. */
  again: RankingChange | null;
}

export interface RankingChange {
  topChanged: Estimate;
  /** Spearman's, between a reviewer's two rankings. */
  correlation: Estimate;
}

type Review = Trial["reviews"][number];

const reviewsIn = ({ reviews }: Trial): Review[] => reviews.filter(({ ranking }) => ranking.length > 1);

function rankCorrelation(one: readonly string[], other: readonly string[]): number {
  const squares = sum(one.map((seat, rank) => (rank - other.indexOf(seat)) ** 2));
  return 1 - (6 * squares) / (one.length * (one.length ** 2 - 1));
}

function rankingChange(pairs: readonly [Trial, Trial][]): RankingChange | null {
  const questions = pairs
    .map(([one, other]) =>
      reviewsIn(one).flatMap(({ seat, ranking }) => {
        const theirs = other.reviews.find((review) => review.seat === seat)?.ranking ?? [];
        if (!isDeepStrictEqual(ranking.toSorted(), theirs.toSorted())) return [];
        return { changed: Number(ranking[0] !== theirs[0]), correlation: rankCorrelation(ranking, theirs) };
      }),
    )
    .filter((reviews) => reviews.length > 0);
  const each = (figure: "changed" | "correlation"): number[] =>
    questions.map((reviews) => mean(reviews.map((review) => review[figure])));
  const [topChanged, correlation] = [rateOf(each("changed")), meanOf(each("correlation"), -1)];
  return topChanged && correlation && { topChanged, correlation };
}

export function reviewsOf(sheet: Sheet, { id, experiment }: Arm): ReviewFigures | null {
  const trials = sheet.trials(id);
  const questions = [...trials.values()]
    .map(reviewsIn)
    .filter((reviews) => reviews.length > 0)
    .map((reviews) => ({
      first: mean(reviews.map(({ shown, ranking }) => Number(shown[0] === ranking[0]))),
      chance: mean(reviews.map(({ shown }) => 1 / shown.length)),
    }));
  if (questions.length === 0) return null;
  const withBase = experiment ? pairsOf(trials, sheet.trials(experiment.base)) : [];
  // Rankings that stayed the same are a result where the reviewers were asked anew.
  const isOwn =
    experiment?.name === "blinding" || withBase.some(([one, base]) => !isDeepStrictEqual(one.reviews, base.reviews));
  const excesses = questions.map(({ first, chance }) => first - chance);
  return {
    position: {
      first: mean(questions.map(({ first }) => first)),
      chance: mean(questions.map(({ chance }) => chance)),
      excess: meanDifference(excesses, 0.5, 1),
    },
    againstBase: isOwn ? rankingChange(withBase) : null,
    again: rankingChange(pairsOf(trials, sheet.trials(id, "again"))),
  };
}
