import { confidenceOf } from "../core/confidence.js";
import type { CommitteeRecord, MemberPosition, Resolution, Vote } from "../core/record/committee.js";
import type { Ballot, Dissent, Tally } from "../core/record/common.js";
import type { ConfidenceLimit } from "../core/record/council.js";
import type { Answer } from "../core/run.js";
import { ballotAsDissent, hasMajority } from "../core/tally.js";
import type { Papers } from "./papers.js";
import type { Proceedings, Speech } from "./stages/speak.js";
import type { Served } from "./stand-in.js";

/** What a committee decides in code, whatever its models write. */

/** What each way of meeting adds to the record. */
export type Deliberation = Pick<CommitteeRecord, "options" | "verdict"> &
  Partial<
    Pick<CommitteeRecord, "positions" | "firstTally" | "critique" | "votes" | "tally" | "remarks" | "drift" | "dissent">
  > & {
    papers: Papers[];
  };

export function firstBallot({ seat, pick, confidence, stance }: MemberPosition): Ballot {
  return { seat, pick, confidence, reason: stance, chances: {} };
}

export function resolutionOf(
  { seats, options, votes, tally }: Proceedings,
  firstTally: Tally,
  { value: speech, model, member, standsInFor }: Served<Answer<Speech>>,
): Resolution {
  const carried = tally.rows.find(({ option }) => option === tally.winner);
  const tied = options.filter(({ id }) => tally.tied.includes(id)).map(({ label }) => `“${label}”`);
  const limits: ConfidenceLimit[] = [];
  if (tally.ballots < seats.length) limits.push("seats-lost");
  if (!hasMajority(firstTally)) limits.push("no-first-majority");
  if (tally.decidedBy === "confidence") limits.push("tied-count");
  return {
    pick: tally.winner,
    recommendation: speech.recommendation ?? `Nothing is decided: the vote is tied between ${tied.join(" and ")}.`,
    reasoning: speech.reasoning,
    answerToCritique: speech.answerToCritique ?? "",
    actions: speech.actions,
    reopenIf: speech.reopenIf,
    minority: votes
      .filter(({ pick }) => pick !== tally.winner)
      .map(({ seat, pick, confidence, reason }) => {
        return { seat, pick, confidence, words: reason, reply: speech.replies?.[seat] ?? "" };
      }),
    confidence: carried ? confidenceOf(Math.round(carried.summedConfidence / carried.votes), limits) : null,
    chance: carried?.chance ?? null,
    speaker: member.id,
    speakerModel: model,
    standsInFor,
  };
}

/** Every position and vote that did not win, copied from its author. */
export function dissentIn(positions: MemberPosition[], votes: Vote[], winner: string | null): Dissent[] {
  const all: Dissent[] = [
    ...positions.map(({ seat, pick, confidence, stance, arguments: argued }): Dissent => {
      return { seat, source: "position", pick, confidence, words: stance, arguments: argued };
    }),
    ...votes.map(ballotAsDissent),
  ];
  return all.filter(({ pick }) => pick !== winner);
}
