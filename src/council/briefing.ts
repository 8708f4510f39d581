import type { Document } from "../core/documents.js";
import { without } from "../core/leaning.js";
import { modelsIn } from "../core/log.js";
import { locate } from "../core/quotation.js";
import type { Leaning } from "../core/record/common.js";
import type { BiasFlag, DeclinedRecord } from "../core/record/council.js";
import type { Run } from "../core/run.js";
import { askOptional, askWithStandIn } from "../stages/attendance.js";
import { applyFraming, blankOut } from "../stages/framing.js";
import type { Clarify, CouncilInput } from "./input.js";
import type { Matter } from "./matter.js";
import { type Audit, biasRequest } from "./stages/bias.js";
import { candidateId, type Frame, frameRequest } from "./stages/frame.js";

/** What framing yields. Only `matter` and `documents` go on to the seats. */
export interface Briefing {
  question: string;
  matter: Matter;
  documents: Document[];
  leaning: Omit<Leaning, "councilAgreed"> | null;
  biasFlags: BiasFlag[] | null;
}

const MOST_QUESTIONS = 3;
/** Framing is asked for fewer. A small model may run on, or repeat itself. */
const SEARCH_WORDS = { most: 50, characters: 2_000 };

export function searchWordsIn(text: string): string[] {
  const kept = text.slice(0, SEARCH_WORDS.characters).toWellFormed();
  const words = kept.split(/[,;\n、，；،]/).map((word) => word.trim());
  return [...new Set(words.filter(Boolean))].slice(0, SEARCH_WORDS.most);
}

/** Triage, framing and the bias audit: the only steps that see the user's own words. */
export async function brief(
  run: Run,
  input: CouncilInput,
  clarify: Clarify | undefined,
): Promise<Briefing | Pick<DeclinedRecord, "declined">> {
  const { chair } = run.seating;
  const frameOf = async (step: string, question: string, force: boolean): Promise<Frame> => {
    const documentNames = input.documents.map(({ name }) => name);
    const { options, candidates, today } = input;
    const request = frameRequest(chair, {
      question,
      options,
      documentNames,
      candidates,
      today,
      force,
    });
    return (await askWithStandIn(run, step, request, [])).value;
  };

  const framing = frameOf("frame", input.question, input.force);
  const auditing = input.mode === "quick" ? null : askOptional(run, "bias", biasRequest(chair, input.question));
  const checking = run.checkModels(modelsIn(run.seating).filter((model) => model !== chair));
  let question = input.question;
  let frame = await framing;
  if (frame.triage !== "decision") return { declined: { kind: frame.triage, reply: frame.reply } };
  const [audit] = await Promise.all([auditing, checking]);

  const questions = frame.questions.slice(0, MOST_QUESTIONS);
  const answers = questions.length > 0 ? await run.remember("clarifications", () => clarify?.(questions) ?? []) : [];
  const exchanges = questions.flatMap((asked, index) =>
    answers[index]?.trim() ? `${asked}\n${answers[index].trim()}` : [],
  );
  if (exchanges.length > 0) {
    question = [question, ...exchanges].join("\n\n");
    const again = await frameOf("frame/clarified", question, true);
    // What was a leaning before the questions still is one, even if the second reading overlooks it.
    const earlier = frame.leaning.filter(({ words }) => locate([input.question, ...input.options].join("\n"), words));
    frame = { ...again, leaning: [...again.leaning, ...earlier], leansTo: again.leansTo || frame.leansTo };
  }
  return withLeaningWithheld(input, question, frame, audit?.value ?? null);
}

function withLeaningWithheld(input: CouncilInput, question: string, frame: Frame, audit: Audit | null): Briefing {
  const gaps = frame.gaps.length > 0 ? frame.gaps : frame.questions;
  const { brief, options, leaning } = applyFraming({ ...input, question }, { ...frame, gaps });
  if (input.departures?.leaningShown) brief.situation = question;
  const withheld = leaning?.withheld ?? [];
  const biasFlags =
    audit?.flags
      .filter(({ signal }) => locate(question, signal))
      .map((flag) => ({ ...flag, withheld: !locate(brief.situation, flag.signal) })) ?? null;
  // The auditor saw the leaning, so its own wording could give it away.
  const flags = (biasFlags ?? [])
    .filter((flag) => !flag.withheld)
    .map((flag) => (leaning ? { ...flag, reframing: "" } : flag));
  const searchWords = searchWordsIn(without(frame.searchWords, withheld));
  const recalled = input.candidates.filter((_, index) => frame.related?.includes(candidateId(index)));
  const history = [...(input.revisited ? [input.revisited] : []), ...recalled].map((past) => ({
    ...past,
    decision: without(past.decision, withheld),
    outcome: past.outcome && without(past.outcome, withheld),
  }));
  return {
    question,
    matter: { brief: { ...brief, searchWords }, options, flags, history, today: input.today },
    documents: input.documents.map((document) => blankOut(document, withheld)),
    leaning,
    biasFlags,
  };
}
