import { z } from "zod";
import { othersInOrder } from "../../core/blinding.js";
import { bullets, lines, listed, paragraphs, quoted } from "../../core/prompt.js";
import type { DriftCheck, Vote } from "../../core/record/committee.js";
import type { Option } from "../../core/record/common.js";
import type { NoAnswer, Request, Run } from "../../core/run.js";
import { CHANCES_TASK, CONFIDENCE_SCALE, optionsPart } from "../../stages/brief.js";
import { ANSWER_TOKENS, keyedBy, oneOf, Percent, Text, TextOrEmpty } from "../../stages/fields.js";
import { forChecking } from "../../stages/reading.js";
import type { Blinding, BlindPosition } from "../blind.js";
import { type Agenda, agendaParts, type Character, type Meeting, personaPart, SYSTEM } from "../meeting.js";
import type { Papers } from "../papers.js";
import type { Present } from "../positions.js";
import { askInCharacter } from "./drift.js";
import { describeStated } from "./position.js";

/** There is no slot here for another member's vote, name, rationale or papers. */
interface VoteInput {
  agenda: Agenda;
  options: Option[];
  facts: string[];
  critique: string;
  member: Character;
  /** What this member read, which a tabled fact may show in a new light. */
  papers: Pick<Papers, "shared" | "own">;
  own: { label: string; text: string };
  others: BlindPosition[];
}

type Cast = Omit<Vote, "seat" | "model">;

const TASK = lines(
  "Your task is to vote. Weigh the tabled facts and the critique by your own priorities. Change your mind if one of them gives you a reason, and hold your ground if none does: how many agree is no reason, and a lone vote is minuted in full.",
  "movedBy: the fact or argument that changed your view, in at most 30 words, or empty if none did.",
  "reason: why you vote as you do, meeting the strongest point against you, in at most 60 words that stand by themselves, with no labels. If you are outvoted, these words are minuted as your dissent. Others will read them, so use nothing private that has not been tabled.",
  "pick: one option's id.",
  `confidence: ${CONFIDENCE_SCALE}.`,
  CHANCES_TASK,
);

function voteRequest(model: string, input: VoteInput): Request<Cast> {
  const { agenda, options, facts, critique, member, papers, own, others } = input;
  const ids = options.map(({ id }) => id);
  return {
    model,
    system: SYSTEM,
    shared: [
      ...papers.shared.map(forChecking),
      ...agendaParts(agenda),
      optionsPart(options),
      { text: facts.length > 0 ? quoted("facts that members have tabled", bullets(facts)) : "" },
      { text: critique && quoted("the critique", critique) },
    ],
    own: [
      ...papers.own.map(forChecking),
      ...others.map(({ label, argued }) => ({
        text: quoted(`position of ${label}`, argued),
        optional: { name: `the position of ${label}`, need: 1 },
      })),
      { text: quoted(`your own position, which the others know as that of ${own.label}`, own.text) },
      personaPart(member),
      { text: TASK },
    ],
    schema: z.object({
      movedBy: TextOrEmpty,
      reason: Text,
      pick: oneOf(ids),
      confidence: Percent,
      chances: keyedBy(ids, Percent),
    }),
    maxOutputTokens: ANSWER_TOKENS,
  };
}

export function describeCast(option: string, { confidence, reason, movedBy }: Omit<Cast, "pick" | "chances">): string {
  return lines(`Votes, with confidence ${confidence}, for: ${option}`, reason, movedBy && `Moved by: ${movedBy}`);
}

export function describeHearing(own: string, facts: string[], critique: string): string {
  return paragraphs(
    lines("Their own first position:", own),
    listed("Facts that members tabled", facts),
    critique && lines("The critique:", critique),
  );
}

export async function castVote(
  run: Run,
  meeting: Meeting,
  { member, position, papers }: Present,
  { options, blinding, critique }: { options: Option[]; blinding: Blinding; critique: string },
): Promise<{ ok: true; vote: Vote; check: DriftCheck | null } | NoAnswer> {
  const { positions, shown, reveal } = blinding;
  const facts = positions.flatMap((one) => one.facts);
  const own = { label: shown.find(({ seat }) => seat === member.id)?.label ?? "", text: describeStated(position) };
  const others = othersInOrder(shown, member.id, meeting.seed).flatMap(({ label }) =>
    positions.filter((one) => one.label === label),
  );
  const nameOf = (pick: string): string => options.find(({ id }) => id === pick)?.label ?? pick;
  const answer = await askInCharacter(run, meeting, {
    ...{ step: `vote/${member.id}`, member, stage: "vote", heard: describeHearing(own.text, facts, critique) },
    request: voteRequest(member.model, {
      agenda: meeting.agenda,
      options,
      facts,
      critique,
      member,
      papers,
      own,
      others,
    }),
    describe: (cast) => describeCast(nameOf(cast.pick), cast),
  });
  if (!answer.ok) return answer;
  const { value, model, check } = answer;
  const vote = { seat: member.id, model, ...value, reason: reveal(value.reason), movedBy: reveal(value.movedBy) };
  return { ok: true, vote, check };
}
