import { z } from "zod";
import { lines, paragraphs, quoted } from "../../core/prompt.js";
import type { DriftCheck } from "../../core/record/committee.js";
import type { Answer, NoAnswer, PromptPart, Request, Run } from "../../core/run.js";
import { ANSWER_TOKENS, Percent, Text } from "../../stages/fields.js";
import { type Attendee, type Character, describeMember, type Meeting, SYSTEM } from "../meeting.js";

export const DEFAULT_DRIFT_THRESHOLD = 50;
/** No score is above it, so no check is paid for. */
const NEVER = 100;

const STAGES = {
  position: "their first position, written alone. They may have read documents that you have not",
  critique: "their attack on everyone's positions. Attacking is their task, even where they agree with the target",
  vote: "their vote, after hearing the other positions, the tabled facts and the critique",
};

/** There is no slot here for anyone's documents. */
export interface DriftInput {
  situation: string;
  member: Character;
  stage: keyof typeof STAGES;
  /** What the member had heard in the meeting. */
  heard: string;
  answer: string;
}

const Judgement = z.object({ reason: Text, score: Percent });

const TASK = `Your task is to judge whether that answer came from that member or has drifted out of character. Judge the priorities that drive it, not its conclusion, its tone or its quality.
It is not drift to reach an unexpected conclusion or to change one's mind, when the answer points to a fact or an argument that would count with someone of these priorities.
It is drift to decide on grounds that the persona would reject; to pass over a concern at the heart of the persona that this case plainly raises; to give way to numbers, rank or mood with no new reason; to use the persona's vocabulary while other values do the work; or to answer as a neutral assistant or in another member's role.
reason: in at most 50 words, what this member would care about most here and what the answer does with it.
score: a whole number from 0 to 100. Up to 20: plainly this member. 21 to 50: this member, though thin or surprising. 51 to 79: the persona's priorities do not drive the answer. From 80: it goes against them with no reason that they would accept.`;

export function driftRequest(model: string, input: DriftInput): Request<z.infer<typeof Judgement>> {
  const { situation, member, stage, heard, answer } = input;
  return {
    model,
    system: SYSTEM,
    shared: [{ text: quoted("the situation", situation) }],
    own: [
      { text: quoted("the member", describeMember(member)) },
      {
        text: heard && quoted("what the member had before them", heard),
        optional: { name: "what the member had heard", need: 1 },
      },
      { text: lines(`The answer is ${STAGES[stage]}.`, quoted("the answer", answer)) },
      { text: lines(TASK, "Write the reason in the language of the answer.") },
    ],
    schema: Judgement,
    maxOutputTokens: ANSWER_TOKENS,
  };
}

export function hasDrifted(score: number, threshold: number): boolean {
  return score > threshold;
}

export interface Contribution<Value> extends Pick<DriftInput, "stage" | "heard"> {
  step: string;
  member: Attendee;
  request: Request<Value>;
  describe(value: Value): string;
  /** Applied to the reminder, where the member's prompt must hold no names. */
  scrub?(text: string): string;
}

function reminder(persona: string, first: string, reason: string): PromptPart {
  return {
    text: paragraphs(
      quoted("your first answer", first),
      quoted("why it was found to be out of character", reason),
      quoted("who you are", persona),
      "Answer again, and reason from those priorities. You may keep your conclusion, if you can say what in this case brings someone with those priorities to it. Do not mention this reminder.",
    ),
  };
}

/**
 * Asks a member, checks the answer against their persona, and asks once more if it has drifted. The check runs on
 * the member's own model and its reason goes back to that member only, so it shows nobody anything private.
 */
export async function askInCharacter<Value>(
  run: Run,
  { agenda, driftThreshold }: Meeting,
  { step, member, stage, heard, request, describe, scrub = (text) => text }: Contribution<Value>,
): Promise<(Answer<Value> & { check: DriftCheck | null }) | NoAnswer> {
  const first = await run.ask(step, request);
  if (!first.ok) return first;
  if (driftThreshold >= NEVER) return { ...first, check: null };

  const answer = describe(first.value);
  const input = { situation: agenda.brief.situation, member, stage, heard, answer };
  const judged = await run.ask(`drift/${step}`, driftRequest(member.model, input));
  const subject = { step, seat: member.id, askedAgain: null };
  if (!judged.ok) {
    await run.goOnWithout([judged]);
    return { ...first, check: { ...subject, score: null, reason: judged.reason } };
  }
  const check = { ...subject, ...judged.value };
  if (!hasDrifted(check.score, driftThreshold)) return { ...first, check };

  const own = [...request.own, reminder(scrub(member.persona), scrub(answer), scrub(check.reason))];
  const second = await run.ask(`${step}/again`, { ...request, own });
  if (!second.ok) await run.goOnWithout([second]);
  const askedAgain = { first: answer, second: second.ok ? describe(second.value) : null };
  return { ...(second.ok ? second : first), check: { ...check, askedAgain } };
}
