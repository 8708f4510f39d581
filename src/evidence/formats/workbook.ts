import { type CellObject, read, type WorkBook, type WorkSheet } from "@e965/xlsx";
import { InputError, messageOf } from "../../core/errors.js";
import { LIMITS } from "../limits.js";
import { type Extracted, TextBuilder } from "./extracted.js";
import { checkArchive, checkNotEncrypted, ENCRYPTED, isCompoundFile } from "./office.js";

function shown(cell: CellObject | undefined): string {
  if (!cell) return "";
  const isUncalculated = cell.f !== undefined && (cell.t === "z" || cell.v === undefined);
  const value = isUncalculated ? `[formula with no saved result: =${cell.f}]` : (cell.w ?? String(cell.v ?? ""));
  return [value, ...(cell.c ?? []).map((comment) => `[note: ${comment.t}]`)].join(" ");
}

/** The filled cells, by row and column. One stray cell in a far corner must not cost a whole grid. */
function rowsOf(sheet: WorkSheet): Map<number, Map<number, string>> {
  const rows = new Map<number, Map<number, string>>();
  (sheet["!data"] as CellObject[][] | undefined)?.forEach((cells, row) => {
    const filled = new Map<number, string>();
    cells.forEach((cell, column) => {
      const text = shown(cell);
      if (text.trim() !== "") filled.set(column, text);
    });
    if (filled.size > 0) rows.set(row, filled);
  });
  // A label merged down several rows belongs to each of them.
  for (const { s: first, e: last } of sheet["!merges"] ?? []) {
    const text = rows.get(first.r)?.get(first.c);
    if (text)
      for (let row = first.r + 1; row <= Math.min(last.r, first.r + 1000); row++) rows.get(row)?.set(first.c, text);
  }
  return rows;
}

function open(bytes: Buffer): WorkBook {
  try {
    // The default date format follows the reader's locale, so it is written in the one way that nobody misreads.
    return read(bytes, { dense: true, sheetStubs: true, cellHTML: false, dateNF: "yyyy-mm-dd" });
  } catch (error) {
    throw /password|encrypt/i.test(messageOf(error)) ? new InputError(ENCRYPTED) : error;
  }
}

/** Every sheet, with each cell as its format shows it. */
export async function readWorkbook(bytes: Buffer): Promise<Extracted> {
  checkNotEncrypted(bytes);
  if (!isCompoundFile(bytes)) await checkArchive(bytes, LIMITS.sheetTags);
  const workbook = open(bytes);
  const builder = new TextBuilder();
  workbook.SheetNames.forEach((name, index) => {
    const sheet = workbook.Sheets[name];
    if (!sheet) throw new Error(`the sheet "${name}" cannot be read`);
    const rows = rowsOf(sheet);
    if (rows.size === 0) return;
    const used = new Set<number>();
    for (const cells of rows.values()) for (const column of cells.keys()) used.add(column);
    const columns = [...used].sort((a, b) => a - b);

    const label = `sheet "${name}"`;
    builder.section(label);
    builder.line(`# Sheet: ${name}${workbook.Workbook?.Sheets?.[index]?.Hidden ? " (hidden)" : ""}`);
    for (const [row, cells] of rows)
      builder.row(
        columns.map((column) => cells.get(column) ?? ""),
        row + 1,
        label,
      );
    builder.line("");
  });
  return builder.build();
}
