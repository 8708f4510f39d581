import { z } from "zod";
import { lines, listed, quoted } from "../../core/prompt.js";
import type { Remark, SeatedMember } from "../../core/record/committee.js";
import type { PromptPart, Request } from "../../core/run.js";
import { CONFIDENCE_SCALE, optionsPart } from "../../stages/brief.js";
import { ANSWER_TOKENS, Percent, Text } from "../../stages/fields.js";
import { CHOICE_TASK, choiceFields, choiceProblems } from "../choice.js";
import { type Agenda, agendaParts, personaPart, SYSTEM } from "../meeting.js";
import { describeFact, FACTS_TASK, Facts, type Papers } from "../papers.js";
import { describeRoster, FOLLOW_UP_TASK, followUpFields } from "../speaker.js";

/** What everyone reads under the rounds protocol. */
export interface Scratchpad {
  agenda: Agenda;
  seats: SeatedMember[];
  rounds: number;
  remarks: Remark[];
}

function scratchpadParts({ agenda, seats, remarks }: Scratchpad): PromptPart[] {
  const written = remarks.map(({ round, seat, remark, recommendation, confidence, facts }) => {
    const name = `round ${round}, ${seats.find(({ id }) => id === seat)?.name ?? seat}`;
    const text = lines(
      remark,
      listed("Facts tabled", facts.map(describeFact)),
      `Recommends, with confidence ${confidence}: ${recommendation}`,
    );
    const superseded = remarks.some((later) => later.seat === seat && later.round > round);
    return { text: quoted(`scratchpad: ${name}`, text), ...(superseded && { optional: { name, need: round + 2 } }) };
  });
  return [
    ...agendaParts(agenda),
    optionsPart(agenda.options),
    { text: quoted("the members, by id", describeRoster(seats)) },
    ...written,
  ];
}

const Said = z.object({ facts: Facts, remark: Text, recommendation: Text, confidence: Percent });

export function remarkRequest(
  member: SeatedMember,
  papers: Pick<Papers, "shared" | "own">,
  round: number,
  pad: Scratchpad,
): Request<z.infer<typeof Said>> {
  const task = lines(
    `This is round ${round} of ${pad.rounds}. The members write in turn on one scratchpad, which all of them read${pad.remarks.length === 0 ? ", and you are the first" : ""}.`,
    `${FACTS_TASK} Table nothing twice.`,
    "remark: at most 120 words. Add what your seat sees and the scratchpad lacks, with the working for any figure. Answer other members by name where you differ, and repeat nothing. If something has changed your mind, say what: how many agree is no reason.",
    `recommendation: the one course that you ${round === pad.rounds ? "finally" : "now"} back, listed or not, as a motion of at most 40 words.`,
    `confidence: ${CONFIDENCE_SCALE}.`,
  );
  return {
    model: member.model,
    system: SYSTEM,
    shared: [...papers.shared, ...scratchpadParts(pad)],
    own: [...papers.own, personaPart(member), { text: task }],
    schema: Said,
    maxOutputTokens: ANSWER_TOKENS,
  };
}

function synthesisSchema({ agenda, seats }: Scratchpad) {
  return z.object({
    reasoning: Text,
    recommendation: Text,
    ...choiceFields(agenda.options),
    ...followUpFields(seats),
    confidence: Percent,
  });
}

export function synthesisRequest(
  speaker: SeatedMember,
  pad: Scratchpad,
): Request<z.infer<ReturnType<typeof synthesisSchema>>> {
  const task = lines(
    `You are the member with the id ${speaker.id}, and now speak for the whole committee. There is no vote: write the sense of the meeting, not your own view, for a reader who was not there and must act on it. Check each figure before you repeat it, and rely on no quotation marked as not found. In prose, call members by name, never by id.`,
    "reasoning: at most 150 words. Open with the consideration that decided it, show the figures, and say who still disagrees and why.",
    "recommendation: the resolution, with its conditions, in at most 60 words.",
    CHOICE_TASK,
    FOLLOW_UP_TASK,
    `confidence: ${CONFIDENCE_SCALE}.`,
  );
  return {
    model: speaker.model,
    system: SYSTEM,
    shared: scratchpadParts(pad),
    own: [{ text: task }],
    schema: synthesisSchema(pad),
    maxOutputTokens: ANSWER_TOKENS,
    check: choiceProblems,
  };
}
