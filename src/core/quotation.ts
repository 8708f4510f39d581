export interface Span {
  start: number;
  end: number;
}

const SINGLE_QUOTES = "'‘’‚‛′`´";
const DOUBLE_QUOTES = '"“”„‟″«»「」';
const DASHES = "-‐‑‒–—―−";

function patternFor(character: string): string {
  if (SINGLE_QUOTES.includes(character) || DOUBLE_QUOTES.includes(character))
    return `[${SINGLE_QUOTES}${DOUBLE_QUOTES}]`;
  if (DASHES.includes(character)) return `[${DASHES}]`;
  return character.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
}

/** Finds a quotation in a text, allowing for letter case, white space and typographic marks. */
export function locate(text: string, quotation: string): Span | null {
  const characters = [...quotation.replace(/\s+/gu, "")];
  if (characters.length === 0) return null;
  const match = new RegExp(characters.map(patternFor).join("\\s*"), "iu").exec(text);
  return match && { start: match.index, end: match.index + match[0].length };
}
