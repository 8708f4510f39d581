import { z } from "zod";
import { Institution } from "../../core/institution.js";
import { lines, quoted } from "../../core/prompt.js";
import type { Request } from "../../core/run.js";
import { ANSWER_TOKENS, GROUND_RULES, listOf, MOST_ITEMS, Text } from "../../stages/fields.js";

/** It has no field for a path or a model, so a draft cannot send anything anywhere. */
const Draft = z.object({
  name: Text,
  description: Text,
  members: listOf(z.object({ id: Text, name: Text, role: Text, persona: Text, aliases: listOf(Text) }), 1),
  speaker: Text,
  maxMembers: z.int().min(1).max(MOST_ITEMS),
});
export type Draft = z.infer<typeof Draft>;

const TASK = lines(
  "Your task is to draft this institution, for the user to edit. Keep every member and fact that they give, and add the seats that such a body usually has. Members are roles: invent no person, figure or history. Write in the user's language.",
  "name: the body's name.",
  "description: in at most 60 words, what it decides and whom it answers to.",
  "members: four to seven, unless the user says how many. Their interests should pull in different directions, as they do in life. Each has:",
  "  id: lower-case ASCII letters and hyphens, such as finance-director. It is hidden wherever it appears in a position, so avoid everyday words such as risk or product.",
  "  name: the title of the seat.",
  "  role: what they answer for, in one sentence.",
  "  persona: in 40 to 70 words, what they put first, what they look at before anything else, what they would give up to get it, and what kind of evidence changes their mind. Priorities, not mannerisms, and no view on any particular decision.",
  "  aliases: other titles and abbreviations for the seat, such as CFO. Often none.",
  "speaker: the id of the member who writes the outcome.",
  "maxMembers: how many sit on one question, usually five.",
);

export function draftRequest(model: string, description: string): Request<Draft> {
  return {
    model,
    system: `You describe committees, so that their meetings can be rehearsed.\n${GROUND_RULES}`,
    shared: [{ text: quoted("the user's description", description) }],
    own: [{ text: TASK }],
    schema: Draft,
    maxOutputTokens: ANSWER_TOKENS,
    check: (draft) =>
      Institution.safeParse(draft).error?.issues.map(({ path, message }) => `${path.join(".")}: ${message}`) ?? [],
  };
}
