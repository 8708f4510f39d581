import { InputError } from "../core/errors.js";
import type { LogEntry, Stop } from "../core/log.js";
import type { RunRecord } from "../core/record/index.js";
import type { RunStatus, RunSummary, StoredRun } from "../core/store.js";
import { RunLog } from "../engine/run-log.js";
import { EVALUATION_PREFIX } from "../eval/trial.js";
import { isFollowUp } from "../journal/follow-ups.js";
import { cancelLease, liveLease } from "./lease.js";
import type { CommonOptions } from "./options.js";
import { type Workspace, withWorkspace } from "./workspace.js";

/** The name under which each further copy of a run's report is logged, so that `delete` finds it. */
export const COPIES = "copies";

export interface RunDetail extends RunSummary {
  /** Null until the run has finished. */
  record: RunRecord | null;
  /** Why a stopped run stopped. Null if its process died without saying. */
  stop: Stop | null;
  log: LogEntry[];
}

/** A run whose process has died is stopped or back in the queue, whatever the store says. */
export function summaryOf({ holder, dispatched, retries: _, ...run }: StoredRun): RunSummary {
  if (run.status !== "running" || liveLease(holder)) return run;
  return { ...run, status: dispatched ? "queued" : "stopped" };
}

/** The run that an id or an unambiguous prefix names. */
export async function findRun({ store }: Workspace, prefix: string): Promise<RunSummary> {
  const typed = prefix.trim().toLowerCase();
  const starting = (idPrefix: string): Promise<StoredRun[]> => store.listRuns({ idPrefix, limit: 10 });
  const found = typed === "" ? [] : await starting(typed);
  // The claude-council skill puts a q before the hash in its reports' names.
  const [run, ...others] = found.length === 0 && /^q[\da-f]{8}$/.test(typed) ? await starting(typed.slice(1)) : found;
  if (!run && typed.startsWith(EVALUATION_PREFIX)) {
    throw new InputError(`That is an evaluation. "council resume ${typed}" shows it, and "council eval" has the rest.`);
  }
  if (!run) throw new InputError(`No run has an id that starts with "${prefix}". "council list" shows them.`);
  if (others.length === 0) return summaryOf(run);
  const matches = [run, ...others].map(
    ({ id, startedAt, question }) =>
      `  ${id}  ${startedAt.slice(0, 10)}  ${question.slice(0, 60).replace(/\s+/g, " ")}`,
  );
  throw new InputError([`More than one run starts with "${prefix}". Give more of the id:`, ...matches].join("\n"));
}

/** The named run, or else the latest in one of these states. */
export async function findRunOrLatest(
  workspace: Workspace,
  prefix: string | undefined,
  statuses: RunStatus[],
): Promise<RunSummary> {
  if (prefix !== undefined) return findRun(workspace, prefix);
  const runs = (await workspace.store.listRuns({ statuses, limit: 100 })).map(summaryOf);
  const run = runs.find(({ status }) => status !== "running" && status !== "queued");
  if (!run) throw new InputError('No run is waiting to go on. "council list" shows them all; name one by its id.');
  return run;
}

export async function finishedRecord(workspace: Workspace, prefix: string): Promise<RunRecord> {
  const { id, status, protocol } = await findRun(workspace, prefix);
  const record = await workspace.store.readRecord(id);
  if (record) return record;
  const { SKILL } = await import("../core/journal.js");
  if (protocol === SKILL) {
    throw new InputError(
      `${id} came from the ${SKILL} skill's log, which holds no record. "council show ${id}" shows it.`,
    );
  }
  const remedy =
    status === "running" || status === "queued" ? "Wait for it." : `"council resume ${id}" goes on with it.`;
  throw new InputError(`Run ${id} has not finished. ${remedy}`);
}

export function checkLimit(limit: number): number {
  if (Number.isSafeInteger(limit) && limit >= 1) return limit;
  throw new InputError("The limit must be a whole number, at least 1.");
}

/** The newest first. */
export function listRuns(options: CommonOptions & { limit?: number } = {}): Promise<RunSummary[]> {
  const { limit = 20 } = options;
  return withWorkspace(options, async ({ store }) => {
    return (await store.listRuns({ limit: checkLimit(limit) })).map(summaryOf);
  });
}

export function getRun(id: string, options: CommonOptions = {}): Promise<RunDetail> {
  return withWorkspace(options, async (workspace) => {
    const run = await findRun(workspace, id);
    const log = await workspace.store.readLog(run.id);
    // A stop with entries after it was put right, and does not say why the run stands still now.
    const last = log.findLast(({ type }) => type !== "input");
    const stop =
      run.status === "stopped" && last?.type === "stopped" ? { cause: last.cause, message: last.message } : null;
    return { ...run, record: await workspace.store.readRecord(run.id), stop, log };
  });
}

/** Writes a finished run's report and transcript again, and returns their paths. */
export function writeReport(id: string, options: CommonOptions & { out?: string } = {}): Promise<RunRecord["files"]> {
  return withWorkspace(options, async (workspace) => {
    const { ensureWritable, reportsFolder, writeFiles } = await import("./files.js");
    const { store } = workspace;
    const record = await finishedRecord(workspace, id);
    const folder = reportsFolder(workspace, options.out);
    await ensureWritable(folder);
    const log = new RunLog(record.id, store, await store.readLog(record.id), () => {});
    const sitting = log.entries().filter((entry) => !isFollowUp(entry));
    const { files } = await writeFiles(record, sitting, folder);
    await log.add(`${COPIES}/${folder}`, { type: "input", name: COPIES, value: files });
    return files;
  });
}

/** Stops a run that is queued, or that any process is driving. It can be resumed. Returns false if it was neither. */
export function cancel(id: string, options: CommonOptions = {}): Promise<boolean> {
  return withWorkspace(options, async (workspace) => cancelLease(workspace.store, (await findRun(workspace, id)).id));
}
