import { confidenceOf } from "../core/confidence.js";
import type { Run } from "../core/run.js";
import { resolveChoice } from "./choice.js";
import type { Meeting } from "./meeting.js";
import { takePositions } from "./positions.js";
import type { Deliberation } from "./rules.js";

/** With a single decision-maker no committee is convened: their position is the outcome. */
export async function decideAlone(run: Run, meeting: Meeting): Promise<Deliberation> {
  const [only] = await takePositions(run, meeting);
  if (!only) throw new Error("A meeting with one seat went on without it.");
  const { position, choice, papers, check } = only;
  const { seat, model, recommendation, rationale, confidence } = position;
  const { options, pick } = resolveChoice(meeting.agenda.options, seat, { ...choice, recommendation });
  return {
    options,
    positions: [{ ...position, pick }],
    drift: { threshold: meeting.driftThreshold, checks: check ? [check] : [] },
    verdict: {
      ...{ pick, recommendation, reasoning: rationale, confidence: confidenceOf(confidence, []) },
      ...{ answerToCritique: "", actions: [], reopenIf: [], minority: [], chance: null },
      ...{ speaker: seat, speakerModel: model, standsInFor: [] },
    },
    papers: [papers],
  };
}
