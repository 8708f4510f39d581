import { z } from "zod";
import { lines, listed, paragraphs } from "../../core/prompt.js";
import type { Request } from "../../core/run.js";
import { CONFIDENCE_SCALE, optionsPart } from "../../stages/brief.js";
import { ANSWER_TOKENS, listOf, Percent, Text } from "../../stages/fields.js";
import { CHOICE_TASK, type Choice, choiceFields, choiceProblems } from "../choice.js";
import { type Agenda, agendaParts, type Character, personaPart, SYSTEM } from "../meeting.js";
import { FACTS_TASK, Facts, type Papers } from "../papers.js";

const Stated = z.object({
  rationale: Text,
  facts: Facts,
  stance: Text,
  arguments: listOf(Text, 1),
  recommendation: Text,
  confidence: Percent,
});
export type Stated = z.infer<typeof Stated> & Partial<Choice>;

/** There is no slot here for another member's answer or papers. */
export interface PositionInput {
  agenda: Agenda;
  member: Character;
  papers: Pick<Papers, "shared" | "own">;
  /** This member is the only decision-maker. */
  alone: boolean;
}

function taskFor({ alone }: PositionInput): string {
  return paragraphs(
    alone
      ? "This decision is yours alone. No committee will meet, and what you write is the outcome."
      : "Write your position before the meeting. The other members are writing theirs, and none of you sees another's. The committee needs what your seat sees, not a balanced survey.",
    lines(
      `rationale: your own working, in at most 120 words: what you checked, the figures that matter to your role and what they come to.${alone ? "" : " It goes into the minutes, and no other member reads it."}`,
      FACTS_TASK,
      `stance: where you stand and the main reason, in at most 45 words.${alone ? "" : " If you are outvoted, these words are minuted as your dissent."}`,
      "arguments: your two to four strongest, each in at most 45 words, with the working for any figure.",
      "recommendation: the one course that you would have the institution take, listed or not, as a motion of at most 40 words with any condition that your support depends on. Do not propose a compromise or a delay to avoid choosing.",
      `confidence: ${CONFIDENCE_SCALE}.`,
      alone && CHOICE_TASK,
    ),
    !alone &&
      "Everything but the rationale is read blind, so it must stand by itself and must not name you, your role, your files or your model. Use nothing from your private documents in it that you have not tabled as a fact.",
  );
}

export function positionRequest(model: string, input: PositionInput): Request<Stated> {
  const { agenda, member, papers, alone } = input;
  return {
    model,
    system: SYSTEM,
    shared: [...papers.shared, ...agendaParts(agenda), optionsPart(agenda.options)],
    own: [...papers.own, personaPart(member), { text: taskFor(input) }],
    schema: alone ? Stated.extend(choiceFields(agenda.options)) : Stated,
    maxOutputTokens: ANSWER_TOKENS,
    check: choiceProblems,
  };
}

export function describeStated(stated: Omit<Stated, "facts"> & { facts: { fact: string }[] }): string {
  return lines(
    `Stance: ${stated.stance}`,
    listed("Arguments", stated.arguments),
    `Recommends, with confidence ${stated.confidence}: ${stated.recommendation}`,
    `Rationale: ${stated.rationale}`,
    listed(
      "Facts tabled",
      stated.facts.map(({ fact }) => fact),
    ),
  );
}
