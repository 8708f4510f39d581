import { z } from "zod";
import { lines, listed, quoted } from "../../core/prompt.js";
import type { Critique, MemberPosition, Resolution, SeatedMember, Vote } from "../../core/record/committee.js";
import type { Option, Tally } from "../../core/record/common.js";
import type { PromptPart, Request } from "../../core/run.js";
import { optionsPart } from "../../stages/brief.js";
import { ANSWER_TOKENS, keyedBy, Text, TextOrEmpty } from "../../stages/fields.js";
import { describeArgument } from "../blind.js";
import { type Agenda, agendaParts, SYSTEM } from "../meeting.js";
import { describeFact } from "../papers.js";
import { describeRoster, FOLLOW_UP_TASK, followUpFields } from "../speaker.js";
import { describeAttack } from "./critique.js";
import { describeCast } from "./vote.js";

/** What was said in the open, with names restored. */
export interface Proceedings {
  agenda: Agenda;
  seats: SeatedMember[];
  options: Option[];
  positions: MemberPosition[];
  critique: Critique | null;
  votes: Vote[];
  tally: Tally;
}

/** It has no field for a pick, and after a tie none for a recommendation. */
export interface Speech extends Pick<Resolution, "reasoning" | "actions" | "reopenIf"> {
  recommendation?: string;
  answerToCritique?: string;
  replies?: Record<string, string>;
}

function proceedingsParts({ agenda, seats, options, positions, critique, votes }: Proceedings): PromptPart[] {
  const nameOf = (seat: string): string => seats.find(({ id }) => id === seat)?.name ?? seat;
  const weaknesses = Object.fromEntries(critique?.challenges.map((one) => [nameOf(one.seat), one.weakness]) ?? []);
  const facts = positions.flatMap((position) => position.facts.map(describeFact));
  return [
    ...agendaParts(agenda),
    { text: quoted("the members, by id", describeRoster(seats)) },
    optionsPart(options),
    ...positions.map((position) => ({
      text: quoted(
        `first position of ${nameOf(position.seat)}, in option ${position.pick}`,
        describeArgument(position),
      ),
      optional: { name: `${nameOf(position.seat)}'s position`, need: 1 },
    })),
    { text: facts.length > 0 ? quoted("the table", listed("Facts", facts)) : "" },
    { text: critique ? quoted("the critique", describeAttack({ ...critique, weaknesses })) : "" },
    ...votes.map((vote) => ({
      text: quoted(`vote of ${nameOf(vote.seat)} (id ${vote.seat})`, describeCast(`option ${vote.pick}`, vote)),
    })),
  ];
}

function describeResult({ rows, winner, decidedBy, tied }: Tally): string {
  const count = `Code has counted the votes: ${rows.map(({ option, votes }) => `${votes} for ${option}`).join(", ")}.`;
  if (winner === null)
    return `${count} ${tied.join(" and ")} are level on confidence too, so nothing is decided. You have no casting vote, and must favour no side.`;
  const how = decidedBy === "confidence" ? ", on summed confidence alone, the votes being level" : "";
  return `${count} Option ${winner} is carried${how}. You cannot change that, however you voted.`;
}

export function speakRequest(speaker: SeatedMember, proceedings: Proceedings): Request<Speech> {
  const { seats, critique, votes, tally } = proceedings;
  const decided = tally.winner !== null;
  const dissenters = decided ? votes.filter(({ pick }) => pick !== tally.winner).map(({ seat }) => seat) : [];
  const task = lines(
    `You are the member with the id ${speaker.id}, and now speak for the whole committee. Write its official outcome, for a reader who was not there and must act on it. Report what was said and add no argument of your own. Check each figure before you repeat it, rely on no quotation marked as not found, and say each thing once. In prose, call members by name, never by id.`,
    describeResult(tally),
    decided &&
      "recommendation: the resolution, in at most 60 words: the option that was carried, with the conditions that those who voted for it attached. Take nothing from an option that lost.",
    decided
      ? "reasoning: at most 130 words. Open with the consideration that decided it, show the figures, say what moved anyone who moved, and why the runner-up lost."
      : "reasoning: at most 130 words on what divides the sides, each at its strongest, and what finding would settle it.",
    critique &&
      "answerToCritique: in at most 70 words, how the meeting met the critic's strongest point. If it did not, say that the point stands.",
    dissenters.length > 0 &&
      "replies: code minutes each dissenter's own words. For each one's id, say in at most 40 words why the majority was not persuaded, or that it had no answer.",
    FOLLOW_UP_TASK,
  );
  return {
    model: speaker.model,
    system: SYSTEM,
    shared: proceedingsParts(proceedings),
    own: [{ text: task }],
    schema: z.object({
      ...(decided && { recommendation: Text }),
      reasoning: Text,
      ...(critique && { answerToCritique: Text }),
      ...(dissenters.length > 0 && { replies: keyedBy(dissenters, TextOrEmpty) }),
      ...followUpFields(seats),
    }) as z.ZodType<Speech>,
    maxOutputTokens: ANSWER_TOKENS,
  };
}
