import type { Document } from "../../core/documents.js";
import { checkLength } from "../limits.js";

export interface Extracted extends Pick<Document, "text" | "sections"> {
  /** A part of the file that gave no text, which the user should hear of. */
  unread?: { part: string; reason: string };
}

/** Tables of every format are written alike: a row to a line, with this between the cells. */
export const CELL_SEPARATOR = " | ";

/** Builds a text line by line, noting where its sections start. */
export class TextBuilder {
  readonly #lines: string[] = [];
  readonly #sections: Document["sections"] = [];
  #length = 0;
  #nextRow = "";

  section(label: string): void {
    this.#sections.push({ start: this.#length, label });
    this.#nextRow = "";
  }

  line(text: string): void {
    this.#lines.push(text);
    this.#length += text.length + 1;
    checkLength(this.#length);
  }

  /** Empty rows are left out. A section starts after each gap, so that `placeOf` counts rows as the sheet does. */
  row(cells: string[], number: number, sheet = ""): void {
    const tidy = cells.map((cell) => cell.replace(/\s+/g, " ").trim());
    const filled = tidy.findLastIndex((cell) => cell !== "") + 1;
    if (filled === 0) return;
    const labelOf = (row: number) => `${sheet && `${sheet}, `}row ${row}`;
    if (this.#nextRow !== labelOf(number)) this.section(labelOf(number));
    this.line(tidy.slice(0, filled).join(CELL_SEPARATOR));
    this.#nextRow = labelOf(number + 1);
  }

  build(): Extracted {
    return { text: this.#lines.join("\n"), sections: this.#sections };
  }
}
