import type { Document } from "../core/documents.js";

const lineStarts = new WeakMap<Document, number[]>();

/** How many of `count` ascending values are at most `limit`. */
function countUpTo(limit: number, count: number, valueAt: (index: number) => number): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (valueAt(middle) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function lineOf(document: Document, offset: number): number {
  const starts = lineStarts.get(document) ?? [];
  if (starts.length === 0) {
    do starts.push(starts.length === 0 ? 0 : document.text.indexOf("\n", starts.at(-1)) + 1);
    while (document.text.includes("\n", starts.at(-1)));
    lineStarts.set(document, starts);
  }
  return countUpTo(offset, starts.length, (index) => starts[index] ?? 0);
}

/** Where a reader would look: `page 3`, `line 12`, `sheet "Costs", row 7` or `line 12, under "Rent"`. */
export function placeOf(document: Document, offset: number): string {
  const { sections } = document;
  const section = sections[countUpTo(offset, sections.length, (index) => sections[index]?.start ?? 0) - 1];
  if (!section) return `line ${lineOf(document, offset)}`;
  if (section.label.startsWith("under ")) return `line ${lineOf(document, offset)}, ${section.label}`;
  return section.label.replace(/(?<=\brow )\d+$/, (first) =>
    String(Number(first) + lineOf(document, offset) - lineOf(document, section.start)),
  );
}
