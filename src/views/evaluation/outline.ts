import type { Estimate, ReliabilityBin } from "../../core/meta.js";
import type { Mistake } from "../../eval/figures/arms.js";
import type { Difference } from "../../eval/figures/intervals.js";
import type { Differences, Score } from "../../eval/figures/scores.js";
import { change, type Format, percent, score } from "../meta/wording.js";

/** What an evaluation and a file of forecasts are both put as, and what the terminal and the page both draw. */
export interface Outline {
  eyebrow: string;
  title: string;
  basis: string;
  warnings: string[];
  findings: string[];
  /** What the figures cannot show. */
  limits: string[];
  topics: Topic[];
}

export interface Topic {
  id: string;
  title: string;
  blocks: Block[];
}

export interface Interval {
  label: string;
  estimate: Estimate;
  /** For a difference: what it comes to, such as "better" or "no difference". */
  reading?: string;
  lead?: boolean;
}

export interface Point {
  label: string;
  tokens: number;
  accuracy: Estimate;
}

export interface Diagram {
  label: string;
  error: number;
  bins: ReliabilityBin[];
}

export type Block = { title: string; note: string } & (
  | { kind: "intervals"; format: Format; rows: Interval[]; most?: number; folded?: boolean }
  | { kind: "table"; columns: string[]; rows: string[][] }
  | { kind: "scatter"; rows: Point[] }
  | { kind: "reliability"; rows: Diagram[] }
  | { kind: "mistakes"; rows: { label: string; mistakes: Mistake[] }[] }
);

/** Where there is no figure. */
export const NONE = "–";

export const decimal: Format = (value) =>
  value
    .toFixed(2)
    .replace(/^-(?=0\.00)/, "")
    .replace("-", "−");
export const whole: Format = (value) => Math.round(value).toLocaleString("en");
const signed = (size: string, value: number): string => (/[1-9]/.test(size) ? `${value < 0 ? "−" : "+"}${size}` : size);
export const points: Format = (value) => signed(Math.abs(value * 100).toFixed(1), value);
export const wholeChange: Format = (value) => signed(whole(Math.abs(value)), value);

export const spanOf = ({ low, high }: Estimate, format: Format): string => `${format(low)} to ${format(high)}`;

export function withSpan(estimate: Estimate | null | undefined, format: Format, unit = ""): string {
  return estimate ? `${format(estimate.value)}${unit} (${spanOf(estimate, format)})` : NONE;
}

/** The words for a difference above zero and below it. */
type Words = readonly [higher: string, lower: string];

export function readingOf({ direction }: Difference, [higher, lower]: Words): string {
  return direction === "no difference" ? direction : direction === "higher" ? higher : lower;
}

export function differenceRow(label: string, estimate: Difference | null | undefined, words: Words): Interval[] {
  if (!estimate) return [];
  return [{ label, estimate, reading: readingOf(estimate, words), lead: estimate.direction !== "no difference" }];
}

export interface Scored {
  label: string;
  score: Score;
}

export function scoreTable(title: string, note: string, scored: readonly Scored[]): Block {
  const rows = scored.map(({ label, score: { accuracy, brier, logLoss, calibration } }) => [
    label,
    whole(accuracy.n),
    percent(accuracy.value),
    withSpan(brier, score),
    withSpan(logLoss, score),
    calibration ? score(calibration.error) : NONE,
  ]);
  return { kind: "table", title, note, columns: ["", "n", "Right", "Brier", "Log loss", "Calibration error"], rows };
}

export const SCORES_NOTE =
  "Lower is better for the last three. On two options, an even guess has a Brier score of 0.25 and a log loss of 0.693.";

export function reliabilityBlock(note: string, scored: readonly Scored[]): Block {
  const rows = scored.flatMap(({ label, score: { calibration } }) => (calibration ? { label, ...calibration } : []));
  return { kind: "reliability", title: "Reliability", note, rows };
}

export function differenceBlocks(compared: readonly (Differences & { label: string })[]): Block[] {
  const block = (figure: keyof Differences, title: string, format: Format): Block => ({
    kind: "intervals",
    title,
    note: `The first less the second, on the same questions. ${figure === "accuracy" ? "Above" : "Below"} zero is better.`,
    format,
    rows: compared.flatMap((one) =>
      differenceRow(one.label, one[figure], figure === "accuracy" ? ["better", "worse"] : ["worse", "better"]),
    ),
    folded: figure === "logLoss",
  });
  return [
    block("accuracy", "Difference in accuracy, in points", points),
    block("brier", "Difference in Brier score", change),
    block("logLoss", "Difference in log loss", change),
  ];
}

/** Such as "no difference in accuracy, +2.5 points (−8.0 to +13.0); better Brier score, −0.040 (…)". */
export function comparedInWords({ accuracy, brier, logLoss }: Differences): string | null {
  const clause = (difference: Difference, name: string, words: Words, figure: string): string =>
    `${readingOf(difference, words)}${difference.direction === "no difference" ? " in" : ""} ${name}, ${figure}`;
  const clauses = [
    accuracy && clause(accuracy, "accuracy", ["better", "worse"], withSpan(accuracy, points, " points")),
    brier && clause(brier, "Brier score", ["worse", "better"], withSpan(brier, change)),
    logLoss &&
      logLoss.direction !== "no difference" &&
      clause(logLoss, "log loss", ["worse", "better"], withSpan(logLoss, change)),
  ];
  return clauses.filter(Boolean).join("; ") || null;
}

export const INTERVALS =
  "Intervals are at 95%. A difference whose interval holds zero is called no difference: one as large as either end is still possible. Where there is truly none, up to one comparison in twenty shows one by luck.";

/** Without the blocks and topics that have nothing in them. */
export function filled(topics: readonly Topic[]): Topic[] {
  return topics
    .map((topic) => ({ ...topic, blocks: topic.blocks.filter(({ rows }) => rows.length > 0) }))
    .filter(({ blocks }) => blocks.length > 0);
}
