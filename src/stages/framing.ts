import { z } from "zod";
import { addDays } from "../core/dates.js";
import type { Document } from "../core/documents.js";
import { sentencesOf, withhold, without } from "../core/leaning.js";
import { lines, paragraphs, quoted } from "../core/prompt.js";
import type { Leaning, Option } from "../core/record/common.js";
import { type Brief, Kind, Level, Reversibility } from "../core/record/council.js";
import { letterFor } from "../core/tally.js";
import { listOf, MOST_ITEMS, oneOf, Text, TextOrEmpty } from "./fields.js";

/** Turns the user's words into a neutral brief. Each protocol adds its own fields to the same call. */

export interface FramingInput {
  question: string;
  /** Options that the user gave apart from the text. They are numbered after the sentences. */
  options: string[];
  documentNames: string[];
  today: string;
}

const MOST_DOCUMENTS_NAMED = 30;
const REVIEW_DAYS = ["7", "14", "30", "60", "90", "180", "270", "365", "545", "730"];

export function framingSchema({ question, options }: FramingInput) {
  const last = sentencesOf(question).length + options.length;
  return z.object({
    language: TextOrEmpty,
    leaning: listOf(z.object({ sentence: z.int().min(1).max(last), words: Text, instead: TextOrEmpty })),
    decision: TextOrEmpty,
    options: listOf(z.object({ label: Text, description: TextOrEmpty })),
    leansTo: z.int().min(0).max(MOST_ITEMS),
    stakes: Level,
    reversibility: Reversibility,
    kind: Kind,
    successTest: TextOrEmpty,
    reviewInDays: oneOf(REVIEW_DAYS),
    gaps: listOf(Text),
  });
}

export type Framing = z.infer<ReturnType<typeof framingSchema>>;

export function framingMaterial({ question, options, documentNames, today }: FramingInput): string {
  const sentences = sentencesOf(question);
  const numbered = (texts: string[], first: number): string =>
    texts.map((text, index) => `[${first + index}] ${text.trim()}`).join("\n");
  return paragraphs(
    `Today is ${today}.`,
    quoted("the user's text, in numbered sentences", numbered(sentences, 1)),
    options.length > 0 && quoted("options that the user listed", numbered(options, sentences.length + 1)),
    documentNames.length > 0 &&
      quoted("documents that the advisors will read", documentNames.slice(0, MOST_DOCUMENTS_NAMED).join("\n")),
  );
}

const LEANING = `leaning: the advisors must not learn which answer the user hopes for, because models drift towards it. Mark every place where the user says or hints which option they prefer, expect or want to hear, wherever it stands. Give the sentence's number, the exact words to cut from that sentence (the whole of it, if it is all opinion) and, in "instead", what should stand in their place: usually nothing, or a neutral wording of any fact that was bound up in them. What is left must read naturally and give no hint. Facts, constraints, other people's views and what the user values ("I would miss the travel") are not leanings and stay. Where the user is on one side of a disagreement, keep the disagreement and hide who is on which side. Most texts have no leaning: then the list is empty.`;

export function framingTask({ options }: FramingInput): string {
  return lines(
    'language: the BCP 47 tag of the language that the user writes in, such as "en".',
    LEANING,
    "decision: the choice as one neutral question.",
    options.length > 1
      ? "options: empty, since the user has listed them."
      : `options: those that the user names, in their order${options.length === 1 ? ", except the one already listed" : ""}, each with a label of a few words and a description of one sentence from their facts. A yes-or-no question has two. If they name none, none.`,
    `leansTo: the number, from 1, of the option that the user favours${options.length > 0 ? ", counting the listed ones first" : ""}, or 0.`,
    'stakes: "low" (a little time or money), "medium" (months of work, or money that would be missed) or "high" (a livelihood, a company, health or family).',
    'reversibility: "easy", "costly", or "irreversible" when the main option cannot be undone at any bearable price.',
    "kind: the nearest.",
    "successTest: one sentence by which the user could tell on the review day whether the choice worked out. It must be fair to every option, listed or not, so state the result they want and not the route, in no more than two conditions.",
    "reviewInDays: how long until that can be judged.",
    "gaps: up to four facts that the choice turns on and that neither the text nor a document is likely to give.",
  );
}

export interface Framed {
  brief: Brief;
  options: Option[];
  leaning: Omit<Leaning, "councilAgreed"> | null;
}

/** The brief and the options, with every word of the leaning taken out. */
export function applyFraming(input: Omit<FramingInput, "documentNames">, framing: Framing): Framed {
  const told = sentencesOf(input.question);
  const { sentences, withheld: marked } = withhold([...told, ...input.options], framing.leaning);
  // An option that is nothing but marked words is still an option, so those words are not withheld.
  const whole = input.options.filter((_, index) => !sentences[told.length + index]?.trim());
  const withheld = marked.filter((words) => !whole.some((option) => option.includes(words)));
  const clean = (text: string): string => without(text, withheld).trim();
  const situation = sentences.slice(0, told.length).join("").trim();

  const listed = input.options.map((text, index) => ({
    label: sentences[told.length + index]?.trim() || text,
    description: "",
  }));
  const found = listed.length > 1 ? [] : framing.options;
  const options: Option[] = [
    ...listed,
    ...found.map(({ label, description }) => ({ label: clean(label) || label, description: clean(description) })),
  ].map((option, index) => ({ id: letterFor(index), ...option, proposedBy: [] }));
  return {
    brief: {
      decision: clean(framing.decision) || situation,
      situation,
      language: languageTag(framing.language),
      stakes: framing.stakes,
      reversibility: framing.reversibility,
      kind: framing.kind,
      successTest: clean(framing.successTest),
      reviewDate: addDays(input.today, Number(framing.reviewInDays)),
      gaps: framing.gaps.map(clean).filter(Boolean),
    },
    options,
    leaning: withheld.length > 0 ? { withheld, option: options[framing.leansTo - 1]?.id ?? null } : null,
  };
}

/** Users often keep their question among the papers. Spaces take the words' place, so that pages and lines hold. */
export function blankOut(document: Document, withheld: string[]): Document {
  return { ...document, text: without(document.text, withheld, (words) => words.replace(/[^\n]/g, " ")) };
}

function languageTag(tag: string): string {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(tag)[0] ?? (/^[a-z]{2,3}$/.test(tag) ? tag : "en");
  } catch {
    return "en";
  }
}
