import { randomInt } from "node:crypto";
import { InputError } from "../core/errors.js";
import type { Mode } from "../core/record/council.js";
import type { Reading } from "../evidence/read.js";
import type { Upload } from "../evidence/uploads.js";
import type { Workspace } from "./workspace.js";

export const MOST_QUESTION_CHARACTERS = 100_000;
export const MOST_OPTIONS = 10;
export const MOST_OPTION_CHARACTERS = 1_000;

export function checkQuestion(text: string): string {
  if (typeof text !== "string" || text.trim() === "") {
    throw new InputError('There is no decision. Give one, as in: council "Should we build or buy our billing system?"');
  }
  if (text.length > MOST_QUESTION_CHARACTERS) {
    throw new InputError(
      "The decision is longer than 100,000 characters. State it briefly, and pass the rest with --context.",
    );
  }
  return text.replace(/\r\n?/g, "\n").trim().toWellFormed();
}

/** The word counts only after the last sentence has ended, so "Should we go deep?" keeps its last word. */
export function splitMode(text: string): { question: string; mode: Mode | undefined } {
  const word = /(quick|standard|deep)\.?$/i.exec(text);
  const before = text.slice(0, word?.index);
  const question = before.trimEnd();
  const ended =
    /[\p{Sentence_Terminal}…]["'”’»)]?$/u.test(question.slice(-4)) || /\n *\n/.test(before.slice(question.length));
  // "config.standard" is one word, though CJK needs no space after its full stop.
  const apart = question !== before || /[^\x20-\x7e]$/.test(question);
  return word && ended && apart
    ? { question, mode: word[1]?.toLowerCase() as Mode }
    : { question: text, mode: undefined };
}

export function checkOptions(given: readonly string[]): string[] {
  const options = given.map((option) => option.trim().toWellFormed());
  if (options.length > MOST_OPTIONS)
    throw new InputError(`A council weighs at most ${MOST_OPTIONS} listed options. Keep the serious ones.`);
  if (options.some((option) => option === "" || option.length > MOST_OPTION_CHARACTERS)) {
    throw new InputError("Each option needs between 1 and 1,000 characters. Put its detail in the decision.");
  }
  const repeated = options.find((option, index) => options.indexOf(option) < index);
  if (repeated) throw new InputError(`The option "${repeated}" is listed twice. Remove one.`);
  return options;
}

export function checkSeed(seed: number = randomInt(2 ** 31)): number {
  if (Number.isSafeInteger(seed)) return seed;
  throw new InputError("The seed must be a whole number, such as 7.");
}

/** Reads the documents, and tells the user what was left out. */
export async function readContext(
  { cwd, signal, emit }: Workspace,
  paths: string[] = [],
  uploads: readonly Upload[] = [],
): Promise<Reading> {
  if (paths.length + uploads.length === 0) return { documents: [], skipped: [] };
  if (paths.length > 0 && uploads.length > 0) throw new InputError("Give documents by path or as uploads, not both.");
  const reading = await (paths.length > 0
    ? (await import("../evidence/read.js")).readDocuments(paths, { cwd, signal })
    : (await import("../evidence/uploads.js")).readUploads(uploads, signal));
  const shown = reading.skipped.slice(0, 10);
  for (const { name, reason } of shown) emit({ type: "notice", message: `Left out ${name}: ${reason}` });
  const more = reading.skipped.length - shown.length;
  if (more > 0) emit({ type: "notice", message: `Left out ${more} more. --dry-run and the report list them.` });
  return reading;
}
