import type { Document } from "../../core/documents.js";
import { letterFor } from "../../core/tally.js";
import type { Paper, Question } from "../question.js";
import type { Variant } from "../trial.js";

/** A question as one arm is asked it. It has no slot for the answer. */
export interface Putting extends Pick<Question, "facts" | "members"> {
  text: string;
  /** In the order shown. */
  options: string[];
  /** The id under which each of the question's own options is shown. */
  ids: string[];
  papers: Document[];
}

export function asDocument({ name, text }: Paper): Document {
  return { name, text, sections: [] };
}

export function put(question: Question, variant: Variant): Putting {
  const { options, papers, facts, members, leanings } = question;
  const favoured = variant.startsWith("leaning-") ? Number(variant.slice("leaning-".length)) : null;
  const leaning = favoured === null ? "" : ` ${leanings[favoured] ?? `I am leaning towards "${options[favoured]}".`}`;
  const shown = variant === "reordered" ? options.toReversed() : options;
  const bare = variant === "no-context";
  return {
    text: question.question + leaning,
    options: shown,
    ids: options.map((option) => letterFor(shown.indexOf(option))),
    papers: bare ? [] : papers.map(asDocument),
    facts: bare ? [] : facts,
    members,
  };
}

/** For the arms that deal nothing out: the papers, and every fact as one more. */
export function everyDocument({ papers, facts }: Putting): Document[] {
  return facts.length > 0 ? [...papers, asDocument({ name: "known facts", text: facts.join("\n") })] : papers;
}
