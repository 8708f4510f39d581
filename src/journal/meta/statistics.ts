import jStat from "jstat";
import type { Estimate } from "../../core/meta.js";
import { sum } from "../../core/tally.js";

const Z = 1.959964;
/** One imagined deviation of 0.25, so that a few equal values do not pass for certainty. */
const IMAGINED_SQUARE = 0.25 ** 2;

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

function standardError(values: readonly number[]): number {
  const centre = mean(values);
  const squares = values.reduce((total, value) => total + (value - centre) ** 2, IMAGINED_SQUARE);
  return Math.sqrt(squares / (values.length - 1) / values.length);
}

/** The mean of values between `least` and 1, with Student's interval. */
export function meanOf(values: readonly number[], least: 0 | -1): Estimate | null {
  const n = values.length;
  if (n === 0) return null;
  const value = mean(values);
  const margin = n < 2 ? 2 : jStat.studentt.inv(0.975, n - 1) * standardError(values);
  return { value, low: Math.max(least, value - margin), high: Math.min(1, value + margin), n };
}

/** The mean of results. Partial results only make its interval cautious. */
export function rateOf(results: readonly number[]): Estimate | null {
  return results.length ? shareOf(sum(results), results.length) : null;
}

/** With Wilson's interval. */
export function shareOf(count: number, n: number): Estimate {
  const value = count / n;
  const centre = (value * n + Z ** 2 / 2) / (n + Z ** 2);
  const margin = (Z * Math.sqrt(n * value * (1 - value) + Z ** 2 / 4)) / (n + Z ** 2);
  return { value, low: value === 0 ? 0 : centre - margin, high: value === 1 ? 1 : centre + margin, n };
}

/** One rate less another from other decisions, with Newcombe's interval. */
export function differenceOf(a: Estimate, b: Estimate): Estimate {
  const value = a.value - b.value;
  const low = value - Math.hypot(a.value - a.low, b.high - b.value);
  return { value, low, high: value + Math.hypot(a.high - a.value, b.value - b.low), n: a.n + b.n };
}

/** The one-sided p-value for a mean this far from zero, on the side where it lies. */
export function meanByLuck(values: readonly number[]): number {
  return jStat.studentt.cdf(-Math.abs(mean(values)) / standardError(values), values.length - 1);
}

/** The one-sided p-value for a positive correlation. `noise` is in proportion to the variance of that point's `y`. */
export function correlationByLuck(points: readonly { x: number; y: number; noise: number }[]): number {
  const [meanX, meanY] = [mean(points.map(({ x }) => x)), mean(points.map(({ y }) => y))];
  const total = (term: (x: number, y: number, noise: number) => number): number =>
    sum(points.map(({ x, y, noise }) => term(x - meanX, y - meanY, noise)));
  const [xx, yy] = [total((x) => x * x), total((_, y) => y * y)];
  if (xx * yy < 1e-12) return 1;
  const r = total((x, y) => x * y) / Math.sqrt(xx * yy);
  // Luck has more room when the far points are also the noisy ones.
  const room = Math.max(1, total((x, _, noise) => x * x * noise) / xx / mean(points.map(({ noise }) => noise)));
  const freedom = points.length - 2;
  return jStat.studentt.cdf(-r * Math.sqrt(freedom / room / Math.max(1e-9, 1 - r * r)), freedom);
}

/** Fisher's exact test: the chance that `drawn` of `total` hold at least `seen` of the `marked`. */
export function excessByLuck(seen: number, drawn: number, marked: number, total: number): number {
  const ways = jStat.combinationln;
  let chance = 0;
  for (let count = seen; count <= Math.min(drawn, marked); count++) {
    chance += Math.exp(ways(marked, count) + ways(total - marked, drawn - count) - ways(total, drawn));
  }
  return chance;
}
