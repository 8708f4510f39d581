import stringWidth from "string-width";
import type { Figures } from "../../eval/figures/index.js";
import type { ForecastFigures } from "../../eval/forecasts/figures.js";
import { type Entry, layOut, pad, paint, type Screen, type Style } from "../screen.js";
import { allPlain, oneLine } from "../text.js";
import { evaluationOutline } from "./arms-outline.js";
import { forecastOutline } from "./forecasts-outline.js";
import { type Block, NONE, type Outline, spanOf } from "./outline.js";

const MOST_MISTAKES = 12;

const line = (text: string, style?: Style): Entry => ({ text, style, lines: 40, least: 40 });

/** In columns where they fit, and otherwise as a sentence a row. */
function tableEntries(columns: readonly string[], body: readonly string[][], screen: Screen): Entry[] {
  const rows = [...(columns.length > 0 ? [columns] : []), ...body].map((cells) => cells.map(oneLine));
  const widths = (rows[0] ?? []).map((_, at) => Math.max(...rows.map((cells) => stringWidth(cells[at] ?? ""))));
  const aligned = (cell: string, at: number): string =>
    at === 0 ? pad(cell, widths[at] ?? 0) : pad("", (widths[at] ?? 0) - stringWidth(cell)) + cell;
  const lines = rows.map((cells) => cells.map(aligned).join("  ").trimEnd());
  if (lines.every((text) => stringWidth(text) <= screen.width)) {
    return lines.map((text, at) => ({
      ...line(paint(text, at === 0 && columns.length > 0 ? "dim" : undefined, screen)),
      verbatim: true,
    }));
  }
  return body.map(([label, ...cells]) => {
    const named = cells.flatMap((cell, at) => (cell === NONE ? [] : `${columns[at + 1] ?? ""} ${cell}`.trim()));
    return line(`${label}: ${named.filter(Boolean).join(" · ")}`);
  });
}

/** Drawings are left to the page. */
function bodyOf(block: Block, screen: Screen): Entry[] {
  if (block.kind === "table") return tableEntries(block.columns, block.rows, screen);
  if (block.kind === "intervals") {
    const rows = block.rows.map(({ label, estimate, reading = "" }) => [
      label,
      block.format(estimate.value),
      spanOf(estimate, block.format),
      `n = ${estimate.n}`,
      reading,
    ]);
    return tableEntries([], rows, screen);
  }
  if (block.kind !== "mistakes") return [];
  const lists = block.rows.map(({ label, mistakes }) => {
    const ids = mistakes.slice(0, MOST_MISTAKES).map(({ id }) => id);
    const rest = mistakes.length - ids.length;
    return line(`${label}: ${ids.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`);
  });
  return [...lists, line("The page and --json give the reasoning for each.", "dim")];
}

function outlineText({ eyebrow, title, basis, topics, limits, findings, warnings }: Outline, given: Screen): string {
  const screen = { ...given, width: Math.max(40, given.width) };
  const blocks = topics.flatMap((topic) =>
    topic.blocks.map((block) => {
      const body = bodyOf(block, screen);
      const heading = topic.id.startsWith("round-") ? `${topic.title}: ${block.title}` : block.title;
      return body.length > 0 ? [line(heading, "bold"), line(block.note, "dim"), ...body] : [];
    }),
  );
  const groups = [
    [line(eyebrow, "dim"), line(title, "bold"), line(basis)],
    ...blocks,
    // Last, so that they stay on the screen.
    findings.length > 0 ? [line("Findings", "bold"), ...findings.map((text) => line(`- ${text}`, "cyan"))] : [],
    limits.map((text) => line(text, "dim")),
    warnings.map((text) => line(text, "yellow")),
  ];
  return layOut(groups, 0, screen);
}

export function evaluationText(figures: Figures, screen: Screen): string {
  return outlineText(evaluationOutline(allPlain(figures)), screen);
}

export function forecastText(figures: ForecastFigures, screen: Screen): string {
  return outlineText(forecastOutline(allPlain(figures)), screen);
}
