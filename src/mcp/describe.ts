import { InputError } from "../core/errors.js";
import { SKILL } from "../core/journal.js";
import { entriesOf, type LogEntry } from "../core/log.js";
import { lines, listed, paragraphs } from "../core/prompt.js";
import type { RunRecord } from "../core/record/index.js";
import type { RunSummary } from "../core/store.js";
import type { FollowUpResult } from "../library/journal/follow-up.js";
import { shorten } from "../views/shorten.js";
import { renderSummary } from "../views/summary.js";
import { en } from "../views/wording/en.js";
import { inToolTerms } from "./tool.js";

type Settled = { id: string } & (
  | { record: RunRecord }
  | { requests: readonly { step: string }[] }
  | { stop: { message: string } }
);

/** Every result about a run opens with the same two lines. */
export function describeStatus(id: string, status: string, ...rest: string[]): string {
  return paragraphs(`id: ${id}\nstatus: ${status}`, ...rest);
}

/** Names steps and never quotes them, so that the caller's context holds no seat's work. */
export function progressOf(log: readonly LogEntry[]): string {
  const answered = entriesOf(log, "answered").map(({ step }) => step);
  const over = new Set([...answered, ...entriesOf(log, "dropped").map(({ step }) => step)]);
  const open = new Set(entriesOf(log, "asked").flatMap(({ step }) => (over.has(step) ? [] : [step])));
  const last = log.at(-1);
  return lines(
    `Answered: ${answered.join(", ") || "nothing yet"}.`,
    open.size > 0 && `Under way: ${[...open].join(", ")}.`,
    last?.type === "waiting" && `Waiting to try again: ${last.reason}`,
  );
}

export function describeRunning(id: string, log: readonly LogEntry[], notices: readonly string[]): string {
  const onward = `Call council_wait with id ${id}, again and again until the status changes.`;
  return describeStatus(id, "running", inToolTerms(lines(...notices)), progressOf(log), onward);
}

/** Takes any `RunResult`. A stopped run is thrown nowhere: it is a state, with the way on. */
export function describeResult(result: Settled, notices: readonly string[] = []): string {
  const { id } = result;
  const notes = inToolTerms(lines(...notices));
  if ("record" in result) {
    const { record } = result;
    const onward =
      record.status === "declined"
        ? 'If the user wants a council all the same, start again with "force".'
        : `For the detail, call council_read with id ${id}.`;
    return describeStatus(id, record.status, notes, renderSummary(record).trim(), onward);
  }
  if ("stop" in result) {
    const onward = `Every answer so far is kept. Once that is put right, council_resume with id ${id} goes on.`;
    return describeStatus(id, "stopped", notes, inToolTerms(result.stop.message), onward);
  }
  const steps = result.requests.map(({ step }) => step);
  const onward =
    "Give each step to a fresh sub-agent of its own, which reads it with council_next (id and step) and answers with " +
    "council_submit. Read none yourself. When they have all finished, call council_next with the id alone.";
  return describeStatus(id, "waiting", notes, listed("Steps to answer", steps), onward);
}

export function describeFollowUp(result: FollowUpResult): string {
  const { id, status } = result;
  const again = "call council_follow_up again with the same arguments";
  if (status === "done")
    return describeStatus(id, status, result.trial ? en.notices.trial : "", `${result.name}:`, result.answer);
  if (status === "stopped") return describeStatus(id, status, inToolTerms(result.stop.message), `To go on, ${again}.`);
  const onward =
    `Give step ${result.step} to a fresh sub-agent, which reads it with council_next (id and step) and answers with ` +
    `council_submit. Then ${again} for the answer.`;
  return describeStatus(id, status, onward);
}

/** An entry from the skill's log is finished, but has no record to describe. */
export function refuseIfImported({ id, protocol }: RunSummary): void {
  if (protocol !== SKILL) return;
  throw new InputError(`${id} came from the ${SKILL} skill's log, which holds no record. council_decision shows it.`);
}

export function describeRuns(runs: readonly RunSummary[]): string {
  const rows = runs.map(({ id, startedAt, status, question, headline }) =>
    lines(`${id}  ${startedAt}  ${status}  ${shorten(question, 200)}`, headline && `  → ${shorten(headline, 200)}`),
  );
  return rows.join("\n");
}
