import { z } from "zod";
import { lines, quoted } from "../../core/prompt.js";
import type { Request } from "../../core/run.js";
import { ANSWER_TOKENS, keyedBy, Percent, Text } from "../../stages/fields.js";
import { type Framing, type FramingInput, framingMaterial, framingSchema, framingTask } from "../../stages/framing.js";
import type { CommitteeInput } from "../input.js";
import { SYSTEM } from "../meeting.js";

export interface SelectInput extends FramingInput, Pick<CommitteeInput, "institution"> {
  /** Empty when there is room for everyone. Personas are left out, so that nobody is seated for their likely vote. */
  candidates: { id: string; name: string; role: string }[];
}

export interface Selection extends Framing {
  relevance?: Record<string, { reason: string; score: number }>;
}

const RELEVANCE =
  "relevance: there is not room for everyone, and code seats those with the highest scores. For each member's id give a reason, in at most 20 words, and a score from 0 to 100 for how far the question falls within their role or lands on the people they answer for. Avoid equal scores, and pay no heed to how anyone might vote.";

/** The only step that sees the user's own words. */
export function selectRequest(model: string, input: SelectInput): Request<Selection> {
  const { institution, candidates } = input;
  const choosing = candidates.length > 0;
  const relevance = keyedBy(
    candidates.map(({ id }) => id),
    z.object({ reason: Text, score: Percent }),
  );
  const roster = candidates.map(({ id, name, role }) => `${id}: ${name}. ${role}`);
  const task = lines(
    "You are the clerk. Frame this question for the members, who are called advisors below. Add no option and no opinion, and let nothing that you write betray the user's leaning. Write in the user's language.",
    framingTask(input),
    choosing && RELEVANCE,
  );
  return {
    model,
    system: SYSTEM,
    shared: [
      { text: quoted("the institution", lines(institution.name, institution.description)) },
      { text: choosing ? quoted("its members, by id", roster.join("\n")) : "" },
      { text: framingMaterial(input) },
    ],
    own: [{ text: task }],
    schema: choosing ? framingSchema(input).extend({ relevance }) : framingSchema(input),
    maxOutputTokens: ANSWER_TOKENS,
  };
}
