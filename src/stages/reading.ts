import { z } from "zod";
import type { Document, Passage } from "../core/documents.js";
import { estimateTokens } from "../core/model.js";
import { lines, paragraphs, quoted } from "../core/prompt.js";
import type { Citation, Evidence } from "../core/record/common.js";
import type { PromptPart, Run } from "../core/run.js";
import { sum } from "../core/tally.js";
import { findQuotation } from "../evidence/citations.js";
import { PassageIndex, placeOf } from "../evidence/passages.js";
import { listOf, Text } from "./fields.js";

/** What one seat gets to read of the documents. */
export interface Reading {
  part: PromptPart;
  /** Null when there are no documents. */
  given: Evidence["given"][number] | null;
}

/** Kept free of documents, for the brief, the task and the answer. */
const RESERVE_TOKENS = 20_000;
const RESERVE_SHARE = 0.65;

const indexes = new WeakMap<readonly Document[], PassageIndex>();

export function indexOf(documents: Document[]): PassageIndex {
  const index = indexes.get(documents) ?? new PassageIndex(documents);
  indexes.set(documents, index);
  return index;
}

export function excerpt(documents: Document[], { source, start, end }: Passage): { place: string; text: string } {
  const document = documents.find(({ name }) => name === source);
  return document
    ? { place: placeOf(document, start), text: document.text.slice(start, end) }
    : { place: "", text: "" };
}

export function inFull(documents: readonly Document[]): PromptPart {
  return { text: paragraphs("The documents, in full:", ...documents.map(({ name, text }) => quoted(name, text))) };
}

/** For a step that weighs what others have read. It is the first thing to go from a full window. */
export function forChecking(part: PromptPart): PromptPart {
  return { ...part, optional: { name: "the documents", need: 0 } };
}

/** Every document whole if they fit the model's window, and otherwise the passages that the queries find. */
export async function readingFor(
  run: Run,
  { step, model, documents, queries }: { step: string; model: string; documents: Document[]; queries: string[] },
): Promise<Reading> {
  if (documents.length === 0) return { part: { text: "" }, given: null };
  const { contextTokens } = await run.abilitiesOf(model);
  const passages = await run.remember(`passages/${step}`, () => {
    const room = Math.floor(contextTokens - Math.min(RESERVE_TOKENS, contextTokens * RESERVE_SHARE));
    const size = sum(documents.map(({ name, text }) => estimateTokens(quoted(name, "")) + estimateTokens(text)));
    return size <= room ? "whole" : indexOf(documents).choose(queries, room);
  });
  if (passages === "whole") return { part: inFull(documents), given: { reader: step, whole: true, parts: [] } };
  const excerpts = passages.map((passage) => ({ ...passage, ...excerpt(documents, passage) }));
  const parts = [...new Set(passages.map(({ source }) => source))].map((source) => {
    const own = excerpts.filter((one) => one.source === source);
    return { source, characters: sum(own.map(({ text }) => text.length)), places: own.map(({ place }) => place) };
  });
  const text = paragraphs(
    "The documents are too long to show whole. These passages were found by search, so what is not here may still be in them:",
    ...excerpts.map(({ source, place, text }) => quoted(`${source}, ${place}`, text)),
  );
  return { part: { text }, given: { reader: step, whole: false, parts } };
}

export const Quotations = listOf(z.object({ source: Text, quote: Text, point: Text }));
export type Quotations = z.infer<typeof Quotations>;

export const QUOTATIONS_TASK =
  "citations: up to five passages of the documents that your position rests on. For each give the source (the document's name), " +
  "the quote (a whole sentence or row, copied exactly and in its own language; it may run over line breaks) and the point that it proves. " +
  "Code looks up every quote, and marks one that is not there as not found. Look for what the papers say and the user did not: " +
  "a date, a condition, a figure that another paper overtakes.";

export function checkQuotations(documents: Document[], quotations: Quotations): Citation[] {
  return quotations.map(({ source, quote, point }) => ({
    quote,
    point,
    ...(findQuotation(documents, source, quote) ?? { source, place: null }),
  }));
}

export function describeCitation({ source, quote, point, place }: Citation): string {
  return place === null
    ? lines(`NOT FOUND in the documents, so this is no evidence: "${quote}"`, `  Offered to show: ${point}`)
    : lines(`Checked, in ${source} at ${place}: "${quote}"`, `  Offered to show: ${point}`);
}
