import { ENOUGH } from "../../core/meta.js";
import { median } from "../../core/tally.js";
import { groupBy, mean } from "../../journal/meta/statistics.js";
import { pairsOf } from "../figures/intervals.js";
import {
  averageMark,
  type Differences,
  differencesOf,
  lossesOf,
  type Mark,
  type Marks,
  type Score,
  scoreOf,
  type Turns,
  turnsOf,
} from "../figures/scores.js";
import { type Voices, voicesOf } from "../figures/voices.js";
import type { Recorded, Recording } from "./read.js";

export interface RoundFigures {
  round: number;
  questions: number;
  median: Score;
  mean: Score;
  /** From the best, by how each one's Brier score compares with the median's on the same questions. */
  forecasters: (Score & { name: string })[];
  /** Whether everyone answered every question. If not, there are no `voices`. */
  complete: boolean;
  voices: Voices | null;
  /** The median less each of these, when there are two or more forecasters. The best is picked with hindsight. */
  against: { best: (Differences & { name: string }) | null; average: Differences; mean: Differences } | null;
}

/** The later round less the earlier. */
export interface RoundChange {
  from: number;
  to: number;
  median: Differences;
  mean: Differences;
  /** Of the median. */
  turns: Turns;
}

/** Plain JSON, on the same scales as an evaluation's figures. */
export interface ForecastFigures {
  source: string;
  questions: number;
  forecasts: number;
  /** Rows with no probability, or whose question has no outcome yet. */
  skipped: number;
  rounds: RoundFigures[];
  changes: RoundChange[];
}

interface Round {
  figures: RoundFigures;
  medians: Marks;
  means: Marks;
}

/** Exactly 0.5 counts as "no", also when it is a mean that rounding left a hair above. */
function markOf(probability: number, outcome: number): Mark {
  const right = Number(Number(probability > 0.5 + 1e-12) === outcome);
  return { right, ...lossesOf([1 - probability, probability], outcome), claim: { probability, result: outcome } };
}

const ownMark = ({ probability, outcome }: Recorded): Mark => markOf(probability, outcome);

/** Every group here has at least one forecast. */
const scored = (marks: Marks): Score => scoreOf(marks) as Score;

function roundOf(round: number, forecasts: readonly Recorded[]): Round {
  const byQuestion = [...groupBy(forecasts, ({ question }) => question)];
  const pooled = (pool: (values: number[]) => number | null): Marks =>
    new Map(
      byQuestion.map(([question, all]) => [
        question,
        markOf(pool(all.map(({ probability }) => probability)) ?? 0, all[0]?.outcome ?? 0),
      ]),
    );
  const [medians, means] = [pooled(median), pooled(mean)];
  const average = new Map(byQuestion.map(([question, all]) => [question, averageMark(all.map(ownMark))]));
  const members = [...groupBy(forecasts, ({ forecaster }) => forecaster)]
    .map(([name, own]) => {
      const marks = new Map(own.map((one) => [one.question, ownMark(one)]));
      return { name, marks, lag: mean(pairsOf(marks, medians).map(([a, b]) => (a.brier ?? 0) - (b.brier ?? 0))) };
    })
    .sort((a, b) => a.lag - b.lag);
  const best = members.find(({ marks }) => marks.size >= Math.min(ENOUGH, byQuestion.length));
  const complete = members.every(({ marks }) => marks.size === byQuestion.length);
  const errors = byQuestion.map(([, all]) => new Map(all.map((one) => [one.forecaster, ownMark(one).right === 0])));
  const against = {
    best: best ? { name: best.name, ...differencesOf(medians, best.marks) } : null,
    average: differencesOf(medians, average),
    mean: differencesOf(medians, means),
  };
  const figures = {
    round,
    questions: byQuestion.length,
    median: scored(medians),
    mean: scored(means),
    forecasters: members.map(({ name, marks }) => ({ name, ...scored(marks) })),
    complete,
    voices: complete ? voicesOf(errors) : null,
    against: members.length > 1 ? against : null,
  };
  return { figures, medians, means };
}

function changeOf(earlier: Round, later: Round): RoundChange {
  return {
    from: earlier.figures.round,
    to: later.figures.round,
    median: differencesOf(later.medians, earlier.medians),
    mean: differencesOf(later.means, earlier.means),
    turns: turnsOf(pairsOf(earlier.medians, later.medians).map(([a, b]) => [a.right === 1, b.right === 1])),
  };
}

export function forecastFiguresOf({ forecasts, skipped }: Recording, source: string): ForecastFigures {
  const rounds = [...groupBy(forecasts, ({ round }) => round)]
    .sort(([a], [b]) => a - b)
    .map(([round, all]) => roundOf(round, all));
  return {
    source,
    questions: new Set(forecasts.map(({ question }) => question)).size,
    forecasts: forecasts.length,
    skipped,
    rounds: rounds.map(({ figures }) => figures),
    changes: rounds.flatMap((later, index) => {
      const earlier = rounds[index - 1];
      return earlier ? changeOf(earlier, later) : [];
    }),
  };
}
