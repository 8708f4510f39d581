// Apart from text.ts, because these two libraries take as long to load as Node takes to start.
import cliTruncate from "cli-truncate";
import stringWidth from "string-width";
import { oneLine } from "./text.js";

/** One line of at most `columns` terminal columns, ending in an ellipsis if anything was cut. */
export function shorten(text: string, columns: number): string {
  const line = oneLine(text);
  // Marks have no width, so the length needs a bound of its own.
  const bounded = line.length > columns * 3 ? `${line.slice(0, columns * 3).replace(/\p{Cs}$/u, "")}…` : line;
  const cut = cliTruncate(bounded, columns, { preferTruncationOnSpace: true });
  // The library keeps a wide character that straddles the limit.
  return stringWidth(cut) > columns ? cliTruncate(bounded, columns - 1) : cut;
}
