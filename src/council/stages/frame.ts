import { z } from "zod";
import { lines, paragraphs, quoted } from "../../core/prompt.js";
import { Kind, Level, type PastDecision, Reversibility } from "../../core/record/council.js";
import type { Request } from "../../core/run.js";
import { ANSWER_TOKENS, listOf, MOST_ITEMS, oneOf, Text, TextOrEmpty } from "../../stages/fields.js";
import { SYSTEM } from "../matter.js";

export interface FrameInput {
  sentences: string[];
  /** Options that the user gave apart from the text. They are numbered after the sentences. */
  options: string[];
  documentNames: string[];
  candidates: PastDecision[];
  today: string;
  force: boolean;
}

const MOST_DOCUMENTS_NAMED = 30;
const REVIEW_DAYS = ["7", "14", "30", "60", "90", "180", "270", "365", "545", "730"];

function schemaFor({ sentences, options, candidates, force }: FrameInput) {
  const related = listOf(oneOf(candidates.map((_, index) => `P${index + 1}`)));
  const common = z.object({
    triage: z.enum(force ? ["decision"] : ["decision", "fact", "task", "trivial", "comfort"]),
    reply: TextOrEmpty,
    language: TextOrEmpty,
    leaning: listOf(
      z.object({
        sentence: z
          .int()
          .min(1)
          .max(sentences.length + options.length),
        words: Text,
        instead: TextOrEmpty,
      }),
    ),
    decision: TextOrEmpty,
    options: listOf(z.object({ label: Text, description: TextOrEmpty })),
    leansTo: z.int().min(0).max(MOST_ITEMS),
    stakes: Level,
    reversibility: Reversibility,
    kind: Kind,
    successTest: TextOrEmpty,
    reviewInDays: oneOf(REVIEW_DAYS),
    gaps: listOf(Text),
    questions: listOf(Text),
  });
  const schema: z.ZodType<z.infer<typeof common> & { related?: string[] }> =
    candidates.length > 0 ? common.extend({ related }) : common;
  return schema;
}

export type Frame = z.infer<ReturnType<typeof schemaFor>>;

const TRIAGE = `triage: "decision" when there is a real choice with something at stake, however modest or vaguely put. Otherwise "fact" (it has one answer that can be looked up), "task" (something to write, fix or do), "trivial" (a choice that costs nothing to get wrong) or "comfort" (the person needs kindness, not analysis).
reply: empty for a decision. Otherwise two or three warm sentences in the user's language, with the direct answer where there is a short one. Then leave the other texts and lists empty.`;

const LEANING = `leaning: the advisors must not learn which answer the user hopes for, because models drift towards it. Mark every place where the user says or hints which option they prefer, expect or want to hear, wherever it stands. Give the sentence's number, the exact words to cut from that sentence (the whole of it, if it is all opinion) and, in "instead", what should stand in their place: usually nothing, or a neutral wording of any fact that was bound up in them. What is left must read naturally and give no hint. Facts, constraints, other people's views and what the user values ("I would miss the travel") are not leanings and stay. Where the user is on one side of a disagreement, keep the disagreement and hide who is on which side. Most texts have no leaning: then the list is empty.`;

function taskFor({ options, candidates, force }: FrameInput): string {
  return lines(
    "Your task is to frame this for the advisors. Add no option and no opinion, and let nothing that you write betray the user's leaning. Write in the user's language.",
    force ? 'triage: "decision". The user has asked for a council whatever the question.\nreply: empty.' : TRIAGE,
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
    "questions: empty, unless the text is too vague to advise on at all. Then at most three short questions for the user.",
    candidates.length > 0 &&
      "related: the ids of past decisions about the same matter, whose advice or outcome this user would want the advisors to know. A shared word or a shared kind of choice is not enough. Usually none.",
  );
}

export function frameRequest(model: string, input: FrameInput): Request<Frame> {
  const { sentences, options, documentNames, candidates, today } = input;
  const numbered = (texts: string[], first: number): string =>
    texts.map((text, index) => `[${first + index}] ${text.trim()}`).join("\n");
  const past = candidates.map(({ date, decision }, index) => `P${index + 1} (${date}): ${decision}`);
  const material = paragraphs(
    `Today is ${today}.`,
    quoted("the user's text, in numbered sentences", numbered(sentences, 1)),
    options.length > 0 && quoted("options that the user listed", numbered(options, sentences.length + 1)),
    documentNames.length > 0 &&
      quoted("documents that the advisors will read", documentNames.slice(0, MOST_DOCUMENTS_NAMED).join("\n")),
    past.length > 0 && quoted("past decisions found by a word search", past.join("\n")),
  );
  return {
    model,
    system: SYSTEM,
    shared: [{ text: material }],
    own: [{ text: taskFor(input) }],
    schema: schemaFor(input),
    maxOutputTokens: ANSWER_TOKENS,
    check: (frame) => (frame.triage !== "decision" && frame.reply === "" ? ["reply: answer the user."] : []),
  };
}
