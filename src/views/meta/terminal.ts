import type { Meta } from "../../core/meta.js";
import { type Entry, layOut, type Screen, type Style } from "../screen.js";
import { allPlain } from "../text.js";
import { type Chart, isThin, outline } from "./outline.js";
import { basisOf, certainty, findingsOf, LEGEND, percent, shortfallsOf, TITLE } from "./wording.js";

const LONGEST_LABEL = 32;

const line = (text: string, style?: Style): Entry => ({ text, style, lines: 12, least: 12 });

function entriesFor({ title, note, format, rows }: Chart): Entry[] {
  const figures = rows.flatMap((row): Entry[] => {
    const figure = `${format(row.estimate.value)} (${certainty(row.estimate, format)})`;
    const entry = line(figure, isThin(row) ? "dim" : undefined);
    // A label in the margin would be cut.
    if (row.label.length > LONGEST_LABEL) return [line(row.label), { ...entry, label: "" }];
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
  const topics = outline(meta);
  const groups = [
    [line(TITLE, "bold"), line(basisOf(meta))],
    shortfallsOf(meta).map((text) => line(text, "yellow")),
    ...findingsOf(meta).map((text) => [line(text, "cyan")]),
    ...topics.flatMap(({ id, charts, remarks = [] }) => [
      ...[...charts.filter(({ detail }) => !detail), ...(id === "forecasts" ? reliability(meta) : [])].map(entriesFor),
      remarks.map((text) => line(text)),
    ]),
    topics.length > 0 ? [line(LEGEND, "dim")] : [],
  ];
  return layOut(groups, 0, { width: Math.max(40, width), colour });
}
