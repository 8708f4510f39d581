/**
 * Finds quotations. One pass over the text finds the same letters, digits and signs, whatever lies between them.
 * Each such place is then checked for what does lie between them, and for its edges.
 */

export interface Span {
  start: number;
  end: number;
}

const MOST_PARTS = 6;
/** The most characters that an ellipsis may stand for. */
const LONGEST_OMISSION = 400;
/** Nobody leaves out fewer letters than this to save room, but it is how a "not" goes missing. */
const SHORTEST_OMISSION = 12;
const SHORTEST_PART = 4;
const ELLIPSIS = /[[(]?(?:…|\.{3,4}|\. \. \.)[\])]?/;

const SOLID = /^[\p{L}\p{M}\p{N}\p{Sc}\p{So}%‰٪+<>=±×÷≤≥≠≈&@]/u;
/** Invisible characters, and the shapes used as bullets. */
const NEVER_SOLID = /[\p{Default_Ignorable_Code_Point}\u25a0-\u25ff]/u;
const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const SYLLABLE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
const LINE_END_HYPHEN = /^[-‐\u00ad][ \t]*\r?\n\s*$/;

const solids: (string | undefined)[] = new Array(0x10000);

/** What a character counts as in the first pass: nothing for white space and punctuation, "fi" for "ﬁ". */
function solidOf(code: number): string {
  const known = solids[code];
  if (known !== undefined) return known;
  const character = String.fromCodePoint(code);
  // "10²" is not "102".
  const plain = /\p{No}/u.test(character) ? character : character.normalize("NFKD").toLowerCase().replace("ς", "σ");
  const solid = SOLID.test(plain) && !NEVER_SOLID.test(character) ? plain : "";
  if (code < solids.length) solids[code] = solid;
  return solid;
}

function solidAt(text: string, at: number, code: number): string {
  const opensBlockQuote =
    code === 0x3e && (text[at - 1] ?? "\n") === "\n" && !/^\s?[\d\p{Sc}]/u.test(text.slice(at + 1, at + 3));
  return opensBlockQuote ? "" : solidOf(code);
}

interface Skeleton {
  solid: string;
  /** What stands before each position of `solid`, and after the last. */
  gaps: string[];
}

function skeletonOf(text: string): Skeleton {
  const gaps = [""];
  let solid = "";
  let at = 0;
  for (const character of text) {
    const own = solidAt(text, at, character.codePointAt(0) ?? 0);
    if (own === "") gaps[solid.length] += character;
    for (let i = 0; i < own.length; i++) gaps.push("");
    solid += own;
    at += character.length;
  }
  return { solid, gaps };
}

