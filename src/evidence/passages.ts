import type { Document, Passage } from "../core/documents.js";
import { estimateTokens } from "../core/model.js";
import { type Chunk, chunksOf } from "./chunks.js";
import { WordIndex } from "./ranking.js";

export { placeOf } from "./places.js";

/** What the line that introduces a passage costs in a prompt. */
const HEADING_TOKENS = 30;
const TYPICAL_TOKENS = 200;
/** The parts of a budget kept for what no query asks about. The queries share the rest equally. */
const OPENINGS_SHARE = 0.15;
const UNUSUAL_SHARE = 0.15;

/** One party to the budget, with the chunks that it wants, best first. */
interface Claim {
  wanted: Iterator<number>;
  share: number;
  spent: number;
}

interface Indexed {
  chunks: Chunk[];
  words: WordIndex;
  unusual: number[];
}

function textOf({ document, start, end }: Chunk): string {
  return document.text.slice(start, end);
}

/** Chosen chunks, and what they cost once neighbours are merged. */
class Selection {
  readonly #chosen = new Set<number>();
  tokens = 0;

  constructor(private readonly chunks: Chunk[]) {}

  /** Adds a chunk with its table's header, unless that passes the budget. */
  add(index: number, budget = Infinity): boolean {
    const before = this.tokens;
    const fresh = [this.chunks[index]?.header ?? [], index].flat().filter((own) => !this.#chosen.has(own));
    for (const own of fresh) {
      const chunk = this.chunks[own] as Chunk;
      const joins = [own - 1, own + 1].filter(
        (other) => this.#chosen.has(other) && this.chunks[other]?.document === chunk.document,
      );
      this.tokens += estimateTokens(textOf(chunk)) + HEADING_TOKENS * (1 - joins.length);
      this.#chosen.add(own);
    }
    if (this.tokens <= budget) return true;
    for (const own of fresh) this.#chosen.delete(own);
    this.tokens = before;
    return false;
  }

  passages(): Passage[] {
    const passages: Passage[] = [];
    for (const index of [...this.#chosen].sort((a, b) => a - b)) {
      const { document, start, end } = this.chunks[index] as Chunk;
      const last = passages.at(-1);
      if (last?.source === document.name && last.end === start) last.end = end;
      else passages.push({ source: document.name, start, end });
    }
    return passages;
  }
}

/** Chooses what to show of documents that are too long to show whole. The same input gives the same passages. */
export class PassageIndex {
  readonly #documents: Document[];
  readonly #wholeTokens: number;
  #indexed: Indexed | undefined;

  constructor(documents: readonly Document[]) {
    this.#documents = documents.filter(({ text }) => text !== "");
    this.#wholeTokens = this.#documents.reduce((sum, { text }) => sum + estimateTokens(text) + HEADING_TOKENS, 0);
  }

  /** Passages in document order that cost at most `tokenBudget`. When room is short, earlier queries go first. */
  choose(queries: string[], tokenBudget: number): Passage[] {
    if (this.#wholeTokens <= tokenBudget)
      return this.#documents.map(({ name, text }) => ({ source: name, start: 0, end: text.length }));

    const { chunks, words, unusual } = this.#index();
    const distinct = [...new Set(queries)];
    const queryShare = (1 - OPENINGS_SHARE - UNUSUAL_SHARE) / distinct.length;
    const claims: Claim[] = [
      ...distinct.map((query, i) => ({
        wanted: words.matching(query),
        share: queryShare,
        // The first query has the first turn, however many others there are.
        spent: i === 0 ? -TYPICAL_TOKENS : 0,
      })),
      { wanted: unusual.values(), share: UNUSUAL_SHARE, spent: 0 },
      { wanted: this.#openings().values(), share: OPENINGS_SHARE, spent: 0 },
    ];
    const turnOf = ({ spent, share }: Claim): number => (spent + TYPICAL_TOKENS) / share;
    const selection = new Selection(chunks);
    while (claims.length > 0) {
      const claim = claims.reduce((first, other) => (turnOf(other) < turnOf(first) ? other : first));
      const next = claim.wanted.next();
      const before = selection.tokens;
      if (next.done || !selection.add(next.value, tokenBudget)) claims.splice(claims.indexOf(claim), 1);
      claim.spent += selection.tokens - before;
    }
    return selection.passages();
  }

  /** The `limit` best matches, best first. Rows of a table come after their header, which is not counted. */
  search(query: string, limit: number): Passage[] {
    const { chunks, words } = this.#index();
    const found = new Set<number>();
    let count = 0;
    for (const index of words.matching(query)) {
      if (++count > limit) break;
      found.add(chunks[index]?.header ?? index).add(index);
    }
    return [...found].map((index) => {
      const { document, start, end } = chunks[index] as Chunk;
      return { source: document.name, start, end };
    });
  }

  /** Every document from its start, a chunk of each in turn, so that short ones are soon given whole. */
  #openings(): number[] {
    let first = 0;
    return this.#index()
      .chunks.map(({ document, start }, index) => {
        if (start === 0) first = index;
        return { index, depth: index - first, length: document.text.length };
      })
      .sort((a, b) => a.depth - b.depth || a.length - b.length)
      .map(({ index }) => index);
  }

  /** Built on first use: documents that fit whole never need it. */
  #index(): Indexed {
    if (!this.#indexed) {
      const chunks = chunksOf(this.#documents);
      const words = new WordIndex(chunks.map(textOf));
      this.#indexed = { chunks, words, unusual: words.unusual() };
    }
    return this.#indexed;
  }
}
