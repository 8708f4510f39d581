import type { Document } from "../core/documents.js";
import type { Lens } from "../core/lens.js";
import { paragraphs } from "../core/prompt.js";
import type { Ballot, Research, Seat } from "../core/record/common.js";
import type { Position } from "../core/record/council.js";
import type { NoAnswer, Run } from "../core/run.js";
import { optionsPart } from "../stages/brief.js";
import { checkQuotations, type Reading, readingFor } from "../stages/reading.js";
import { enquire } from "../stages/research.js";
import { type Matter, matterParts, SYSTEM } from "./matter.js";
import { type Advice, adviseRequest, OWN_OPTION } from "./stages/advise.js";
import { scoreFeasibility, sectionsOf } from "./stages/analysis.js";

export interface Advisor extends Seat {
  lens: Lens;
}

/** One advisor's work alone, before its proposal has an option id. */
export interface Advised {
  ok: true;
  advisor: Advisor;
  model: string;
  advice: Advice;
  given: Reading["given"];
  research: Research | null;
}

export interface Assignment {
  step: string;
  advisor: Advisor;
  matter: Matter;
  documents: Document[];
  research: boolean;
  deep: boolean;
  earlier: Advice | null;
}

export async function adviseAlone(run: Run, assignment: Assignment): Promise<Advised | NoAnswer> {
  const { step, advisor, matter, documents, deep, earlier } = assignment;
  const { id: seat, model, lens } = advisor;
  const enquiry = assignment.research
    ? await enquire(run, {
        ...{ seat, model, documents, system: SYSTEM },
        matter: [...matterParts(matter), optionsPart(matter.options)],
        enquirer: paragraphs(`You are the advisor called ${lens.name}.`, `Your method: ${lens.method}`),
      })
    : null;
  const queries = [
    ...(enquiry?.research.queries ?? []),
    matter.brief.decision,
    matter.brief.situation,
    ...matter.options.map(({ label, description }) => `${label} ${description}`),
    ...matter.brief.gaps,
    ...lens.concerns,
  ];
  const reading = await readingFor(run, { step, model, documents, queries });
  const findings = enquiry?.parts ?? [];
  const answer = await run.ask(step, adviseRequest(model, { matter, lens, deep, reading, findings, earlier }));
  if (!answer.ok) return answer;
  const research = enquiry?.research ?? null;
  return { ok: true, advisor, model: answer.model, advice: answer.value, given: reading.given, research };
}

/** `proposed` is the option that this advisor's proposal became, if it picked one of its own. */
export function positionOf(
  { advisor, model, advice }: Advised,
  proposed: string | undefined,
  documents: Document[],
): Position {
  const byOption = <Value>({ [OWN_OPTION]: own, ...listed }: Record<string, Value>): Record<string, Value> =>
    proposed !== undefined && own !== undefined ? { ...listed, [proposed]: own } : listed;
  const { summary, confidence, assumptions, wouldChangeMind, unknowns, feasibility } = advice;
  return {
    seat: advisor.id,
    model,
    pick: proposed ?? advice.pick,
    proposal: proposed === undefined ? null : advice.proposal,
    summary,
    arguments: advice.arguments,
    confidence,
    chances: byOption(advice.chances),
    assumptions,
    wouldChangeMind,
    unknowns,
    citations: checkQuotations(documents, advice.citations ?? []),
    analysis: sectionsOf(advisor.lens, advice.analysis),
    feasibility: feasibility ? scoreFeasibility(byOption(feasibility.ratings), feasibility.missingFacts) : null,
  };
}

export function firstBallot({ seat, pick, confidence, summary, chances }: Position): Ballot {
  return { seat, pick, confidence, reason: summary, chances };
}
