/**
 * Search terms in any script. There is no stemmer or dictionary: a word is cut into overlapping pieces, so that
 * "leases" meets "leasing", "Mietvertrag" meets "Verträge" and "العقد" meets "عقد".
 */

/** Scripts written without spaces between words, and Korean, which joins particles to them. */
const UNSPACED =
  "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const HAS_UNSPACED = new RegExp(`[${UNSPACED}]`, "u");
const SCRIPT_RUN = new RegExp(`[${UNSPACED}]+|[^${UNSPACED}]+`, "gu");
const WORD = /[\p{L}\p{M}]{1,64}|\p{N}{1,64}/gu;
const HAN = /\p{sc=Han}/u;
/** Scripts that leave vowels out, so that three letters already make a stem. */
const ABJAD = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;
/** Accents, Hebrew and Arabic vowel points, the Arabic filler and soft hyphens. Indic vowel signs are kept. */
const OPTIONAL_MARKS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u065f]|\u0670|\u0640|\u00ad/g;
const THOUSANDS_SEPARATOR = /(?<=\d)[,.'](?=\d{3}(?!\d))/g;

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(OPTIONAL_MARKS, "")
    .normalize("NFC")
    .replaceAll("ß", "ss")
    .replaceAll("ς", "σ")
    .replace(THOUSANDS_SEPARATOR, "");
}

function piecesOf(characters: string[], size: number): string[] {
  return characters.slice(size - 1).map((_, start) => characters.slice(start, start + size).join(""));
}

/** The words of a text, without case or accents. Pairs of characters stand in for words where no spaces mark them. */
export function wordsOf(text: string): string[] {
  const folded = fold(text);
  const words = folded.match(WORD) ?? [];
  if (!HAS_UNSPACED.test(folded)) return words;
  return words
    .flatMap((word) => word.match(SCRIPT_RUN) ?? [])
    .flatMap((run) => {
      const characters = [...run];
      if (characters.length === 1 || !HAS_UNSPACED.test(run)) return [run];
      return [...piecesOf(characters, 2), ...characters.filter((character) => HAN.test(character))];
    });
}

/** The pieces that one of `wordsOf` shares with its inflections and compounds. Numbers stay whole. */
export function stemsOf(word: string): string[] {
  const characters = [...word];
  if (characters.length <= 3 || /^\p{N}/u.test(word)) return [word];
  if (ABJAD.test(word)) return piecesOf(characters, 3);
  const pieces = piecesOf(characters, 4);
  // So that "taxes" meets "tax".
  return characters.length <= 5 ? [characters.slice(0, 3).join(""), ...pieces] : pieces;
}

/**
 * Every word and its stems, in order and with repeats. Terms hold only letters, marks and digits.
 * Related words share some terms, not all: rank by the terms shared, and do not demand every one.
 */
export function termsOf(text: string): string[] {
  const known = new Map<string, string[]>();
  const terms: string[] = [];
  for (const word of wordsOf(text)) {
    const own = known.get(word) ?? [...new Set([word, ...stemsOf(word)])];
    known.set(word, own);
    terms.push(...own);
  }
  return terms;
}
