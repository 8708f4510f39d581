import type { DriftCheck, MemberPosition } from "../core/record/committee.js";
import type { NoAnswer, Run } from "../core/run.js";
import { withQuorum } from "../stages/attendance.js";
import type { Choice } from "./choice.js";
import type { Attendee, Meeting } from "./meeting.js";
import { checkFacts, type Papers, readPapers } from "./papers.js";
import { askInCharacter } from "./stages/drift.js";
import { describeStated, positionRequest, type Stated } from "./stages/position.js";

/** A position before it has been placed in an option. */
export type Unplaced = Omit<MemberPosition, "pick">;

export interface Present {
  ok: true;
  member: Attendee;
  position: Unplaced;
  choice: Partial<Choice>;
  papers: Papers;
  check: DriftCheck | null;
}

async function takePosition(run: Run, meeting: Meeting, member: Attendee): Promise<Present | NoAnswer> {
  const step = `position/${member.id}`;
  const papers = await readPapers(run, step, meeting, member);
  const alone = meeting.attendees.length === 1;
  const answer = await askInCharacter<Stated>(run, meeting, {
    ...{ step, member, stage: "position", heard: "", describe: describeStated },
    request: positionRequest(member.model, { agenda: meeting.agenda, member, papers, alone }),
  });
  if (!answer.ok) return answer;
  const { pick, otherLabel, facts, ...words } = answer.value;
  const position = { seat: member.id, model: answer.model, ...words, facts: checkFacts(papers.documents, facts) };
  return { ok: true, member, position, choice: { pick, otherLabel }, papers, check: answer.check };
}

export async function takePositions(run: Run, meeting: Meeting): Promise<Present[]> {
  const answers = await Promise.all(meeting.attendees.map((member) => takePosition(run, meeting, member)));
  return withQuorum(run, answers, meeting.attendees.length);
}
