import { z } from "zod";
import type { Document } from "../core/documents.js";
import { lines, listed } from "../core/prompt.js";
import type { TabledFact } from "../core/record/committee.js";
import type { Research } from "../core/record/common.js";
import type { PromptPart, Run } from "../core/run.js";
import { findQuotation } from "../evidence/citations.js";
import { optionsPart } from "../stages/brief.js";
import { Text, TextOrEmpty } from "../stages/fields.js";
import { type Reading, readingFor } from "../stages/reading.js";
import { enquire } from "../stages/research.js";
import { type Attendee, agendaParts, type Meeting, personaPart, SYSTEM } from "./meeting.js";

/** What one member has read, and the facts that they bring from it to the table. */

export interface Papers {
  documents: Document[];
  /** Parts that are the same for every member who has no private papers. */
  shared: PromptPart[];
  own: PromptPart[];
  given: Reading["given"];
  research: Research | null;
}

export async function readPapers(run: Run, step: string, meeting: Meeting, member: Attendee): Promise<Papers> {
  const { agenda } = meeting;
  const { id: seat, model } = member;
  const documents = [...member.documents, ...meeting.documents];
  const enquiry = meeting.research
    ? await enquire(run, {
        ...{ seat, model, documents, system: SYSTEM },
        matter: [...agendaParts(agenda), optionsPart(agenda.options)],
        enquirer: personaPart(member).text,
      })
    : null;
  const queries = [
    ...(enquiry?.research.queries ?? []),
    agenda.brief.decision,
    agenda.brief.situation,
    ...agenda.options.map(({ label, description }) => `${label} ${description}`),
    member.role,
    member.persona,
  ];
  const { part, given } = await readingFor(run, { step, model, documents, queries });
  const isCommon = given?.whole && member.documents.length === 0;
  const privateNames = member.privateDocuments.map((name) => JSON.stringify(name));
  return {
    documents,
    shared: isCommon ? [part] : [],
    own: [
      ...(isCommon ? [] : [part]),
      { text: listed("Of the documents, only you have seen", privateNames) },
      ...(enquiry?.parts ?? []),
    ],
    given,
    research: enquiry?.research ?? null,
  };
}

/** The prompt asks for fewer. A fact that is left off the table is lost to the vote, so the room is generous. */
const MOST_FACTS = 16;

export const Facts = z.array(z.object({ fact: Text, source: TextOrEmpty, quote: TextOrEmpty })).max(MOST_FACTS);
export type Facts = z.infer<typeof Facts>;

export const FACTS_TASK =
  "facts: what you put on the table because the others may not have it, from your documents or your research: up to twelve facts. Committees go wrong when each member keeps what only they know. So table whatever could bear on the decision, even if it tells against you, and even if you cannot see how: it may be half of something whose other half a colleague holds. Leave out opinions, and what the situation or a document that everyone has already says. Each has the fact, in a sentence that stands by itself; the source (a document's name, or empty); and the quote (a whole sentence or row of that document, copied exactly, or empty). Code looks up every quote. With nothing to add, the list is empty.";

export function checkFacts(documents: Document[], facts: Facts): TabledFact[] {
  return facts.map(({ fact, source, quote }) => ({
    fact,
    citation: quote === "" ? null : { quote, ...(findQuotation(documents, source, quote) ?? { source, place: null }) },
  }));
}

/** It leaves the source out, because a file's name tells whose file it is. */
export function describeFact({ fact, citation }: TabledFact): string {
  if (!citation) return `${fact} (on the member's word)`;
  return citation.place === null
    ? `${fact} (its quotation was NOT FOUND in the documents)`
    : lines(fact, `  Checked against the document: "${citation.quote}"`);
}
