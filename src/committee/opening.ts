import type { Document } from "../core/documents.js";
import { modelForSeat, modelsIn } from "../core/log.js";
import type { UnseatedMember } from "../core/record/committee.js";
import type { Run } from "../core/run.js";
import { askWithStandIn } from "../stages/attendance.js";
import { applyFraming, blankOut, type Framed } from "../stages/framing.js";
import type { CommitteeInput } from "./input.js";
import type { Meeting } from "./meeting.js";
import { type Selection, selectRequest } from "./stages/select.js";

export interface Opening {
  meeting: Meeting;
  unseated: UnseatedMember[];
  leaning: Framed["leaning"];
}

/** The ids of those who sit, the speaker first. A named speaker always sits, unless there is one seat only. */
function seatedIds({ members, maxMembers, speaker }: CommitteeInput, { relevance }: Selection): string[] {
  const claimOf = (id: string): number => (id === speaker && maxMembers > 1 ? 101 : (relevance?.[id]?.score ?? 0));
  return members
    .map(({ id }) => id)
    .sort((a, b) => claimOf(b) - claimOf(a))
    .slice(0, maxMembers);
}

/** Frames the question, withholds the user's leaning and seats the members. */
export async function openMeeting(run: Run, input: CommitteeInput): Promise<Opening> {
  const { question, options, institution, members, today, turn, driftThreshold, rounds, research, seed } = input;
  const { chair } = run.seating;
  const candidates = members.length > input.maxMembers ? members.map(({ id, name, role }) => ({ id, name, role })) : [];
  const documentNames = input.documents.map(({ name }) => name);
  const [{ value: selection }] = await Promise.all([
    askWithStandIn(
      run,
      "select",
      selectRequest(chair, { question, options, documentNames, today, institution, candidates }),
      [],
    ),
    run.checkModels(modelsIn(run.seating).filter((model) => model !== chair)),
  ]);

  const { leaning, ...framed } = applyFraming(input, selection);
  const neutral = (documents: Document[]): Document[] => documents.map((one) => blankOut(one, leaning?.withheld ?? []));
  const seated = seatedIds(input, selection);
  const everyone = members.map(({ id, name, role, persona, documents }, index) => ({
    listed: { id, name, role, persona, relevance: selection.relevance?.[id] ?? null },
    model: modelForSeat(run.seating, id, index),
    documents,
  }));
  return {
    meeting: {
      ...{ turn, driftThreshold, rounds, research, seed },
      agenda: { institution, today, ...framed },
      attendees: everyone
        .filter(({ listed }) => seated.includes(listed.id))
        .map(({ listed, model, documents }) => ({
          ...listed,
          model,
          privateDocuments: documents.map(({ name }) => name),
          documents: neutral(documents),
        })),
      speaker: seated[0] ?? "",
      documents: neutral(input.documents),
      identities: members.map(({ documents: _, ...identity }) => identity),
    },
    unseated: everyone.map(({ listed }) => listed).filter(({ id }) => !seated.includes(id)),
    leaning,
  };
}
