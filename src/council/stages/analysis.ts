import { z } from "zod";
import type { Lens } from "../../core/lens.js";
import type { Feasibility, Section } from "../../core/record/council.js";
import { keyedBy, listOf, Percent, Text } from "../../stages/fields.js";

/** The part of an advisor's answer that its lens defines. */

type Row = Record<string, string>;
export type Analysis = Record<string, string | string[] | Row[]>;

/** Providers take only plain ASCII keys, whatever script the titles are in. */
function keysFor(titles: readonly string[]): string[] {
  const keys = titles.map((title) => (title.toLowerCase().match(/[a-z0-9]+/g) ?? []).join("_").slice(0, 40));
  return keys.map((key, index) => (/^[a-z]/.test(key) && keys.indexOf(key) === index ? key : `part${index + 1}`));
}

function keyedSections(lens: Lens): (Lens["sections"][number] & { key: string })[] {
  const keys = keysFor(lens.sections.map(({ title }) => title));
  return lens.sections.map((section, index) => ({ ...section, key: keys[index] ?? "" }));
}

export function analysisSchema(lens: Lens): z.ZodType<Analysis> {
  const fields = keyedSections(lens).map(({ key, list, columns }) => {
    if (columns.length > 0) return [key, listOf(keyedBy(keysFor(columns), Text), 1)];
    return [key, list ? listOf(Text, 1) : Text];
  });
  return z.object(Object.fromEntries(fields)) as z.ZodType<Analysis>;
}

export function analysisTask(lens: Lens): string {
  const asks = keyedSections(lens).map(({ key, title, ask, columns }) => {
    const cells = columns.length > 0 ? ` (each with: ${columns.join("; ")})` : "";
    return `  ${key} (${title}): ${ask}${cells}.`;
  });
  return ["analysis: do this first, and let your pick follow from it.", ...asks].join("\n");
}

export function sectionsOf(lens: Lens, analysis: Analysis): Section[] {
  return keyedSections(lens).map(({ key, title, list, columns }) => {
    const cells = keysFor(columns);
    const rows = [analysis[key] ?? []]
      .flat()
      .map((row) => (typeof row === "string" ? [row] : cells.map((cell) => row[cell] ?? "")));
    return { title, shape: columns.length > 0 ? "table" : list ? "list" : "text", columns, rows };
  });
}

const OneToTen = z.int().min(1).max(10);
const Ratings = z.object({ reach: OneToTen, impact: OneToTen, confidence: Percent, effort: OneToTen });
const MissingFacts = listOf(z.object({ fact: Text, decisive: z.boolean() }));

export interface FeasibilityAnswer {
  ratings: Record<string, z.infer<typeof Ratings>>;
  missingFacts: z.infer<typeof MissingFacts>;
}

export function feasibilitySchema(optionKeys: readonly string[]): z.ZodType<FeasibilityAnswer> {
  return z.object({ ratings: keyedBy(optionKeys, Ratings), missingFacts: MissingFacts });
}

export const FEASIBILITY_TASK = `feasibility:
  ratings: for each option id, reach (how much of the problem it touches), impact and effort, each from 1 to 10, and your confidence in those three from 0 to 100. Code works out the score.
  missingFacts: up to three facts that you lack. Mark one decisive only if there is at least a one-in-four chance that its answer changes your pick.`;

export function scoreFeasibility(
  ratings: FeasibilityAnswer["ratings"],
  missingFacts: Feasibility["missingFacts"],
): Feasibility {
  const scores = Object.entries(ratings).map(([option, rating]) => ({
    option,
    ...rating,
    score: Math.round((rating.reach * rating.impact * rating.confidence) / rating.effort) / 100,
  }));
  return { scores: scores.sort((a, b) => b.score - a.score), missingFacts };
}
