import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { InputError } from "../core/errors.js";
import { figure, MEGABYTE, megabytes } from "../evidence/limits.js";
import { decodeText } from "../evidence/text.js";
import { asInputError } from "../evidence/unreadable.js";
import type { Question } from "./question.js";
import { csvEntries } from "./read-csv.js";
import { type Entry, faultOn, MOST_QUESTIONS, questionFrom } from "./read-entry.js";

const MOST_BYTES = 50 * MEGABYTE;

/** Reads JSON Lines or CSV, whatever the file is called. Only the fields of a `Question` are kept. */
export async function readQuestions(path: string): Promise<Question[]> {
  try {
    const bytes = await buffer(createReadStream(path, { end: MOST_BYTES }));
    if (bytes.length > MOST_BYTES) throw new InputError(`It is larger than ${megabytes(MOST_BYTES)}. Split it.`);
    const text = decodeText(bytes).replace(/\r\n?/g, "\n");
    if (/^\s*\[\s*\{/.test(text)) {
      throw new InputError("It is one JSON list. Write one question a line, as \"jq -c '.[]'\" does.");
    }
    return questionsFrom(/^\s*\{/.test(text) ? jsonEntries(text) : csvEntries(text));
  } catch (error) {
    throw asInputError(path, error);
  }
}

function* jsonEntries(text: string): Generator<Entry> {
  let line = 0;
  for (const [source] of text.matchAll(/[^\n]*\n?/g)) {
    line++;
    if (source.trim() !== "") yield { line, fields: objectOn(line, source) };
  }
}

function objectOn(line: number, source: string): Entry["fields"] {
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch {
    throw faultOn(line, "This is not JSON. Write each question as one whole object on one line.");
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw faultOn(line, 'This is not an object. Write {"question": "…", "options": ["…", "…"]}.');
  }
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name.trim().toLowerCase(), field]));
}

function questionsFrom(entries: Iterable<Entry>): Question[] {
  const questions: Question[] = [];
  const lineOfId = new Map<string, number>();
  for (const entry of entries) {
    if (questions.length === MOST_QUESTIONS) {
      throw new InputError(`It holds more than ${figure(MOST_QUESTIONS)} questions. Split it.`);
    }
    const question = questionFrom(entry, `q${questions.length + 1}`);
    const earlier = lineOfId.get(question.id);
    if (earlier !== undefined) {
      throw faultOn(entry.line, `Line ${earlier} has the id "${question.id}" too. Give each question its own id.`);
    }
    lineOfId.set(question.id, entry.line);
    questions.push(question);
  }
  if (questions.length > 0) return questions;
  throw new InputError('It holds no questions. Add some, or write a set with "council eval make".');
}
