import type { Document } from "../core/documents.js";
import { locate, substanceOf } from "../core/quotation.js";
import { stemsOf, wordsOf } from "../core/terms.js";
import { placeOf } from "./places.js";

/** In letters and digits. "31 March 2027" has enough; "the lease" could be found anywhere. */
const LEAST_SUBSTANCE = 10;

function stemsOfName(name: string): Set<string> {
  return new Set(wordsOf(name).flatMap(stemsOf));
}

/** The named document first, then the others by the likeness of their names, since models shorten and misspell. */
function byLikeness(documents: readonly Document[], source: string): Document[] {
  const wanted = stemsOfName(source);
  const likenessOf = (name: string): number => {
    if (name === source) return Infinity;
    const stems = stemsOfName(name);
    return [...stems].filter((stem) => wanted.has(stem)).length / (stems.size + wanted.size + 1);
  };
  return documents
    .map((document) => ({ document, likeness: likenessOf(document.name) }))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ document }) => document);
}

/** A row that a model wrote back as CSV has commas between its cells, even between two numbers. */
function spellingsOf(quote: string, document: Document): string[] {
  const isRowOfTable = /\p{L},\S/u.test(quote) && document.sections.some(({ label }) => /\brow \d+$/.test(label));
  return isRowOfTable ? [quote, quote.replaceAll(",", " | ")] : [quote];
}

/** Where a quotation really stands, which may be another document than the one named. Null when it is in none. */
export function findQuotation(
  documents: readonly Document[],
  source: string,
  quote: string,
): { source: string; place: string } | null {
  if (substanceOf(quote) < LEAST_SUBSTANCE || wordsOf(quote).length < 2) return null;
  for (const document of byLikeness(documents, source)) {
    for (const spelling of spellingsOf(quote, document)) {
      const span = locate(document.text, spelling);
      if (span) return { source: document.name, place: placeOf(document, span.start) };
    }
  }
  return null;
}
