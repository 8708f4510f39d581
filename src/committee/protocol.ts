import type { CommitteeProtocol, CommitteeRecord } from "../core/record/committee.js";
import type { Findings } from "../core/record/index.js";
import type { Run } from "../core/run.js";
import { decideAlone } from "./alone.js";
import type { CommitteeInput } from "./input.js";
import { openMeeting } from "./opening.js";
import { meetInRounds } from "./rounds.js";
import { meetInStages } from "./staged.js";

export async function holdMeeting(
  run: Run,
  protocol: CommitteeProtocol,
  input: CommitteeInput,
): Promise<Findings<CommitteeRecord>> {
  const { meeting, unseated, leaning } = await openMeeting(run, input);
  const { agenda, attendees } = meeting;
  const meet = attendees.length === 1 ? decideAlone : { staged: meetInStages, rounds: meetInRounds }[protocol];
  const { papers, ...deliberation } = await meet(run, meeting);

  const { pick } = deliberation.verdict;
  const documents = [...meeting.documents, ...attendees.flatMap((member) => member.documents)];
  return {
    ...{ status: "done", protocol, mode: null, question: input.question },
    institution: agenda.institution,
    brief: agenda.brief,
    leaning: leaning && {
      ...leaning,
      councilAgreed: leaning.option === null || pick === null ? null : leaning.option === pick,
    },
    evidence: {
      documents: [...new Map(documents.map(({ name, text }) => [name, { name, characters: text.length }])).values()],
      skipped: input.skipped,
      given: papers.flatMap(({ given }) => given ?? []),
      research: papers.flatMap(({ research }) => research ?? []),
    },
    seats: attendees.map(({ documents: _, ...seat }) => seat),
    unseated,
    ...{
      positions: [],
      firstTally: null,
      critique: null,
      votes: [],
      tally: null,
      remarks: [],
      drift: null,
      dissent: [],
    },
    ...deliberation,
  };
}
