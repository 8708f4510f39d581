import { InputError } from "../../core/errors.js";
import { type Decision, type FollowUp, type Outcome, standingOutcome } from "../../core/journal.js";
import type { RunSummary } from "../../core/store.js";
import { followUpsIn } from "../../journal/follow-ups.js";
import { type OutcomeReport, outcomeFrom } from "../../journal/outcome.js";
import type { CommonOptions } from "../options.js";
import { checkLimit, findRun, summaryOf } from "../runs.js";
import { type Workspace, withWorkspace } from "../workspace.js";

export interface DecisionDetail extends Decision {
  /** Where things stand, with every correction applied. */
  outcome: Outcome | null;
  followUps: FollowUp[];
}

const MOST_SEARCH_CHARACTERS = 100_000;

export async function findDecision(workspace: Workspace, prefix: string): Promise<Decision> {
  const { id, status } = await findRun(workspace, prefix);
  const [decision] = await workspace.store.readDecisions([id]);
  if (decision) return decision;
  throw new InputError(
    status === "declined"
      ? `Run ${id} was declined, so it decided nothing. "council list" shows the others.`
      : `Run ${id} has no verdict yet. "council show ${id}" says how far it has got.`,
  );
}

async function detailOf(workspace: Workspace, id: string): Promise<DecisionDetail> {
  const { entry, outcomes } = await findDecision(workspace, id);
  const followUps = followUpsIn(await workspace.store.readLog(entry.id));
  return { entry, outcomes, outcome: standingOutcome(outcomes), followUps };
}

/** A finished run's journal entry, with all that has been recorded and asked since. */
export function getDecision(id: string, options: CommonOptions = {}): Promise<DecisionDetail> {
  return withWorkspace(options, (workspace) => detailOf(workspace, id));
}

/** Records what happened. Recording again corrects what it names, and the earlier entry is kept. */
export function recordOutcome(id: string, options: OutcomeReport & CommonOptions): Promise<DecisionDetail> {
  return withWorkspace(options, async (workspace) => {
    const { entry } = await findDecision(workspace, id);
    await workspace.store.addOutcome(entry.id, outcomeFrom(entry, options, new Date()));
    return detailOf(workspace, entry.id);
  });
}

/** Runs whose question, verdict or outcome has these words or forms of them, the best first. */
export function searchJournal(text: string, options: CommonOptions & { limit?: number } = {}): Promise<RunSummary[]> {
  return withWorkspace(options, async ({ store }) => {
    if (text.trim() === "") throw new InputError('There is nothing to search for. Give some words, such as "lease".');
    if (text.length > MOST_SEARCH_CHARACTERS) throw new InputError("Search for at most 100,000 characters.");
    return (await store.search(text, { limit: checkLimit(options.limit ?? 10) })).map(summaryOf);
  });
}
