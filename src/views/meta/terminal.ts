import stringWidth from "string-width";
import type { Meta } from "../../core/meta.js";
import { type Entry, layOut, type Screen, type Style } from "../screen.js";
import { allPlain } from "../text.js";
import { type Chart, isThin, outline } from "./outline.js";
import { basisOf, certainty, findingsOf, LEGEND, percent, shortfallsOf, TITLE } from "./wording.js";

const line = (text: string, style?: Style): Entry => ({ text, style, lines: 12, least: 12 });

function entriesFor({ title, note, format, rows }: Chart, width: number): Entry[] {
  const figures = rows.flatMap((row): Entry[] => {
    const figure = `${format(row.estimate.value)} (${certainty(row.estimate, format)})`;
    const entry = line(figure, isThin(row) ? "dim" : undefined);
    // A label in the margin would be cut.
    if (stringWidth(row.label) > Math.floor(width / 3) - 2) return [line(row.label), { ...entry, label: "" }];
    return [{ ...entry, label: row.label }];
  });
  return [line(title, "bold"), line(note, "dim"), ...figures];
}

function reliability({ pooled }: Meta): Chart[] {
  const rows = (pooled?.reliability ?? []).flatMap(({ forecast, result }) =>
    result && forecast !== null ? { label: `Said about ${percent(forecast)}`, estimate: result } : [],
  );
  const note = "How often the option taken succeeded, by the chance that it was given.";
  return rows.length > 0 ? [{ title: "Reliability of the pooled forecast", note, format: percent, rows }] : [];
}

export function renderMeta(stored: Meta, { width, colour }: Screen): string {
  const meta = allPlain(stored);
  const screen = { width: Math.max(40, width), colour };
  const topics = outline(meta);
  const groups = [
    [line(TITLE, "bold"), line(basisOf(meta))],
    ...topics.flatMap(({ id, charts, remarks = [] }) => [
      ...[...charts.filter(({ detail }) => !detail), ...(id === "forecasts" ? reliability(meta) : [])].map((chart) =>
        entriesFor(chart, screen.width),
      ),
      remarks.map((text) => line(text)),
    ]),
    topics.length > 0 ? [line(LEGEND, "dim")] : [],
    // Last, so that they stay on the screen.
    ...findingsOf(meta).map((text, index) => [...(index ? [] : [line("Findings", "bold")]), line(text, "cyan")]),
    ...shortfallsOf(meta).map(({ text, command }) => [
      line(text, "yellow"),
      { ...line(`  ${command}`), verbatim: true },
    ]),
  ];
  return layOut(groups, 0, screen);
}
