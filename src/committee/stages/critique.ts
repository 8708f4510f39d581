import { z } from "zod";
import { lines, listed, paragraphs, quoted } from "../../core/prompt.js";
import type { Critique, DriftCheck } from "../../core/record/committee.js";
import type { Request, Run } from "../../core/run.js";
import { stopWithout } from "../../stages/attendance.js";
import { optionsPart } from "../../stages/brief.js";
import { ANSWER_TOKENS, keyedBy, Text } from "../../stages/fields.js";
import { type Blinding, type BlindPosition, describeBlind } from "../blind.js";
import { type Agenda, type Attendee, agendaParts, type Meeting, SYSTEM, startingAt } from "../meeting.js";
import { inTurn } from "../stand-in.js";
import { askInCharacter } from "./drift.js";

/** There is no slot here for a name, a role or an id, not even the critic's own. */
interface CritiqueInput {
  agenda: Agenda;
  persona: string;
  positions: BlindPosition[];
}

interface Attack {
  weaknesses: Record<string, string>;
  sharedAssumption: string;
  overlooked: string;
  question: string;
}

const TASK = `Your task is to attack all of these positions before the vote. Their authors are hidden. One may be your own, and it gets no mercy. Check their facts and arithmetic against the situation and against each other: a fact that one has tabled may undo another's case, and two facts together may show what nobody saw. Raise only what could change a vote, and do not say how you will vote.
weaknesses: for each label, the most serious flaw in that position, in at most 50 words.
sharedAssumption: what most of them take for granted, and what follows if it is false, in at most 60 words. Where they agree, press hardest.
overlooked: the risk, party or course of action that none of them weighed, in at most 60 words.
question: the one question that the committee should be able to answer before it votes.
To refer to a position, write its label in full and untranslated each time, as in "Advisor A and Advisor B".`;

function critiqueRequest(model: string, { agenda, persona, positions }: CritiqueInput): Request<Attack> {
  const weaknesses = keyedBy(
    positions.map(({ label }) => label),
    Text,
  );
  const turn = lines("It is your turn to be the critic. Bring your own priorities to it:", quoted("persona", persona));
  return {
    model,
    system: SYSTEM,
    shared: [...agendaParts(agenda), optionsPart(agenda.options)],
    own: [
      ...positions.map((one) => ({ text: quoted(one.label, describeBlind(one)) })),
      { text: paragraphs(turn, TASK) },
    ],
    schema: z.object({ weaknesses, sharedAssumption: Text, overlooked: Text, question: Text }),
    maxOutputTokens: ANSWER_TOKENS,
  };
}

export function describeAttack({ weaknesses, sharedAssumption, overlooked, question }: Attack): string {
  return lines(
    listed(
      "Weaknesses",
      Object.entries(weaknesses).map(([label, weakness]) => `${label}: ${weakness}`),
    ),
    `Shared assumption: ${sharedAssumption}`,
    `Overlooked: ${overlooked}`,
    `Question: ${question}`,
  );
}

export interface Criticism {
  /** With names restored, for the record. */
  critique: Critique;
  /** Still blind, for the clerk and the voters. */
  text: string;
  check: DriftCheck | null;
}

/** Null when no member could give a critique. */
export async function criticise(
  run: Run,
  meeting: Meeting,
  present: Attendee[],
  { positions, shown, scrub, reveal }: Blinding,
): Promise<Criticism | null> {
  const { name, description } = meeting.agenda.institution;
  const agenda = { ...meeting.agenda, institution: { name, description: scrub(description) } };
  const heard = paragraphs(...positions.map((one) => lines(one.label, describeBlind(one))));
  const served = await inTurn(run, "critique", startingAt(present, meeting.turn), (step, member) =>
    askInCharacter(run, meeting, {
      ...{ step, member, stage: "critique", heard, scrub, describe: describeAttack },
      request: critiqueRequest(member.model, { agenda, persona: scrub(member.persona), positions }),
    }),
  );
  if (!served.ok) {
    const { missing } = served;
    if (missing.some(({ cause }) => cause === "unreachable"))
      return stopWithout(run, "No critic could be reached.", missing);
    await run.goOnWithout(missing);
    return null;
  }
  const { value, member, model, standsInFor, check } = served;
  return {
    critique: {
      ...{ seat: member.id, model, standsInFor, shown },
      challenges: shown.map(({ label, seat }) => ({ seat, weakness: reveal(value.weaknesses[label] ?? "") })),
      sharedAssumption: reveal(value.sharedAssumption),
      overlooked: reveal(value.overlooked),
      question: reveal(value.question),
    },
    text: describeAttack({
      weaknesses: Object.fromEntries(shown.map(({ label }) => [label, scrub(value.weaknesses[label] ?? "")])),
      sharedAssumption: scrub(value.sharedAssumption),
      overlooked: scrub(value.overlooked),
      question: scrub(value.question),
    }),
    check,
  };
}
