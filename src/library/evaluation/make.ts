import { writeFile } from "node:fs/promises";
import { InputError, messageOf } from "../../core/errors.js";
import { Dice, range } from "../../eval/make/dice.js";
import { makeDossier } from "../../eval/make/dossier/dossier.js";
import type { Made } from "../../eval/make/made.js";
import { makeSplitFacts } from "../../eval/make/split/split-facts.js";
import { MOST_QUESTIONS } from "../../eval/read-entry.js";

const MAKERS = { dossiers: makeDossier, "split-facts": makeSplitFacts };

export type QuestionKind = keyof typeof MAKERS;

export interface MakeOptions {
  /** 40 by default. */
  count?: number;
  /** 1 by default. The same seed gives the same questions, and a larger count only adds to them. */
  seed?: number;
  /** From 1 to 5, and 3 by default. */
  difficulty?: number;
}

export interface MadeQuestion extends Made {
  id: string;
}

/** Questions that no model has seen, with answers that code computes. No model is called. */
export function makeQuestions(kind: QuestionKind, options: MakeOptions = {}): MadeQuestion[] {
  const { count = 40, seed = 1, difficulty = 3 } = options;
  if (!Object.hasOwn(MAKERS, kind)) {
    throw new InputError(`"${kind}" is not a kind of question. Give ${Object.keys(MAKERS).join(" or ")}.`);
  }
  checkWhole("count", count, MOST_QUESTIONS);
  checkWhole("difficulty", difficulty, 5);
  if (!Number.isSafeInteger(seed)) throw new InputError(`The seed cannot be ${seed}. Give a whole number.`);
  return range(count).map((index) => {
    const id = `${kind}-d${difficulty}-s${seed}-${index + 1}`;
    return { id, ...MAKERS[kind](new Dice(id), difficulty) };
  });
}

function checkWhole(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  throw new InputError(`The ${name} cannot be ${value}. Give a whole number from 1 to ${most}.`);
}

export function asJsonLines(questions: readonly MadeQuestion[]): string {
  return questions.map((question) => `${JSON.stringify(question)}\n`).join("");
}

/** A file that exists is left as it is, since results may rest on it. */
export async function writeQuestions(path: string, questions: readonly MadeQuestion[]): Promise<void> {
  if (/\.csv$/i.test(path)) throw new InputError("Made questions are JSON Lines. Name a file that ends in .jsonl.");
  try {
    await writeFile(path, asJsonLines(questions), { flag: "wx" });
  } catch (error) {
    const exists = (error as NodeJS.ErrnoException).code === "EEXIST";
    throw new InputError(
      exists
        ? `${path} exists already. Remove it, or name another file with --out.`
        : `${path} cannot be written: ${messageOf(error)}. Name another file with --out.`,
      { cause: error },
    );
  }
}
