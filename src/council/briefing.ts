import { addDays } from "../core/dates.js";
import type { Document } from "../core/documents.js";
import { sentencesOf, withhold, without } from "../core/leaning.js";
import { modelsIn } from "../core/log.js";
import { locate } from "../core/quotation.js";
import type { Leaning, Option } from "../core/record/common.js";
import type { BiasFlag, DeclinedRecord, PastDecision } from "../core/record/council.js";
import type { Run } from "../core/run.js";
import { letterFor } from "../core/tally.js";
import { askEssential, askOptional } from "../stages/attendance.js";
import type { Clarify, CouncilInput } from "./input.js";
import type { Matter } from "./matter.js";
import { type Audit, biasRequest } from "./stages/bias.js";
import { type Frame, frameRequest } from "./stages/frame.js";

/** What framing yields. Only `matter` and `documents` go on to the seats. */
export interface Briefing {
  question: string;
  matter: Matter;
  documents: Document[];
  leaning: Omit<Leaning, "councilAgreed"> | null;
  biasFlags: BiasFlag[] | null;
}

const MOST_QUESTIONS = 3;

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
      sentences: sentencesOf(question),
      options,
      documentNames,
      candidates,
      today,
      force,
    });
    return (await askEssential(run, step, request)).value;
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
    frame = await frameOf("frame/clarified", question, true);
  }
  return withLeaningWithheld(input, question, frame, audit?.value ?? null);
}

function withLeaningWithheld(input: CouncilInput, question: string, frame: Frame, audit: Audit | null): Briefing {
  const told = sentencesOf(question);
  const { sentences, withheld } = withhold([...told, ...input.options], frame.leaning);
  const clean = (text: string): string => without(text, withheld).trim();
  const situation = sentences.slice(0, told.length).join("").trim();

  // An option that is nothing but the leaning's words is still an option.
  const listed = input.options.map((text, index) => ({
    label: sentences[told.length + index]?.trim() || text,
    description: "",
  }));
  const found = listed.length > 1 ? [] : frame.options;
  const options: Option[] = [
    ...listed,
    ...found.map(({ label, description }) => ({ label: clean(label) || label, description: clean(description) })),
  ].map((option, index) => ({ id: letterFor(index), ...option, proposedBy: [] }));

  const biasFlags =
    audit?.flags
      .filter(({ signal }) => locate(question, signal))
      .map((flag) => ({ ...flag, withheld: !locate(situation, flag.signal) })) ?? null;
  const recalled = input.candidates.filter((_, index) => frame.related?.includes(`P${index + 1}`));
  return {
    question,
    matter: {
      brief: {
        decision: clean(frame.decision) || situation,
        situation,
        language: languageTag(frame.language),
        stakes: frame.stakes,
        reversibility: frame.reversibility,
        kind: frame.kind,
        successTest: clean(frame.successTest),
        reviewDate: addDays(input.today, Number(frame.reviewInDays)),
        gaps: (frame.gaps.length > 0 ? frame.gaps : frame.questions).map(clean).filter(Boolean),
      },
      options,
      // The auditor saw the leaning, so its own wording could give it away.
      flags: (biasFlags ?? [])
        .filter((flag) => !flag.withheld)
        .map((flag) => ({ ...flag, reframing: withheld.length > 0 ? "" : flag.reframing })),
      history: [...(input.revisited ? [input.revisited] : []), ...recalled].map((past) => cleanPast(past, clean)),
      today: input.today,
    },
    documents: input.documents.map((document) => blankOut(document, withheld)),
    leaning: withheld.length > 0 ? { withheld, option: options[frame.leansTo - 1]?.id ?? null } : null,
    biasFlags,
  };
}

function cleanPast(past: PastDecision, clean: (text: string) => string): PastDecision {
  return { ...past, decision: clean(past.decision), outcome: past.outcome && clean(past.outcome) };
}

/** Users often keep their question among the papers. Spaces take the words' place, so that pages and lines hold. */
function blankOut(document: Document, withheld: string[]): Document {
  return { ...document, text: without(document.text, withheld, (words) => words.replace(/[^\n]/g, " ")) };
}

function languageTag(tag: string): string {
  try {
    return Intl.DateTimeFormat.supportedLocalesOf(tag)[0] ?? (/^[a-z]{2,3}$/.test(tag) ? tag : "en");
  } catch {
    return "en";
  }
}
