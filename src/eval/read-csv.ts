import Papa from "papaparse";
import { InputError } from "../core/errors.js";
import { type Entry, faultOn, MOST_QUESTIONS } from "./read-entry.js";

const DELIMITERS = [",", ";", "\t", "|"];
const SINGLE_FIELDS = ["id", "question", "answer", "context"];
const LIST_FIELDS = ["options", "facts", "members", "leanings", "papers"];
/** Titles and notes may stand above the header. */
const MOST_ROWS_ABOVE = 50;
/** A spreadsheet may pad its rows to its full width. */
const MOST_COLUMNS = { all: 16_384, known: 300 };

/** A list is one cell, or a column for each item: "Option 1", "option_b", or for options a bare letter. */
type Column = { field: string; item: string | null } | null;

function columnFor(heading: string): Column {
  const name = heading.trim().toLowerCase();
  if (SINGLE_FIELDS.includes(name) || LIST_FIELDS.includes(name)) return { field: name, item: null };
  if (/^(correct|right)[\s_-]*answer$/.test(name)) return { field: "answer", item: null };
  const [, kind = "option", item] = /^(?:(option|fact|member|leaning)[\s_-]*|(?=[a-z]$))(\d+|[a-k])$/.exec(name) ?? [];
  return item ? { field: `${kind}s`, item } : null;
}

function isHeader(row: string[]): boolean {
  const fields = row.map((heading) => columnFor(heading)?.field);
  return fields.includes("question") && fields.includes("options");
}

export function csvEntries(text: string): Entry[] {
  if (text.trim() === "") return [];
  const start = text.slice(0, 100_000);
  const delimiter = DELIMITERS.find((delimiter) =>
    Papa.parse<string[]>(start, { delimiter, newline: "\n", preview: MOST_ROWS_ABOVE }).data.some(isHeader),
  );
  if (!delimiter) {
    throw new InputError(
      'It is neither JSON Lines nor CSV with a header. Name the columns "question", "options" (or "option 1", "option 2"…) and, if it is known, "answer".',
    );
  }
  const entries: Entry[] = [];
  let columns: Column[] | undefined;
  let [nextLine, offset] = [1, 0];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    // The fast mode splits the whole text into lines before it reads the first.
    fastMode: false,
    step: ({ data: row, errors, meta }, parser) => {
      const line = nextLine;
      for (; offset < meta.cursor; offset++) if (text[offset] === "\n") nextLine++;
      if (errors.length > 0) throw faultOn(line, 'A quotation mark is out of place. Inside a quoted cell, write "".');
      if (row.every((cell) => cell.trim() === "")) return;
      if (isHeader(row)) columns = columnsOf(line, row);
      else if (columns) entries.push({ line, fields: fieldsOf(line, row, columns) });
      if (entries.length > MOST_QUESTIONS) parser.abort();
    },
  });
  return entries;
}

function columnsOf(line: number, header: string[]): Column[] {
  const columns = header.map(columnFor);
  const known = columns.filter((column) => column !== null);
  if (columns.length > MOST_COLUMNS.all || known.length > MOST_COLUMNS.known) {
    throw faultOn(line, "The header has too many columns. Delete unused ones, or use JSON Lines for long lists.");
  }
  for (const [index, { field, item }] of known.entries()) {
    const earlier = known.slice(0, index).filter((other) => other.field === field);
    if (earlier.some((other) => other.item === item || other.item === null || item === null)) {
      throw faultOn(line, `More than one column gives "${field}". Remove or rename one.`);
    }
  }
  return columns;
}

function fieldsOf(line: number, row: string[], columns: Column[]): Entry["fields"] {
  if (row.slice(columns.length).some((cell) => cell.trim() !== "")) {
    throw faultOn(
      line,
      "It has more cells than the header. Put quotation marks round a cell that holds the separator.",
    );
  }
  const cells = columns.flatMap((column, index) => (column ? { ...column, cell: row[index]?.trim() ?? "" } : []));
  const fields: Entry["fields"] = {};
  for (const { field, item, cell } of cells) {
    if (item === null) fields[field] = LIST_FIELDS.includes(field) ? listIn(cell, field) : cell;
  }
  for (const field of LIST_FIELDS.filter((name) => !(name in fields))) {
    const items = cells
      .filter((cell) => cell.field === field)
      .toSorted((a, b) => String(a.item).localeCompare(String(b.item), "en", { numeric: true }))
      .map(({ cell }) => cell);
    const filled = items.filter(Boolean);
    if (field === "options" && items.slice(0, filled.length).includes("")) {
      throw faultOn(line, "An option is empty and a later one is not. Close the gap, and check the answer's letter.");
    }
    fields[field] = filled;
  }
  return fields;
}

function listIn(cell: string, field: string): unknown {
  if (cell.startsWith("[") && cell.endsWith("]")) {
    try {
      return JSON.parse(cell);
    } catch {
      // Left as a text, it is refused with the field's own remedy.
      return cell;
    }
  }
  // Facts and leanings are sentences, which have semicolons and commas of their own.
  const areNames = field === "options" || field === "members";
  const separator = ["|", "\n", ...(areNames ? [";"] : [])].find((mark) => cell.includes(mark));
  const isWordList = areNames && /^\p{L}+(, ?\p{L}+)+$/u.test(cell.slice(0, 10_000));
  const items = separator ? cell.split(separator) : isWordList ? cell.split(",") : [cell];
  return items.map((item) => item.trim()).filter(Boolean);
}
