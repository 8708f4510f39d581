import { randomBytes } from "node:crypto";
import { InputError } from "../core/errors.js";

/** Leaves room under 8,000 for the line that leads to the next page. */
const PAGE_TOKENS = 7_600;
const MOST_KEPT = 100;

/** Errs high for any tokenizer: a token for each byte, except for the plain letters and spaces that all of them merge. */
function tokensOf(character: string): number {
  return /[a-z ]/.test(character) ? 0.6 : Buffer.byteLength(character);
}

/** Joined, the pages are the text. A page ends with a line where that leaves it at least half full. */
export function splitIntoPages(text: string): string[] {
  const pages: string[] = [];
  let start = 0;
  let at = 0;
  let tokens = 0;
  let lineEnd = { at, tokens };
  for (const character of text) {
    const cost = tokensOf(character);
    if (tokens + cost > PAGE_TOKENS) {
      const end = lineEnd.tokens > PAGE_TOKENS / 2 ? lineEnd : { at, tokens };
      pages.push(text.slice(start, end.at));
      start = end.at;
      tokens -= end.tokens;
      lineEnd = { at: start, tokens: 0 };
    }
    at += character.length;
    tokens += cost;
    if (character === "\n") lineEnd = { at, tokens };
  }
  return [...pages, text.slice(start)];
}

/** Keeps long results, so that their later pages need no second call of a tool that changes things. */
export class Pages {
  private readonly kept = new Map<string, string[]>();

  /** The text if it fits, and otherwise its first page and the way to the next. */
  first(text: string): string[] {
    const pages = splitIntoPages(text);
    if (pages.length === 1) return pages;
    const key = randomBytes(4).toString("hex");
    this.kept.set(key, pages);
    for (const old of [...this.kept.keys()].slice(0, -MOST_KEPT)) this.kept.delete(old);
    return this.at(`${key}-1`);
  }

  at(cursor: string): string[] {
    const [key = "", digits] = cursor.trim().split("-");
    const number = Number(digits);
    const pages = this.kept.get(key);
    const page = pages?.[number - 1];
    if (!pages || page === undefined) {
      throw new InputError("That cursor is unknown or has expired. Repeat the call that gave the first page.");
    }
    const onward =
      number < pages.length ? `For the rest, call council_more with cursor "${key}-${number + 1}".` : "That is all.";
    return [page, `[Page ${number} of ${pages.length}. ${onward}]`];
  }
}
