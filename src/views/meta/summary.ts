import type { Meta } from "../../core/meta.js";
import { code, heading, list, markdown, paragraph } from "../markdown.js";
import { correctionsIn, outline } from "./outline.js";
import { basisOf, findingsOf, inFull, LEGEND, shortfallsOf, TITLE } from "./wording.js";

const MOST_ROWS = 8;

/** The findings and the main figures as short Markdown, for an assistant to pass on. */
export function renderMetaSummary(meta: Meta): string {
  const charts = outline(meta).flatMap(({ charts }) => charts.filter(({ detail }) => !detail));
  return markdown([
    heading(2, TITLE),
    paragraph(basisOf(meta)),
    ...shortfallsOf(meta).map(({ text, command }) => paragraph(text, " ", code(command))),
    ...list(findingsOf(meta)),
    ...charts.flatMap(({ title, note, format, rows }) => [
      heading(3, title),
      paragraph(note),
      ...list(rows.slice(0, MOST_ROWS).map(({ label, estimate }) => `${label}: ${inFull(estimate, format)}`)),
    ]),
    ...(charts.length > 0 ? [paragraph(correctionsIn(meta)), paragraph(LEGEND)] : []),
  ]);
}
