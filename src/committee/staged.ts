import type { Run } from "../core/run.js";
import { tally } from "../core/tally.js";
import { withQuorum } from "../stages/attendance.js";
import { blind } from "./blind.js";
import type { Meeting } from "./meeting.js";
import { takePositions } from "./positions.js";
import { type Deliberation, dissentIn, firstBallot, resolutionOf } from "./rules.js";
import { askSpeaker } from "./speaker.js";
import { cluster } from "./stages/cluster.js";
import { criticise } from "./stages/critique.js";
import { speakRequest } from "./stages/speak.js";
import { castVote } from "./stages/vote.js";

/** Positions taken alone, a blind critique, a vote, and the speaker's account of it. */
export async function meetInStages(run: Run, meeting: Meeting): Promise<Deliberation> {
  const { agenda, attendees: seats } = meeting;
  const present = await takePositions(run, meeting);
  const members = present.map(({ member }) => member);
  const unplaced = present.map(({ position }) => position);

  const blinding = blind(meeting, unplaced);
  const criticism = await criticise(run, meeting, members, blinding);
  const { options, optionOf } = await cluster(run, meeting, blinding, criticism?.text ?? "");
  const positions = unplaced.map((position) => ({ ...position, pick: optionOf(position.seat) }));

  const table = { options, blinding, critique: criticism?.text ?? "" };
  const ballots = await Promise.all(present.map((voter) => castVote(run, meeting, voter, table)));
  const cast = await withQuorum(run, ballots, seats.length);
  const votes = cast.map(({ vote }) => vote);
  const heard = { options, positions, critique: criticism?.critique ?? null, votes, tally: tally(options, votes) };

  const proceedings = { agenda, seats, ...heard };
  const voters = votes.map(({ seat }) => seat);
  const speech = await askSpeaker(run, meeting, voters, (speaker) => speakRequest(speaker, proceedings));
  const firstTally = tally(options, positions.map(firstBallot));
  const checks = [...present, criticism, ...cast].flatMap((one) => one?.check ?? []);
  return {
    ...heard,
    firstTally,
    drift: { threshold: meeting.driftThreshold, checks },
    verdict: resolutionOf(proceedings, firstTally, speech),
    dissent: dissentIn(positions, votes, heard.tally.winner),
    papers: present.map(({ papers }) => papers),
  };
}
