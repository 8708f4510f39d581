import { z } from "zod";
import { lines, paragraphs, quoted } from "../../core/prompt.js";
import type { PastDecision } from "../../core/record/council.js";
import type { Request } from "../../core/run.js";
import { ANSWER_TOKENS, listOf, oneOf, Text, TextOrEmpty } from "../../stages/fields.js";
import { type FramingInput, framingMaterial, framingSchema, framingTask } from "../../stages/framing.js";
import { SYSTEM } from "../matter.js";

export interface FrameInput extends FramingInput {
  candidates: PastDecision[];
  force: boolean;
}

export const candidateId = (index: number): string => `P${index + 1}`;

function schemaFor(input: FrameInput) {
  const { candidates, force } = input;
  const common = z.object({
    triage: z.enum(force ? ["decision"] : ["decision", "fact", "task", "trivial", "comfort"]),
    reply: TextOrEmpty,
    ...framingSchema(input).shape,
    questions: listOf(Text),
    searchWords: TextOrEmpty,
  });
  const related = listOf(oneOf(candidates.map((_, index) => candidateId(index))));
  const schema: z.ZodType<z.infer<typeof common> & { related?: string[] }> =
    candidates.length > 0 ? common.extend({ related }) : common;
  return schema;
}

export type Frame = z.infer<ReturnType<typeof schemaFor>>;

const TRIAGE = `triage: "decision" when there is a real choice with something at stake, however modest or vaguely put. Otherwise "fact" (it has one answer that can be looked up), "task" (something to write, fix or do), "trivial" (a choice that costs nothing to get wrong) or "comfort" (the person needs kindness, not analysis).
reply: empty for a decision. Otherwise two or three warm sentences in the user's language, with the direct answer where there is a short one. Then leave the other texts and lists empty.`;

export const SEARCH_WORDS = `searchWords: 15 to 25 words or short phrases in the user's language, in one string with commas between, by which a word search will find this decision when the user returns to the matter months later and puts it differently. The text's own words are searched already, so give others: for each main thing, action and person in it, the other names that people use, everyday and formal, and then the broader terms for the matter. Cover every option alike, and say nothing of the user's leaning. Leave out words that would fit any decision.`;

function taskFor(input: FrameInput): string {
  return lines(
    "Your task is to frame this for the advisors. Add no option and no opinion, and let nothing that you write betray the user's leaning. Write in the user's language.",
    input.force ? 'triage: "decision". The user has asked for a council whatever the question.\nreply: empty.' : TRIAGE,
    framingTask(input),
    "questions: empty, unless the text is too vague to advise on at all. Then at most three short questions for the user.",
    SEARCH_WORDS,
    input.candidates.length > 0 &&
      "related: the ids of past decisions about the same matter, whose advice or outcome this user would want the advisors to know. A shared word or a shared kind of choice is not enough. Usually none.",
  );
}

export function frameRequest(model: string, input: FrameInput): Request<Frame> {
  const past = input.candidates.map(({ date, decision }, index) => `${candidateId(index)} (${date}): ${decision}`);
  const material = paragraphs(
    framingMaterial(input),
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
