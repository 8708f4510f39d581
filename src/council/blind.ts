import { lines, listed } from "../core/prompt.js";
import type { Position } from "../core/record/council.js";
import { describeCitation } from "../stages/reading.js";

/** The part of a position that all lenses share. It has no author, model or lens's own analysis. */
export type BlindPosition = Pick<
  Position,
  "pick" | "summary" | "arguments" | "confidence" | "assumptions" | "wouldChangeMind" | "unknowns" | "citations"
>;

/** Copies the allowed fields into a new value: a type alone would not remove the others at run time. */
export function blind(position: Position, scrub: (text: string) => string): BlindPosition {
  return {
    pick: position.pick,
    summary: scrub(position.summary),
    arguments: position.arguments.map(scrub),
    confidence: position.confidence,
    assumptions: position.assumptions.map(scrub),
    wouldChangeMind: scrub(position.wouldChangeMind),
    unknowns: position.unknowns.map(scrub),
    citations: position.citations.map(({ source, quote, point, place }) => {
      // A checked quotation is the document's own wording, not the author's.
      const words = place === null ? { source: scrub(source), quote: scrub(quote) } : { source, quote };
      return { ...words, point: scrub(point), place };
    }),
  };
}

export function describePosition(position: BlindPosition): string {
  return lines(
    `Picks ${position.pick}, with confidence ${position.confidence}: ${position.summary}`,
    listed("Arguments", position.arguments),
    listed("Quotations", position.citations.map(describeCitation)),
    listed("Assumes", position.assumptions),
    `Would change its mind if: ${position.wouldChangeMind}`,
    listed("Does not know", position.unknowns),
  );
}
