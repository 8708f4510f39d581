import type { Estimate } from "../../core/meta.js";
import { sum } from "../../core/tally.js";
import { mean } from "../../journal/meta/statistics.js";
import { type Difference, directed, meanOrNull, reachOf } from "./intervals.js";

/** For one question, whether each member who answered was wrong. */
export type Errors = ReadonlyMap<string, boolean>;

export interface Voices {
  /** How many answered a question, on average. */
  members: number;
  /** The mean, over pairs of members, of the correlation of being wrong. */
  correlation: Difference;
  /** k / (1 + (k − 1) r), and at most k. */
  effective: Estimate;
}

/** The work grows with the square of this. */
export const MOST_VOICES = 100;

/** Questions on which neither of a pair was wrong, only the first, only the second, and both. */
type Table = [number, number, number, number];

/** Null when one of the pair was always right or always wrong. */
function correlationIn([neither, first, second, both]: Table): number | null {
  const spread = (neither + first) * (second + both) * (neither + second) * (first + both);
  return spread > 0 ? (neither * both - first * second) / Math.sqrt(spread) : null;
}

/** The mean correlation, and the same with each question left out in turn. */
function correlations(questions: readonly Errors[], names: readonly string[]): [number | null, (number | null)[]] {
  const columns = names.map((name) => questions.map((errors) => errors.get(name)));
  const whole: number[] = [];
  const without = questions.map(() => ({ total: 0, pairs: 0 }));
  for (const [place, one] of columns.entries()) {
    for (const other of columns.slice(place + 1)) {
      const cells = one.map((wrong, at) =>
        wrong === undefined || other[at] === undefined ? -1 : Number(wrong) + 2 * Number(other[at]),
      );
      const table = [0, 1, 2, 3].map((cell) => cells.filter((found) => found === cell).length) as Table;
      const correlation = correlationIn(table);
      if (correlation === null) continue;
      whole.push(correlation);
      const lessOne = table.map((count, cell) => correlationIn(table.with(cell, count - 1) as Table));
      without.forEach((tally, at) => {
        const cell = cells[at] ?? -1;
        const left = cell < 0 ? correlation : lessOne[cell];
        if (typeof left !== "number") return;
        tally.total += left;
        tally.pairs++;
      });
    }
  }
  return [meanOrNull(whole), without.map(({ total, pairs }) => (pairs > 0 ? total / pairs : null))];
}

/** Null when no two members were each both right and wrong. The interval is a jackknife over questions. */
export function voicesOf(questions: readonly Errors[]): Voices | null {
  const names = [...new Set(questions.flatMap((errors) => [...errors.keys()]))];
  if (names.length > MOST_VOICES) return null;
  const [value, without] = correlations(questions, names);
  if (value === null) return null;
  const n = questions.length;
  const known = without.flatMap((one) => one ?? []);
  const centre = mean(known);
  const variance = (sum(known.map((one) => (one - centre) ** 2)) * (n - 1)) / n;
  // A few errors that all fell alike do not show that the next would.
  const having = (wrong: boolean): number => questions.filter((errors) => [...errors.values()].includes(wrong)).length;
  const floor = 1 / Math.min(having(true), having(false));
  const margin = known.length < n ? 2 : reachOf(n) * Math.sqrt(variance + floor ** 2);
  const [low, high] = [Math.max(-1, value - margin), Math.min(1, value + margin)];
  const members = mean(questions.map(({ size }) => size));
  const worth = (correlation: number): number => members / (1 + (members - 1) * Math.max(0, correlation));
  return {
    members,
    correlation: directed({ value, low, high, n }),
    effective: { value: worth(value), low: worth(high), high: worth(low), n },
  };
}
