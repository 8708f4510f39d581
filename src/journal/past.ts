import { localDate } from "../core/dates.js";
import { type Decision, standingOutcome } from "../core/journal.js";
import { without } from "../core/leaning.js";
import type { PastDecision } from "../core/record/council.js";

const MOST_CHARACTERS = { decision: 500, other: 2_000 };

export function failedAssumptionsOf({ entry, outcomes }: Decision): string[] {
  const judged = standingOutcome(outcomes)?.assumptions ?? [];
  return judged.flatMap(({ index, held }) => (held ? [] : (entry.assumptions[index] ?? [])));
}

function whatHappened({ entry, outcomes }: Decision): string {
  const outcome = standingOutcome(outcomes);
  if (!outcome) return "";
  const fired = outcome.breakers.flatMap(({ index, fired }) => (fired ? (entry.breakers[index]?.signal ?? []) : []));
  const facts = [
    outcome.chose && `Chosen: ${outcome.chose.label}`,
    outcome.result && `Result: ${outcome.result}`,
    ...fired.map((signal) => `Came true: ${signal}`),
    outcome.note,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** All that a later council may learn of a decision. The user's own note can repeat their leaning, so that is cut again. */
export function pastDecisionOf(decision: Decision): PastDecision {
  const { id, startedAt, withheld, ...entry } = decision.entry;
  const clean = (text: string, most = MOST_CHARACTERS.other): string => {
    const kept = without(text, withheld).trim();
    return kept.length > most ? `${kept.slice(0, most).toWellFormed()}…` : kept;
  };
  return {
    id,
    date: localDate(new Date(startedAt)),
    decision: clean(entry.decision, MOST_CHARACTERS.decision),
    recommendation: clean(entry.recommendation),
    outcome: clean(whatHappened(decision)) || null,
    failedAssumptions: failedAssumptionsOf(decision).map((text) => clean(text)),
  };
}
