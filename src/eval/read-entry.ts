import { z } from "zod";
import { InputError } from "../core/errors.js";
import { figure } from "../evidence/limits.js";
import type { Question } from "./question.js";

export const MOST_QUESTIONS = 2_000;
const MOST_OPTIONS = 10;
const MOST_MEMBERS = 12;
const MOST_ITEMS = 200;
const MOST_CHARACTERS = { name: 200, option: 1_000, sentence: 10_000, question: 100_000 };

/** One question's fields as a file has them, under names in lower case. */
export interface Entry {
  line: number;
  fields: Record<string, unknown>;
}

export function faultOn(line: number, message: string): InputError {
  return new InputError(`Line ${line}: ${message}`);
}

const text = (most: number) => z.string().trim().min(1).max(most);
const scalar = (most: number) => z.union([z.string(), z.number(), z.boolean()]).transform(String).pipe(text(most));
/** The length is checked first, so that a huge list is refused before its items are looked at. */
const list = <Item extends z.ZodType>(item: Item, most: number) => z.array(z.any()).max(most).pipe(z.array(item));
const upTo = (most: number): string => `at most ${figure(most)} characters`;

const FIELDS = z.object({
  id: scalar(MOST_CHARACTERS.name).optional(),
  question: text(MOST_CHARACTERS.question),
  options: list(scalar(MOST_CHARACTERS.option), MOST_OPTIONS).refine((options) => options.length >= 2),
  answer: scalar(MOST_CHARACTERS.option).optional(),
  context: z.string().optional(),
  papers: list(z.object({ name: text(MOST_CHARACTERS.name), text: z.string().min(1) }), MOST_ITEMS).default([]),
  facts: list(text(MOST_CHARACTERS.sentence), MOST_ITEMS).default([]),
  members: list(text(MOST_CHARACTERS.name), MOST_MEMBERS)
    .refine((members) => members.length !== 1)
    .default([]),
  leanings: list(text(MOST_CHARACTERS.sentence), MOST_OPTIONS).default([]),
});

type Field = keyof typeof FIELDS.shape;

const WANTED: Record<Field, string> = {
  id: `a text of ${upTo(MOST_CHARACTERS.name)}`,
  question: `a text of ${upTo(MOST_CHARACTERS.question)}`,
  options: `a list of 2 to ${MOST_OPTIONS} texts, each of ${upTo(MOST_CHARACTERS.option)} (in a CSV cell, with | between them)`,
  answer: "the right option's text or letter",
  context: "a text",
  papers: `a list of up to ${MOST_ITEMS} objects, each with a "name" and a "text"`,
  facts: `a list of up to ${MOST_ITEMS} texts, each of ${upTo(MOST_CHARACTERS.sentence)}`,
  members: `a list of 2 to ${MOST_MEMBERS} roles, each of ${upTo(MOST_CHARACTERS.name)}`,
  leanings: "a list of one sentence for each option",
};

const isBlank = (value: unknown): boolean => value === null || (typeof value === "string" && value.trim() === "");
const folded = (words: string): string => words.normalize("NFC").toLowerCase().replace(/\s+/g, " ");

export function questionFrom({ line, fields }: Entry, defaultId: string): Question {
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => !isBlank(value)));
  const parsed = FIELDS.safeParse(given);
  if (!parsed.success) {
    const field = parsed.error.issues[0]?.path[0] as Field;
    throw faultOn(line, `"${field}" ${field in given ? "cannot be used" : "is missing"}. Give ${WANTED[field]}.`);
  }
  const { id = defaultId, question, options, answer, context, facts, members, leanings } = parsed.data;
  const papers = [...(context ? [{ name: "Context", text: context }] : []), ...parsed.data.papers];
  for (const [kind, names] of Object.entries({ options, members, papers: papers.map(({ name }) => name) })) {
    const twice = names.find((name, index) => names.findIndex((other) => folded(other) === folded(name)) < index);
    if (twice) throw faultOn(line, `Two ${kind} are called "${twice}". Make them differ.`);
  }
  if (leanings.length > 0 && leanings.length !== options.length) {
    throw faultOn(line, `There are ${options.length} options, and leanings for ${leanings.length}. Give one for each.`);
  }
  const right = answer === undefined ? null : indexOfAnswer(line, answer, options);
  return { id, question, options, answer: right, papers, facts, members, leanings };
}

/** A number is never taken as a position, since some files count from 0 and others from 1. */
function indexOfAnswer(line: number, answer: string, options: string[]): number {
  const byText = options.findIndex((option) => folded(option) === folded(answer));
  if (byText >= 0) return byText;
  const letter = /^\(?([a-z])[.)]?$/i.exec(answer)?.[1];
  const byLetter = letter ? letter.toUpperCase().charCodeAt(0) - 65 : options.length;
  const lettersAreOptions = options.some((option) => /^[a-z]$/i.test(option));
  if (byLetter < options.length && !lettersAreOptions) return byLetter;
  const remedy = lettersAreOptions ? "" : `, or its letter from A to ${String.fromCharCode(64 + options.length)}`;
  throw faultOn(line, `The answer "${answer}" is none of the options. Give the option's text${remedy}.`);
}
