import jStat from "jstat";
import type { Estimate } from "../../core/meta.js";
import { sum } from "../../core/tally.js";
import { mean } from "../../journal/meta/statistics.js";

/** `no difference` when the interval holds zero. */
export type Direction = "higher" | "lower" | "no difference";

export interface Difference extends Estimate {
  direction: Direction;
}

const Z = 1.959964;

/** How many standard errors a 95% interval reaches each way, for two or more values. */
export const reachOf = (n: number): number => jStat.studentt.inv(0.975, n - 1);

export function directed(estimate: Estimate): Difference {
  return { ...estimate, direction: estimate.low > 0 ? "higher" : estimate.high < 0 ? "lower" : "no difference" };
}

/**
 * The mean of one difference a question, or null for fewer than two. Student's interval is taken after adding two
 * imagined questions, at `swing` and at minus `swing`: arms mostly agree, and a small sample may hold none of the rare
 * questions on which they part. For right and wrong, with a swing of 1, this is Bonett and Price's adjustment.
 */
export function meanDifference(values: readonly number[], swing: number, most = Infinity): Difference | null {
  const n = values.length;
  if (n < 2) return null;
  const padded = swing > 0 ? [...values, swing, -swing] : values;
  const [value, centre] = [mean(values), mean(padded)];
  const squares = sum(padded.map((one) => (one - centre) ** 2));
  const margin = reachOf(n) * Math.sqrt(squares / padded.length / (swing > 0 ? padded.length : n - 1));
  const low = Math.max(-most, Math.min(value, centre - margin));
  return directed({ value, low, high: Math.min(most, Math.max(value, centre + margin)), n });
}

/** The questions that both have, with each one's value. */
export function pairsOf<Value>(one: ReadonlyMap<string, Value>, other: ReadonlyMap<string, Value>): [Value, Value][] {
  return [...one].flatMap(([question, value]): [Value, Value][] => {
    const match = other.get(question);
    return match === undefined ? [] : [[value, match]];
  });
}

function wilson(count: number, n: number, z: number): { low: number; high: number } {
  const [centre, margin] = [count + z ** 2 / 2, z * Math.sqrt(count * (1 - count / n) + z ** 2 / 4)];
  return { low: Math.max(0, centre - margin) / (n + z ** 2), high: (centre + margin) / (n + z ** 2) };
}

/** One score as a share of another on the same questions, with Bonett and Price's hybrid Wilson interval. */
export function ratioOf(pairs: readonly (readonly [boolean, boolean])[]): Estimate | null {
  const [top, bottom] = [pairs.filter(([one]) => one).length, pairs.filter(([, other]) => other).length];
  if (bottom === 0) return null;
  const either = pairs.filter(([one, other]) => one || other).length;
  const parted = 2 * either - top - bottom;
  const alone = (count: number): number => Math.sqrt((1 - (count + 1) / (either + 2)) / (count + 1));
  const z = (Z * Math.sqrt((parted + 2) / (top + 1) / (bottom + 1))) / (alone(top) + alone(bottom));
  const [above, below] = [wilson(top, either, z), wilson(bottom, either, z)];
  return { value: top / bottom, low: above.low / below.high, high: above.high / below.low, n: pairs.length };
}

/** The chance of at least `count` hits in `n` guesses. */
export function hitsByLuck(count: number, n: number, chance: number): number {
  let total = 0;
  for (let hits = count; hits <= n; hits++) {
    total += Math.exp(jStat.combinationln(n, hits) + hits * Math.log(chance) + (n - hits) * Math.log(1 - chance));
  }
  return total;
}

export const meanOrNull = (values: readonly number[]): number | null => (values.length > 0 ? mean(values) : null);
