import { InputError } from "../core/errors.js";

/** The text of one record, or of a list of them, and the line where it starts. */
export interface Piece {
  line: number;
  text: string;
}

const MOST_CHARACTERS = 250_000_000;

function checked(text: string): string {
  if (text.length > MOST_CHARACTERS) throw new InputError("An entry has over 250 million characters. Remove it.");
  return text;
}

async function* linesOf(chunks: AsyncIterable<string>): AsyncIterable<string> {
  let [open, afterReturn] = ["", false];
  for await (const chunk of chunks) {
    // A CRLF may be split between two chunks.
    const [first = "", ...others] = chunk.slice(afterReturn && chunk.startsWith("\n") ? 1 : 0).split(/\r\n?|\n/);
    afterReturn = chunk.endsWith("\r");
    const lines = [checked(open + first), ...others];
    open = lines.pop() ?? "";
    yield* lines;
  }
  yield open;
}

/**
 * Each line, but a pretty-printed object as one piece: from a lone `{` to the next brace that is indented no further.
 * A JSON parser would stop at the first damage. This way it costs one record.
 */
export async function* piecesOf(chunks: AsyncIterable<string>): AsyncIterable<Piece> {
  let line = 0;
  let open: (Piece & { indent: number }) | null = null;
  for await (const text of linesOf(chunks)) {
    line++;
    const indent = text.search(/\S/);
    if (open) {
      const brace = indent <= open.indent ? text[indent] : undefined;
      if (brace !== "{") open.text = checked(`${open.text}\n${text}`);
      if (brace !== "{" && brace !== "}") continue;
      yield open;
      open = null;
      if (brace === "}") continue;
    }
    if (text.trim() === "{") open = { line, text, indent };
    else yield { line, text };
  }
  if (open) yield open;
}
