import type { RunRecord } from "../../core/record/index.js";
import { type Block, heading, list, paragraph } from "../markdown.js";
import { type Entry, layOut, type Screen } from "../screen.js";
import { shorten } from "../shorten.js";
import { voiceFor } from "../wording/index.js";
import { journalWordsFor } from "./wording.js";

interface Comparison {
  title: string;
  lead: string;
  earlier: string;
  now: string;
  rows: { label: string; before: string; after: string }[];
  assumptions: { title: string; items: string[] }[];
}

/** What a revisit moved, in the language of the decision. Null for any other run. */
export function comparisonOf(record: RunRecord): Comparison | null {
  if (!("moved" in record) || !record.moved) return null;
  const { since, before, samePick, chances, assumptions } = record.moved;
  const { brief, verdict, options } = record;
  const { words, percent, date } = voiceFor(brief.language);
  const say = journalWordsFor(brief.language);
  const shown = (chance: number | null): string => (chance === null ? "–" : percent(chance));
  const pick = samePick ? before.pick : (options.find(({ id }) => id === verdict.pick)?.label ?? verdict.pick);
  return {
    title: say.moved,
    lead: samePick ? say.same : say.changed,
    earlier: `${say.earlier} (${date(since)})`,
    now: say.now,
    rows: [
      { label: words.verdict.heading, before: before.pick, after: pick },
      { label: words.verdict.confidence, before: `${before.confidence}`, after: `${verdict.confidence.value}` },
      ...chances.map((row) => ({
        label: words.pair(say.chance, row.label),
        before: shown(row.before),
        after: shown(row.after),
      })),
    ],
    assumptions: (["failed", "dropped", "added", "kept"] as const)
      .map((key) => ({ title: say[key], items: assumptions[key] }))
      .filter(({ items }) => items.length > 0),
  };
}

function linesOf({ rows, assumptions }: Comparison, cut: (text: string) => string): string[] {
  return [
    ...rows.map(({ label, before, after }) => `${cut(label)} · ${cut(before)} → ${cut(after)}`),
    ...assumptions.flatMap(({ title, items }) => items.slice(0, 3).map((item) => `${title} · ${cut(item)}`)),
  ];
}

/** For the terminal, below the verdict. */
export function renderMoved(record: RunRecord, screen: Screen): string {
  const comparison = comparisonOf(record);
  if (!comparison) return "";
  const entries: Entry[] = [
    { label: comparison.title, text: comparison.lead, lines: 2, style: "bold" },
    ...linesOf(comparison, (text) => shorten(text, 160)).map((text) => ({ label: "", text, lines: 6 })),
  ];
  return layOut([entries], 999, screen);
}

/** For the summary that an agent relays. */
export function movedBlocks(record: RunRecord, cut: (text: string) => string): Block[] {
  const comparison = comparisonOf(record);
  if (!comparison) return [];
  return [heading(3, comparison.title), paragraph(comparison.lead), ...list(linesOf(comparison, cut))];
}
