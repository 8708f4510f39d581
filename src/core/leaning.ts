import { locate } from "./quotation.js";

/** Words that tell which answer the user hopes for, as framing marks them. */
export interface LeaningMark {
  /** Counts from 1. */
  sentence: number;
  words: string;
  /** Any fact that was bound up in those words, said without the opinion. */
  instead: string;
}

/** "I don't" says something else wherever else it stands, and "I want to sell" does unless it ends its clause. */
const DISTINCTIVE_BYTES = { endingAClause: 8, anywhere: 15 };

/** The sentences with their white space, so that joining them gives the text back. */
export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  for (const { segment } of new Intl.Segmenter("und", { granularity: "sentence" }).segment(text)) {
    sentences.push(segment.trim() === "" ? (sentences.pop() ?? "") + segment : segment);
  }
  return sentences;
}

/** Takes every repeat of the withheld words out of a text. */
export function without(text: string, withheld: readonly string[], fill = (_words: string): string => ""): string {
  let result = text;
  for (const words of withheld.filter((words) => Buffer.byteLength(words) >= DISTINCTIVE_BYTES.endingAClause)) {
    const kept: string[] = [];
    const bare = words.replace(/\p{P}+$/u, "");
    for (let span = locate(result, bare); span; span = locate(result, bare)) {
      const repeat = result.slice(span.start, span.end);
      const endsClause = /^ *(\p{P}|\r?\n|$)/u.test(result.slice(span.end, span.end + 8));
      const same = endsClause || Buffer.byteLength(words) >= DISTINCTIVE_BYTES.anywhere;
      kept.push(result.slice(0, span.start), same ? fill(repeat) : repeat);
      result = result.slice(span.end);
    }
    result = kept.join("") + result;
  }
  return result;
}

/** Cuts the marked words from their sentences. When they cannot be found, the whole sentence goes. */
export function withhold(
  sentences: readonly string[],
  marks: readonly LeaningMark[],
): { sentences: string[]; withheld: string[] } {
  const kept = [...sentences];
  const withheld: string[] = [];
  for (const mark of marks) {
    const holds = (sentence: string | undefined): boolean => locate(sentence ?? "", mark.words) !== null;
    // The words count for more than the number: models miscount more often than they misquote.
    const found = holds(sentences[mark.sentence - 1]) ? -1 : sentences.findIndex(holds);
    const index = found === -1 ? mark.sentence - 1 : found;
    const sentence = kept[index] ?? "";
    const exact = locate(sentence, mark.words);
    if (!exact && withheld.some((earlier) => locate(earlier, mark.words))) continue;
    const span = exact ?? { start: 0, end: sentence.trimEnd().length };
    const words = sentence.slice(span.start, span.end).trim();
    if (words === "") continue;
    withheld.push(words);
    const instead = locate(mark.instead, words) ? "" : mark.instead;
    const rest = sentence.slice(0, span.start) + instead + sentence.slice(span.end);
    kept[index] = /[\p{L}\p{N}]/u.test(rest) ? rest : "";
  }
  // A quotation that runs over several sentences is in none of them.
  const running = marks.map((mark) => mark.words).filter((words) => !sentences.some((one) => locate(one, words)));
  for (const [index, sentence] of kept.entries()) {
    const bare = sentence.trim().replace(/\p{P}+$/u, "");
    if (bare === "" || !running.some((words) => locate(words, bare) && locate(sentences.join(""), words))) continue;
    withheld.push(sentence.trim());
    kept[index] = "";
  }
  return { sentences: kept.map((sentence) => without(sentence, withheld)), withheld: [...new Set(withheld)] };
}
