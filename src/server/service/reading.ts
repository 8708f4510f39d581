import { SKILL, standingOutcome } from "../../core/journal.js";
import type { LogEntry } from "../../core/log.js";
import type { RunRecord } from "../../core/record/index.js";
import { followUpsIn, isFollowUp } from "../../journal/follow-ups.js";
import { OWN_PICK_KEY, ownPickIn } from "../../journal/own-pick.js";
import { renderReport } from "../../views/report.js";
import { renderTranscript } from "../../views/transcript.js";
import type { Caller } from "../context.js";
import { Problem } from "../problem.js";
import type { RunItem, RunView } from "../responses.js";
import { type Desk, runNamed } from "./desk.js";
import { itemsFor, optionsIn, unseal } from "./picks.js";

function addressesOf(record: RunRecord | null): RunRecord["files"] {
  if (record?.status !== "done") return { report: null, transcript: null };
  return { report: `/api/runs/${record.id}/report`, transcript: `/api/runs/${record.id}/transcript` };
}

export async function read(desk: Desk, caller: Caller, prefix: string, { reveal = true } = {}): Promise<RunView> {
  const { store } = desk.workspace;
  const run = await runNamed(desk, prefix);
  if (reveal) await unseal(desk, caller, run);
  // A run that finishes meanwhile is still answered as it was found, or its verdict would slip past the seal.
  const finished = run.status === "done" || run.status === "declined";
  const [[item], log, record, [decision]] = await Promise.all([
    itemsFor(desk, caller, [run]),
    store.readLog(run.id),
    finished ? store.readRecord(run.id) : null,
    finished ? store.readDecisions([run.id]) : [],
  ]);
  const last = log.findLast(({ type }) => type !== "input");
  const shown = item?.sealed === false;
  const outcomes = shown ? (decision?.outcomes ?? []) : [];
  const view = desk.conceal({
    ...(item as RunItem),
    stop: run.status === "stopped" && last?.type === "stopped" ? { cause: last.cause, message: last.message } : null,
    options: run.protocol === SKILL ? [] : optionsIn(log, record),
    ownPick: ownPickIn(log.find(({ key }) => key === OWN_PICK_KEY)),
    record: shown ? record : null,
    entry: shown ? (decision?.entry ?? null) : null,
    outcome: standingOutcome(outcomes),
    outcomes,
    followUps: shown ? followUpsIn(log) : [],
  });
  for (const part of [view.record, view.entry]) if (part) part.files = addressesOf(record);
  return view;
}

export async function log(desk: Desk, prefix: string): Promise<LogEntry[]> {
  return desk.conceal(await desk.workspace.store.readLog((await runNamed(desk, prefix)).id));
}

async function recordToShow(desk: Desk, caller: Caller, prefix: string): Promise<RunRecord> {
  const { id, record } = await read(desk, caller, prefix);
  if (record) return { ...record, files: addressesOf(null) };
  throw new Problem("conflict", `Run ${id} has no record to show. One is written when a run finishes.`);
}

export async function report(desk: Desk, caller: Caller, prefix: string): Promise<string> {
  return renderReport(await recordToShow(desk, caller, prefix));
}

export async function transcript(desk: Desk, caller: Caller, prefix: string): Promise<string> {
  const record = await recordToShow(desk, caller, prefix);
  const sitting = (await log(desk, record.id)).filter((entry) => !isFollowUp(entry));
  return renderTranscript(record, sitting);
}
