import { termsOf } from "./terms.js";

export interface PairLikeness {
  /** The places of the two texts in the list. */
  pair: [number, number];
  likeness: number;
}

/** The cosine of two sets of terms. A text without terms is like nothing. */
function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((term) => b.has(term)).length;
  return shared === 0 ? 0 : shared / Math.sqrt(a.size * b.size);
}

/** How much wording each two texts share, from 0 to 1. The terms of `given`, which all had before them, do not count. */
export function likenessOfPairs(texts: string[], given = ""): PairLikeness[] {
  const common = new Set(termsOf(given));
  const terms = texts.map((text) => new Set(termsOf(text).filter((term) => !common.has(term))));
  return terms.flatMap((one, first) =>
    terms
      .slice(first + 1)
      .map((other, after): PairLikeness => ({ pair: [first, first + 1 + after], likeness: overlap(one, other) })),
  );
}

/** The mean of `likenessOfPairs`, or null for fewer than two texts. It compares wording, not meaning. */
export function likenessOf(texts: string[], given = ""): number | null {
  const pairs = likenessOfPairs(texts, given);
  return pairs.length === 0 ? null : pairs.reduce((sum, { likeness }) => sum + likeness, 0) / pairs.length;
}
