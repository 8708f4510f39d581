import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { shorten } from "./shorten.js";

export interface Screen {
  width: number;
  colour: boolean;
}

const CODES = { bold: [1, 22], dim: [2, 22], red: [31, 39], green: [32, 39], yellow: [33, 39], cyan: [36, 39] };
export type Style = keyof typeof CODES;

/** The caller has decided on colour; `util.styleText` would decide again, differently on each Node version. */
export function paint(text: string, style: Style | undefined, { colour }: Pick<Screen, "colour">): string {
  if (!colour || !style || !text) return text;
  const [on, off] = CODES[style];
  return `\u001b[${on}m${text}\u001b[${off}m`;
}

export function pad(text: string, columns: number): string {
  return text + " ".repeat(Math.max(0, columns - stringWidth(text)));
}

/** After a space, or inside Chinese or Japanese text, but never so that closing punctuation starts a line. */
const BREAKS =
  /(?<= )|(?<=[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}，：；！？])(?<!\p{Ps})(?![\p{Pe}\p{Po}\p{M}ー ])/u;

/** At most `most` lines of `columns`, the last with an ellipsis if the text goes on. */
function wrap(text: string, columns: number, most: number): string[] {
  const pieces = shorten(text, columns * (most + 1))
    .split(BREAKS)
    .flatMap((piece) =>
      stringWidth(piece) > columns ? wrapAnsi(piece, columns, { hard: true, trim: false }).split("\n") : piece,
    );
  const filled: string[] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const piece of pieces) {
    const fits = used + stringWidth(piece.trimEnd()) <= columns;
    filled.push(fits ? filled.pop() + piece : piece);
    used = (fits ? used : 0) + stringWidth(piece);
  }
  const lines = filled.map((line) => line.trim());
  if (lines.length <= most) return lines;
  return [...lines.slice(0, most - 1), shorten(`${lines[most - 1]}…`, columns)];
}

export interface Entry {
  /** Stands in the margin. Without one, the text takes the whole width. */
  label?: string;
  text: string;
  /** The most lines that it may take when there is room. */
  lines: number;
  /** The lines that it gets even when there is none. One, unless given. */
  least?: number;
  style?: Style;
  /** A path or a command, which must stay whole to be copied. */
  verbatim?: boolean;
}

/** Lays out groups of entries with a blank line between them, sharing `height` lines among the entries. */
export function layOut(groups: readonly (readonly Entry[])[], height: number, screen: Screen): string {
  const shown = groups.filter((group) => group.length > 0);
  const entries = shown.flat();
  const widest = Math.max(0, ...entries.map((entry) => stringWidth(entry.label ?? "")));
  const margin = Math.min(widest + 2, Math.floor(screen.width / 3));
  const columnsOf = (entry: Entry): number => screen.width - (entry.label === undefined ? 0 : margin);
  const linesOf = (entry: Entry, most: number): string[] =>
    entry.verbatim ? [entry.text] : wrap(entry.text, columnsOf(entry), most);

  const allowed = new Map(entries.map((entry) => [entry, linesOf(entry, entry.least ?? 1).length]));
  let spare = height - (shown.length - 1) - [...allowed.values()].reduce((sum, lines) => sum + lines, 0);
  const wanted = new Map(entries.map((entry) => [entry, linesOf(entry, entry.lines).length]));
  for (let lines = 1; spare > 0 && lines < height; lines++) {
    for (const entry of entries) {
      if (spare > 0 && allowed.get(entry) === lines && lines < (wanted.get(entry) ?? 0)) {
        allowed.set(entry, lines + 1);
        spare--;
      }
    }
  }

  const draw = (entry: Entry): string[] =>
    linesOf(entry, allowed.get(entry) ?? 1).map((line, index) => {
      const text = paint(line, entry.style, screen);
      if (entry.label === undefined) return text;
      const label = index === 0 ? shorten(entry.label, margin - 2) : "";
      return paint(pad(label, margin), label ? "dim" : undefined, screen) + text;
    });
  return `${shown.map((group) => group.flatMap(draw).join("\n")).join("\n\n")}\n`;
}
