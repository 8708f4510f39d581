import { stemsOf, wordsOf } from "../core/terms.js";

/** How strongly each text holds one word of a query or a relative of it, and how rare that is. */
interface Matches {
  strengths: Map<number, number>;
  rarity: number;
}

/** What a relative of a word is worth beside the word itself, at best. */
const RELATIVE = 0.8;

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [value]);
  else if (list.at(-1) !== value) list.push(value);
}

/** The indices of the `count` highest scores above zero, best first. Ties go to the earlier one. */
function best(scores: Float64Array, count: number): number[] {
  const least = scores.toSorted().at(-count) ?? 0;
  const found: number[] = [];
  for (let index = 0; index < scores.length; index++) {
    const score = scores[index] ?? 0;
    if (score > 0 && score >= least) found.push(index);
  }
  return found.sort((a, b) => (scores[b] ?? 0) - (scores[a] ?? 0)).slice(0, count);
}

/** A full-text index over short texts of about equal length, which are known by their position. */
export class WordIndex {
  readonly #holders = new Map<string, number[]>();
  readonly #wordsByStem = new Map<string, string[]>();
  readonly #size: number;

  constructor(texts: string[]) {
    this.#size = texts.length;
    texts.forEach((text, index) => {
      for (const word of wordsOf(text)) append(this.#holders, word, index);
    });
    for (const word of this.#holders.keys())
      if (!/^\p{N}/u.test(word)) for (const stem of stemsOf(word)) append(this.#wordsByStem, stem, word);
  }

  /**
   * The texts that match a query, best first. A word counts for less each time that a text with it is handed out,
   * so the thousandth copy of a routine paragraph cannot crowd out the one text that matches another word.
   */
  *matching(query: string): Generator<number> {
    const words = [...new Set(wordsOf(query))].map((word) => ({ ...this.#matchesOf(word), served: 0 }));
    const given: number[] = [];
    for (;;) {
      const scores = new Float64Array(this.#size);
      for (const { strengths, rarity, served } of words)
        for (const [index, strength] of strengths)
          scores[index] = (scores[index] ?? 0) + (strength * rarity) / (1 + served);
      for (const index of given) scores[index] = 0;
      // Batches grow, so that the scores are worked out only a few dozen times.
      const batch = best(scores, 1 + Math.floor(given.length / 2));
      if (batch.length === 0) return;
      for (const index of batch) {
        given.push(index);
        for (const word of words) word.served += word.strengths.get(index) ?? 0;
        yield index;
      }
    }
  }

  /** Every text, by how much it holds that no other does: what stands out may matter although nobody asked for it. */
  unusual(): number[] {
    const scores = new Float64Array(this.#size).fill(Number.MIN_VALUE);
    for (const [word, holders] of this.#holders) {
      if (/^\p{N}/u.test(word)) continue;
      for (const index of holders) scores[index] = (scores[index] ?? 0) + 1 / holders.length;
    }
    return best(scores, this.#size);
  }

  #matchesOf(word: string): Matches {
    const strengths = new Map<number, number>();
    for (const [relative, likeness] of this.#relativesOf(word))
      for (const index of this.#holders.get(relative) ?? [])
        if (likeness > (strengths.get(index) ?? 0)) strengths.set(index, likeness);
    let spread = 0;
    for (const strength of strengths.values()) spread += strength * strength;
    return { strengths, rarity: Math.log(1 + (this.#size - spread + 0.5) / (spread + 0.5)) };
  }

  /** The word, and the indexed words that hold at least half of its stems or have half of theirs in it. */
  #relativesOf(word: string): Map<string, number> {
    const stems = new Set(stemsOf(word));
    const shared = new Map<string, number>();
    for (const stem of stems)
      for (const other of this.#wordsByStem.get(stem) ?? []) shared.set(other, (shared.get(other) ?? 0) + 1);
    const relatives = new Map<string, number>();
    for (const [other, count] of shared) {
      // A long word has a stem for each letter after its third; a short one's extra stem must not count against it.
      const sizes = [word, other].map(({ length }) => Math.max(1, length - 3));
      if (count >= Math.min(...sizes) / 2)
        relatives.set(other, RELATIVE * Math.sqrt(Math.min(1, count / Math.max(...sizes))));
    }
    return relatives.set(word, 1);
  }
}
