import type { FollowUp } from "../core/journal.js";
import { entriesOf, type LogEntry } from "../core/log.js";
import type { PastDecision } from "../core/record/council.js";

/** Follow-ups are further steps in their run's own log, so they are exported and deleted with it. */

export const FOLLOW_UP = "follow-up/";

/** The logged input of a follow-up: all that its request depends on besides the record. */
export interface Query extends Pick<FollowUp, "seat" | "name" | "model" | "question"> {
  today: string;
  since: Pick<PastDecision, "outcome" | "failedAssumptions">;
  /** What this seat had been asked before. */
  earlier: { question: string; answer: string }[];
}

export function isFollowUp(entry: LogEntry): boolean {
  return entry.key.startsWith(`${entry.type}:${FOLLOW_UP}`);
}

/** The oldest first. */
export function followUpsIn(log: readonly LogEntry[]): FollowUp[] {
  const answers = new Map(entriesOf(log, "answered").map((entry) => [entry.step, entry]));
  return entriesOf(log.filter(isFollowUp), "input").map(({ name: step, at, value }) => {
    const { seat, name, model, question } = value as Query;
    const answer = (answers.get(step)?.value as { answer: string } | undefined)?.answer ?? null;
    return { step, askedAt: at, seat, name, model, question, answer };
  });
}
