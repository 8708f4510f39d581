import type { Document } from "../core/documents.js";
import type { Span } from "../core/quotation.js";

/** The unit of search. The chunks of a document follow each other and cover all of it. */
export interface Chunk extends Span {
  document: Document;
  /** The chunk that holds the header of this one's table, as an index into the same list. */
  header: number | undefined;
}

/** In bytes, so that a chunk costs about the same number of tokens in any script. */
const CHUNK_BYTES = 800;
const LONGEST_HEADER = 2_000;
/** Title rows may stand above a sheet's header. */
const HEADER_WITHIN_ROWS = 8;
/** Where to cut, best first: a paragraph, a line, a sentence, a word. */
const BREAKS = [["\n\n"], ["\n"], [". ", "。", "? ", "! ", "؟ ", "। "], [" ", "、", "，", ","]];

interface Table extends Span {
  headerEnd: number;
}

/** The header runs to the first line that fills more than half of the columns. */
function tableOf(text: string, { start, end }: Span): Table {
  const lines = text.slice(start, Math.min(end, start + LONGEST_HEADER)).split("\n", HEADER_WITHIN_ROWS);
  const widths = lines.map((line) => line.split(/[|\t]/).filter((cell) => cell.trim() !== "").length);
  const header = widths.findIndex((width) => width > Math.max(...widths) / 2);
  const length = lines.slice(0, header + 1).join("\n").length + 1;
  return { start, end, headerEnd: Math.min(end, start + length) };
}

/** Sheets and CSV files are tables from end to end. Elsewhere a table is a run of lines with cell separators. */
function tableSpans({ name, text, sections }: Document): Span[] {
  if (/\.[ct]sv$/i.test(name)) return [{ start: 0, end: text.length }];
  const sheets = sections.filter(({ label }) => /^sheet ".*"$/.test(label));
  if (sheets.length > 0) return sheets.map(({ start }, i) => ({ start, end: sheets[i + 1]?.start ?? text.length }));
  const runs: Span[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf("\n", start) + 1 || text.length;
    if (!/^\||\S ?\t| \| /.test(text.slice(start, end))) continue;
    const last = runs.at(-1);
    if (last?.end === start) last.end = end;
    else runs.push({ start, end });
  }
  return runs;
}

function nextCut(text: string, start: number, limit: number): number {
  const sample = text.slice(start, Math.min(limit, start + CHUNK_BYTES));
  const reach = Math.floor((CHUNK_BYTES * sample.length) / Buffer.byteLength(sample));
  if (start + reach >= limit) return limit;
  const window = sample.slice(0, reach);
  for (const marks of BREAKS) {
    const cut = Math.max(...marks.map((mark) => window.lastIndexOf(mark) + mark.length));
    if (cut > reach / 4) return start + cut;
  }
  const splitsPair = (text.codePointAt(start + reach - 1) ?? 0) > 0xffff;
  return start + reach - (splitsPair ? 1 : 0);
}

/** Cuts documents into chunks. The header of a long table is a chunk of its own, to be given with any of its rows. */
export function chunksOf(documents: readonly Document[]): Chunk[] {
  const chunks: Chunk[] = [];
  for (const document of documents) {
    const { text } = document;
    let at = 0;
    const cutUpTo = (limit: number, header?: number): void => {
      while (at < limit) {
        const end = nextCut(text, at, limit);
        chunks.push({ document, start: at, end, header });
        at = end;
      }
    };
    for (const span of tableSpans(document)) {
      if (span.end - span.start <= CHUNK_BYTES / 8) continue;
      cutUpTo(span.start);
      const { headerEnd, end } = tableOf(text, span);
      const header = chunks.push({ document, start: at, end: headerEnd, header: undefined }) - 1;
      at = headerEnd;
      cutUpTo(end, header);
    }
    cutUpTo(text.length);
  }
  return chunks;
}
