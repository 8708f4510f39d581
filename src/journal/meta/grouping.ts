import { termsOf } from "../../core/terms.js";

/** The mean similarity at which two groups become one. Among few texts it is higher, as filler words still weigh. */
const alikeAmong = (texts: number): number => Math.min(0.25, Math.max(0.09, 1 / Math.sqrt(texts)));

/** Past this, a text says several things, and its start is enough to place it. */
const MOST_CHARACTERS = 300;

/** Cosine similarities as a square matrix. A term weighs less the more texts have it, which mutes "the" and "will". */
function similaritiesOf(texts: readonly string[]): Float32Array {
  const size = texts.length;
  const holders = new Map<string, number[]>();
  texts.forEach((text, index) => {
    for (const term of new Set(termsOf(text.slice(0, MOST_CHARACTERS)))) {
      if (!holders.get(term)?.push(index)) holders.set(term, [index]);
    }
  });
  const products = new Float32Array(size * size);
  for (const indexes of holders.values()) {
    const weight = Math.log((size + 1) / indexes.length) ** 2;
    for (const a of indexes) for (const b of indexes) (products[a * size + b] as number) += weight;
  }
  const lengths = texts.map((_, index) => Math.sqrt(products[index * size + index] || 1));
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < size; b++) (products[a * size + b] as number) /= (lengths[a] ?? 1) * (lengths[b] ?? 1);
  }
  return products;
}

/** Average-linkage clustering by chains of nearest neighbours, which takes time in the square of `size`. */
function cluster(similarities: Float32Array, size: number): number[][] {
  const links = similarities.slice();
  const link = (a: number, b: number): number => links[a * size + b] ?? 0;
  const open = new Map(Array.from({ length: size }, (_, index) => [index, [index]]));
  const closed: number[][] = [];
  const chain: number[] = [];
  for (let start = 0; start < size; ) {
    const tip = chain.at(-1) ?? start;
    const members = open.get(tip);
    if (!members) {
      start++;
      continue;
    }
    if (chain.length === 0) chain.push(tip);
    // The previous link wins a tie, so that a chain cannot circle.
    const previous = chain.at(-2);
    let nearest = previous;
    let closest = previous === undefined ? alikeAmong(size) : link(tip, previous);
    for (const other of open.keys()) {
      if (other !== tip && link(tip, other) > closest) [nearest, closest] = [other, link(tip, other)];
    }
    if (nearest === undefined) {
      closed.push(members);
      open.delete(tip);
      chain.pop();
    } else if (nearest === previous) {
      const joined = open.get(nearest) ?? [];
      const share = members.length / (members.length + joined.length);
      open.delete(tip);
      for (const other of open.keys()) {
        const blended = share * link(tip, other) + (1 - share) * link(nearest, other);
        links[nearest * size + other] = links[other * size + nearest] = blended;
      }
      joined.push(...members);
      chain.length -= 2;
    } else chain.push(nearest);
  }
  return closed;
}

/** Puts wordings that share enough terms together, the most typical of each group first. */
export function groupWordings(wordings: readonly string[]): string[][] {
  const texts = [...new Set(wordings)];
  const similarities = similaritiesOf(texts);
  return cluster(similarities, texts.length).map((members) =>
    members
      .map((a) => ({ a, typical: members.reduce((total, b) => total + (similarities[a * texts.length + b] ?? 0), 0) }))
      .sort((one, other) => other.typical - one.typical || one.a - other.a)
      .map(({ a }) => texts[a] ?? ""),
  );
}
