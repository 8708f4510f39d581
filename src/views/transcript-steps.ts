import type { LogEntry } from "../core/log.js";
import { type Block, code, heading, labelled, list, paragraph, prose, strong, table } from "./markdown.js";
import { humanise } from "./text.js";

/** Any protocol's steps as Markdown. Nothing here knows what a stage is. */

/** Adds to a string in an answer what a reader needs, such as the name behind an id. */
export type Gloss = (text: string) => string;

export function entriesByStep(log: readonly LogEntry[]): Map<string, LogEntry[]> {
  const steps = new Map<string, LogEntry[]>();
  for (const entry of log) {
    if (!("step" in entry)) continue;
    const entries = steps.get(entry.step) ?? [];
    entries.push(entry);
    steps.set(entry.step, entries);
  }
  return steps;
}

export interface StepView {
  step: string;
  title: string;
  entries: readonly LogEntry[];
  /** Stands before the answer. */
  preface?: Block[];
  gloss?: Gloss;
}

/** What went wrong on the way, then the accepted answer. Raw replies may hold reasoning and are never shown. */
export function stepBlocks({ step, title, entries, preface = [], gloss = (text) => text }: StepView): Block[] {
  const answer = entries.findLast((entry) => entry.type === "answered");
  const model = entries.findLast((entry) => "model" in entry)?.model;
  const dropped = entries.some((entry) => entry.type === "dropped");
  const noAnswer = dropped ? [] : [paragraph("No answer is on record.")];
  return [
    heading(3, title),
    paragraph(code(step), ...(model ? [" · ", code(model)] : [])),
    ...entries.flatMap((entry) => incident(entry, answer?.attempt)),
    ...preface,
    ...(answer ? answerBlocks(answer.value, gloss) : noAnswer),
  ];
}

function incident(entry: LogEntry, accepted: number | undefined): Block[] {
  switch (entry.type) {
    case "failed":
      return [labelled(`Attempt ${entry.attempt} failed (${entry.kind})`, entry.message)];
    case "waiting":
      return [labelled(`Waited ${Math.ceil(entry.milliseconds / 1000)} s`, entry.reason)];
    case "faulted":
      return [labelled(`Attempt ${entry.attempt} was not accepted`, entry.problems.join(" "))];
    case "reopened":
      return [labelled("Reopened", "the run could not go on without this step.")];
    case "dropped":
      return [labelled(`Dropped out (${entry.cause})`, entry.reason)];
    case "answered":
      return entry.attempt > 1 ? [paragraph(strong(`Attempt ${entry.attempt} was accepted.`))] : [];
    case "replied":
      return entry.attempt === accepted && entry.omitted.length > 0
        ? [labelled("Left out to fit the model’s window", entry.omitted.join(", "))]
        : [];
    default:
      return [];
  }
}

/** Each time that the run stopped and had to be resumed. */
export function stopBlocks(log: readonly LogEntry[]): Block[] {
  const stops = log.filter((entry) => entry.type === "stopped");
  const items = stops.map(({ at, cause, message }) => [labelled(`${at} (${cause})`, message)]);
  return items.length ? [heading(2, "Interruptions"), ...list(items)] : [];
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isScalar(value: unknown): boolean {
  return value === null || typeof value !== "object";
}

function scalar(value: unknown, gloss: Gloss): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "string") return value.trim() ? gloss(value) : "none";
  return typeof value === "number" ? String(value) : "none";
}

function answerBlocks(value: unknown, gloss: Gloss): Block[] {
  if (isObject(value)) return Object.entries(value).flatMap(([name, item]) => fieldBlocks(name, item, gloss));
  return valueBlocks(value, gloss);
}

function fieldBlocks(name: string, value: unknown, gloss: Gloss): Block[] {
  const label = humanise(name);
  const empty = Array.isArray(value) && value.length === 0;
  const text = empty || isScalar(value) ? scalar(value, gloss) : figuresIn(value);
  if (text !== null && !text.includes("\n")) return [labelled(label, text)];
  return [paragraph(strong(`${label}:`)), ...valueBlocks(value, gloss)];
}

/** An object of nothing but numbers, in one line. */
function figuresIn(value: unknown): string | null {
  if (!isObject(value) || !Object.values(value).every((item) => typeof item === "number")) return null;
  return Object.entries(value)
    .map(([name, figure]) => `${humanise(name)} ${figure}`)
    .join(" · ");
}

function valueBlocks(value: unknown, gloss: Gloss): Block[] {
  if (isObject(value)) return list(Object.entries(value).map(([name, item]) => fieldBlocks(name, item, gloss)));
  if (!Array.isArray(value)) return prose(scalar(value, gloss));
  if (fitsTable(value)) {
    const names = [...new Set(value.flatMap(Object.keys))];
    return [
      table(
        names.map(humanise),
        value.map((row) => names.map((name) => scalar(row[name], gloss))),
      ),
    ];
  }
  return list(
    value.map((item) => answerBlocks(item, gloss)),
    { ordered: true },
  );
}

/** Rows of short cells. Sentences read better as a list. */
function fitsTable(rows: unknown[]): rows is Record<string, unknown>[] {
  const isShort = (cell: unknown): boolean => isScalar(cell) && String(cell).length <= 60;
  return rows.length > 0 && rows.every((row) => isObject(row) && Object.values(row).every(isShort));
}
