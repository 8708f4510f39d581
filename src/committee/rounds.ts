import { confidenceOf } from "../core/confidence.js";
import type { Remark } from "../core/record/committee.js";
import type { Run } from "../core/run.js";
import { withQuorum } from "../stages/attendance.js";
import { resolveChoice } from "./choice.js";
import type { Meeting } from "./meeting.js";
import { checkFacts, readPapers } from "./papers.js";
import type { Deliberation } from "./rules.js";
import { askSpeaker } from "./speaker.js";
import { remarkRequest, synthesisRequest } from "./stages/scratchpad.js";

/** The older protocol: members write in turn on one scratchpad, and the speaker sums up. */
export async function meetInRounds(run: Run, meeting: Meeting): Promise<Deliberation> {
  const { agenda, attendees: seats, rounds } = meeting;
  const briefed = await Promise.all(
    seats.map(async (member) => {
      return { ok: true as const, member, papers: await readPapers(run, `round/1/${member.id}`, meeting, member) };
    }),
  );
  const remarks: Remark[] = [];
  const pad = { agenda, seats, rounds, remarks };
  let inRoom = briefed;
  for (let round = 1; round <= rounds; round++) {
    for (const { member, papers } of inRoom) {
      const answer = await run.ask(`round/${round}/${member.id}`, remarkRequest(member, papers, round, pad));
      if (answer.ok) {
        const facts = checkFacts(papers.documents, answer.value.facts);
        remarks.push({ round, seat: member.id, model: answer.model, ...answer.value, facts });
      } else {
        // Settled at once, because the next member's prompt depends on it.
        inRoom = await withQuorum(run, [...inRoom.filter((one) => one.member !== member), answer], seats.length);
      }
    }
  }

  const remaining = inRoom.map(({ member }) => member.id);
  const speech = await askSpeaker(run, meeting, remaining, (speaker) => synthesisRequest(speaker, pad));
  const { recommendation, reasoning, actions, reopenIf, confidence } = speech.value;
  const { options, pick } = resolveChoice(agenda.options, speech.member.id, speech.value);
  return {
    options,
    remarks,
    verdict: {
      ...{ pick, recommendation, reasoning, actions, reopenIf, answerToCritique: "", minority: [], chance: null },
      confidence: confidenceOf(confidence, remaining.length < seats.length ? ["seats-lost"] : []),
      ...{ speaker: speech.member.id, speakerModel: speech.model, standsInFor: speech.standsInFor },
    },
    papers: briefed.map(({ papers }) => papers),
  };
}