function plainMarks(text: string): string {
  return text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/[‘’‚‛′`´"“”„‟″«»‹›「」『』]/g, "'")
    .replaceAll("。", ".")
    .normalize("NFKC");
}

/** What a gap means between its neighbours. Gaps with the same meaning may stand for each other. */
function meaningOf(rawGap: string, before: string, after: string): string {
  const gap = plainMarks(rawGap);
  const isInNumber = /\p{N}/u.test(before) && /\p{N}/u.test(after);
  if (isInNumber && /^[-.,:/'*^٫٬]?$/.test(gap)) return gap;
  if (isInNumber && /^(?: - |-\n)$/.test(gap)) return "-";
  const bare = gap.replace(/[*_]/g, "");
  const sign = /[\p{N}\p{Sc}]/u.test(after) ? (/(?:-|\s\.)$/.exec(bare)?.[0].trim() ?? "") : "";
  const stops = gap.replace(/[^.?!()/]/g, "") + (gap.includes("~~") ? "" : gap.replace(/[^~]/g, ""));
  const isInWords = [before, after].every((side) => /[\p{L}\p{M}]/u.test(side) && !UNSPACED.test(side));
  return stops + (gap !== "" && (isInNumber || isInWords) ? " " : "") + sign;
}

function gapsAgree(found: Skeleton, wanted: Skeleton): boolean {
  if (found.solid !== wanted.solid) return false;
  for (let i = 1; i < wanted.solid.length; i++) {
    const [theirs, ours] = [found.gaps[i] ?? "", wanted.gaps[i] ?? ""];
    if (theirs === ours) continue;
    const [before, after] = [wanted.solid.charAt(i - 1), wanted.solid.charAt(i)];
    if (ours === "" && LINE_END_HYPHEN.test(theirs) && /^[\p{L}\p{M}]+$/u.test(before + after)) continue;
    if (meaningOf(theirs, before, after) !== meaningOf(ours, before, after)) return false;
  }
  return true;
}

/** Each holds a NUL where a cut would fall inside a word or a number. */
const INSIDE = [
  /[\p{L}\p{M}\p{N}](?:\u00ad\n?|[-‐‑]\n?)?\0[\p{L}\p{M}\p{N}]/u,
  /[\p{L}\p{M}\p{N}]\0(?:\u00ad\n?|[-‐‑]\n?)[\p{L}\p{N}]/u,
  /\p{L}\0['’]\p{L}/u,
  /\p{N}(?:\0[.,:/'’–^٫٬]|[.,:/'’–^٫٬]\0)\p{N}/u,
  /(?<!\d)\d{1,3}(?:\0[ \u00a0\u2009\u202f]|[ \u00a0\u2009\u202f]\0)\d{3}(?!\d)/,
  /\p{N}\0(?:[ \u00a0\u202f]?[%‰٪％]|[-−](?:\s|$))/u,
  /[\p{N}〇一二三四五六七八九十百千万億亿兆]\0[\p{N}〇一二三四五六七八九十百千万億亿兆]/u,
];
const segmenter = new Intl.Segmenter("und", { granularity: "word" });

function cutsWordOrNumber(text: string, at: number): boolean {
  const [before, after] = [text.slice(Math.max(0, at - 12), at), text.slice(at, at + 12)];
  const isUnspaced = UNSPACED.test(before.slice(-1) + after.slice(0, 1));
  if (isUnspaced && segmenter.segment(before + after).containing(before.length)?.index !== before.length) return true;
  const cut = `${before.slice(-6)}\0${after.slice(0, 6)}`;
  return INSIDE.slice(isUnspaced ? 3 : 0).some((pattern) => pattern.test(cut));
}

/** The minus, comparison or decimal point that `before` puts on a number that follows it. */
function signAfter(before: string): string {
  const sign = /(?:[-−–－]|[<>≤≥±] ?|(?<![\p{L}\p{N}.])\.)(?=\p{Sc}?$)/u.exec(before.replace(/[*_]/g, ""));
  return plainMarks(sign?.[0].trim() ?? "");
}

function edgesHold(text: string, { start, end }: Span, wanted: Skeleton): boolean {
  if (cutsWordOrNumber(text, start) || cutsWordOrNumber(text, end)) return false;
  if (!/^[\p{N}\p{Sc}]/u.test(wanted.solid)) return true;
  return signAfter(text.slice(Math.max(0, start - 6), start)) === signAfter(wanted.gaps[0]?.slice(-6) ?? "");
}

/** Every span whose solid characters are `wanted`, by Knuth, Morris and Pratt's method. */
function* candidates(text: string, wanted: string): Generator<Span> {
  const fallback = new Int32Array(wanted.length + 1);
  const advance = (from: number, unit: number): number => {
    let matched = from;
    while (matched > 0 && wanted.charCodeAt(matched) !== unit) matched = fallback[matched] ?? 0;
    return wanted.charCodeAt(matched) === unit ? matched + 1 : 0;
  };
  for (let i = 1; i < wanted.length; i++) fallback[i + 1] = advance(fallback[i] ?? 0, wanted.charCodeAt(i));

  const recentStarts = new Int32Array(wanted.length);
  let seen = 0;
  let matched = 0;
  for (let at = 0; at < text.length; ) {
    const code = text.codePointAt(at) ?? 0;
    const end = at + (code > 0xffff ? 2 : 1);
    const solid = solidAt(text, at, code);
    for (let i = 0; i < solid.length; i++) {
      recentStarts[seen++ % wanted.length] = at;
      matched = advance(matched, solid.charCodeAt(i));
      if (matched < wanted.length) continue;
      yield { start: recentStarts[seen % wanted.length] ?? 0, end };
      matched = fallback[matched] ?? 0;
    }
    at = end;
  }
}

/** Takes in the punctuation that the quotation opens and closes with, as far as the text has it too. */
function widened(text: string, span: Span, { gaps }: Skeleton): Span {
  const [opening, closing] = [plainMarks(gaps[0] ?? "").trimStart(), plainMarks(gaps.at(-1) ?? "").trimEnd()];
  let { start, end } = span;
  while (plainMarks(text.charAt(start - 1)) === opening.at(start - span.start - 1)) start--;
  while (plainMarks(text.charAt(end)) === closing.at(end - span.end)) end++;
  return { start, end };
}

function* occurrences(text: string, quotation: string): Generator<Span> {
  const wanted = skeletonOf(quotation);
  if (wanted.solid === "") return;
  // Only candidates that overlap, as in "a a a a", can use this up. It keeps the work linear.
  let allowance = 2 * text.length + 10_000;
  for (const span of candidates(text, wanted.solid)) {
    if (!edgesHold(text, span, wanted)) continue;
    if (gapsAgree(skeletonOf(text.slice(span.start, span.end)), wanted)) yield widened(text, span, wanted);
    allowance -= span.end - span.start;
    if (allowance < 0) return;
  }
}

/** How much a text says, in letters and digits. A character that writes a syllable counts as two. */
export function substanceOf(text: string): number {
  return (text.match(/[\p{L}\p{N}]/gu)?.length ?? 0) + (text.match(SYLLABLE)?.length ?? 0);
}

function isFairOmission(omitted: string): boolean {
  const substance = substanceOf(omitted.replace(/\p{N}/gu, ""));
  return substance === 0 || substance >= SHORTEST_OMISSION;
}

/** Extends `heads`, which are in order, by the places where `part` follows one of them after an ellipsis. */
function continued(text: string, heads: Span[], part: string): Span[] {
  const longer: Span[] = [];
  let passed = 0;
  for (const tail of occurrences(text, part)) {
    while ((heads[passed]?.end ?? Infinity) <= tail.start) passed++;
    const head = heads
      .slice(Math.max(0, passed - 3), passed)
      .findLast(({ end }) => tail.start - end <= LONGEST_OMISSION && isFairOmission(text.slice(end, tail.start)));
    if (head) longer.push({ start: head.start, end: tail.end });
  }
  return longer;
}

/**
 * Finds a quotation in a text, allowing for letter case, white space, typographic marks, hyphenation, cell separators,
 * Markdown emphasis and ellipses. Words, numbers and signs must be whole and unchanged.
 */
export function locate(text: string, quotation: string): Span | null {
  for (const span of occurrences(text, quotation)) return span;
  const parts = quotation.split(ELLIPSIS).filter((part) => substanceOf(part) > 0);
  if (parts.length < 2 || parts.length > MOST_PARTS) return null;
  if (parts.some((part) => substanceOf(part) < SHORTEST_PART)) return null;
  let spans = [...occurrences(text, parts[0] ?? "")];
  for (const part of parts.slice(1)) if (spans.length > 0) spans = continued(text, spans, part);
  return spans[0] ?? null;
}
