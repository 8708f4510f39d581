import Papa from "papaparse";
import { type Extracted, TextBuilder } from "./extracted.js";

/** In order of trust: commas also turn up inside the numbers and sentences of files that use another. */
const DELIMITERS = ["\t", ";", "|", ","];

/** How many of the first rows a delimiter cuts into cells. Papa's own guess is thrown by a title above the header. */
function rowsCutBy(sample: string, delimiter: string): number {
  const { data } = Papa.parse<string[]>(sample, { delimiter, preview: 200, skipEmptyLines: true });
  const rows = data.filter((row) => row.length > 1);
  const isOneColumnOfNumbers = delimiter === "," && data[0]?.length === 1 && !/\p{L}/u.test(rows.join(""));
  return isOneColumnOfNumbers ? 0 : rows.length;
}

/** Cells are kept as they are spelled, so no date or number is ever guessed at. */
export function readCsv(source: string): Extracted {
  // Excel takes this first line as a setting, not as a row.
  const [hint = "", declared] = /^sep=(.)\n/i.exec(source) ?? [];
  const text = source.slice(hint.length);
  const counts = DELIMITERS.map((delimiter) => rowsCutBy(text.slice(0, 200_000), delimiter));
  const most = Math.max(...counts);
  const delimiter = declared ?? DELIMITERS[counts.findIndex((count) => count >= most * 0.8)] ?? ",";

  const builder = new TextBuilder();
  let row = 0;
  let isWellQuoted = true;
  Papa.parse<string[]>(text, {
    delimiter,
    step: ({ data, errors }, parser) => {
      builder.row(data, ++row);
      if (errors.length === 0) return;
      isWellQuoted = false;
      parser.abort();
    },
  });
  // A stray quotation mark would swallow the rows after it. A model reads the lines as they stand well enough.
  return isWellQuoted ? builder.build() : { text: source, sections: [] };
}
