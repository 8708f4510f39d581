import Papa from "papaparse";
import { localDate } from "../../core/dates.js";
import { type Decision, scoreOf, standingOutcome } from "../../core/journal.js";
import { plain } from "../text.js";

type Cell = string | number | null | undefined;

/** What a spreadsheet would run as a formula, or turn into a number or a date. */
const NOT_TEXT = /^\s*[=+\-@＝＋－＠]|^[\t\r]|^\d[\d\s.,:/%e+-]*$/i;

const text = (value: string | null | undefined): string => {
  const shown = plain(value ?? "");
  return NOT_TEXT.test(shown) ? `'${shown}` : shown;
};
const list = (items: readonly (string | undefined)[]): string => text(items.join("\n"));

const COLUMNS: Record<string, (row: Decision & { outcome: ReturnType<typeof standingOutcome> }) => Cell> = {
  id: ({ entry }) => text(entry.id),
  date: ({ entry }) => localDate(new Date(entry.startedAt)),
  source: ({ entry }) => (entry.trial ? `${entry.source} (trial model)` : entry.source),
  mode: ({ entry }) => entry.mode,
  kind: ({ entry }) => entry.kind,
  decision: ({ entry }) => text(entry.decision),
  options: ({ entry }) => list(entry.options.map(({ id, label }) => `${id}: ${label}`)),
  advised: ({ entry }) => text(entry.pick),
  recommendation: ({ entry }) => text(entry.recommendation),
  confidence: ({ entry }) => entry.confidence,
  confidence_level: ({ entry }) => entry.level,
  chance: ({ entry }) => entry.pooled[entry.pick ?? ""],
  forecasts: ({ entry }) =>
    list(
      entry.forecasters.map(({ name, pick, confidence, level, chances }) => {
        const rated = Object.entries(chances).map(([option, chance]) => `${option} ${chance}%`);
        return `${name}: ${[pick, `confidence ${confidence ?? level}`, ...rated].filter(Boolean).join(", ")}`;
      }),
    ),
  biases: ({ entry }) => list(entry.biases ?? []),
  assumptions: ({ entry }) => list(entry.assumptions),
  unknowns: ({ entry }) => list(entry.unknowns),
  breakers: ({ entry }) => list(entry.breakers.map(({ signal }) => signal)),
  dissent: ({ entry }) => list(entry.dissent.map(({ seat, words }) => (seat ? `${seat}: ${words}` : words))),
  success_test: ({ entry }) => text(entry.successTest),
  review_date: ({ entry }) => entry.reviewDate,
  chosen: ({ outcome }) => text(outcome?.chose?.option ?? outcome?.chose?.label),
  result: ({ outcome }) => outcome?.result,
  score: ({ outcome }) => scoreOf(outcome),
  note: ({ outcome }) => text(outcome?.note),
  failed_assumptions: ({ entry, outcome }) =>
    list(outcome?.assumptions.filter(({ held }) => !held).map(({ index }) => entry.assumptions[index]) ?? []),
  fired_breakers: ({ entry, outcome }) =>
    list(outcome?.breakers.filter(({ fired }) => fired).map(({ index }) => entry.breakers[index]?.signal) ?? []),
  revisits: ({ entry }) => text(entry.revisits),
  report: ({ entry }) => text(entry.files.report),
  transcript: ({ entry }) => text(entry.files.transcript),
  recorded_by: ({ outcome }) => text(outcome?.recordedBy),
};

/** One row for each decision, with its standing outcome. The byte-order mark tells Excel that it is UTF-8. */
export function renderCsv(decisions: readonly Decision[]): string {
  const rows = decisions.map((decision) => {
    const row = { ...decision, outcome: standingOutcome(decision.outcomes) };
    return Object.values(COLUMNS).map((cell) => cell(row));
  });
  // Quoted, so that a spreadsheet that splits at semicolons finds no formula in the middle of a text.
  const quotes = (cell: Cell): boolean => typeof cell === "string" && cell !== "";
  return `\ufeff${Papa.unparse([Object.keys(COLUMNS), ...rows], { quotes })}\r\n`;
}
