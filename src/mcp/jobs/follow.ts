import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../core/errors.js";
import { lines } from "../../core/prompt.js";
import type { RunSummary } from "../../core/store.js";
import { jobsFolder } from "../../library/files.js";
import { next } from "../../library/host.js";
import { findRun, getRun } from "../../library/runs.js";
import { type Workspace, withWorkspace } from "../../library/workspace.js";
import { describeResult, describeRunning, describeStatus, progressOf, refuseIfImported } from "../describe.js";
import type { Call, Place } from "../tool.js";
import { forgetJob, isJobName, type Job, readJob } from "./job-file.js";

/** Clients give up after 60. */
export const LONGEST_WAIT_SECONDS = 45;
const POLL_MS = 250;
const TAKES_LEASE_MS = 60_000;
const PROGRESS_MS = 2_000;

interface Standing {
  job: Job | null;
  /** Null while the job is still reading documents or fetching a model. */
  run: RunSummary | null;
  busy: boolean;
}

export function jobFolder(place: Place): Promise<string> {
  return withWorkspace(place, async (workspace) => jobsFolder(workspace));
}

/** `id` names a run or a job. */
export async function standingOf(workspace: Workspace, id: string): Promise<Standing> {
  const job = await readJob(jobsFolder(workspace), isJobName(id) ? id : (await findRun(workspace, id)).id);
  if (isJobName(id) && !job) throw new InputError(`There is no ${id}. council_list shows the runs that have begun.`);
  const runId = job ? job.runId : id;
  const run = runId === null ? null : await findRun(workspace, runId);
  // A job is at work a moment before its run says so. After that the run's lease is the better witness.
  const justBegun = Date.now() - (job?.begunAt ?? 0) < TAKES_LEASE_MS;
  const starting = job?.ended === false && (run === null || (run.status === "stopped" && justBegun));
  return { job, run, busy: starting || run?.status === "running" || run?.status === "queued" };
}

/** Waits for a run or a job, and says where it stands. What went wrong in the background is thrown here. */
export function follow(
  call: Call,
  id: string,
  { seconds, until = "settled" }: { seconds: number; until?: "started" | "settled" },
): Promise<string> {
  const deadline = Date.now() + Math.min(seconds, LONGEST_WAIT_SECONDS) * 1000;
  return withWorkspace(call.place, async (workspace) => {
    for (let reportAt = 0; ; await sleep(POLL_MS, undefined, { signal: call.signal })) {
      const standing = await standingOf(workspace, id);
      const { job, run, busy } = standing;
      if (!busy || Date.now() >= deadline || (until === "started" && run?.status === "running")) {
        if (job?.output) await forgetJob(jobsFolder(workspace), job);
        return describe(call.place, standing, isJobName(id) ? (job?.notices ?? []) : []);
      }
      if (Date.now() < reportAt) continue;
      reportAt = Date.now() + PROGRESS_MS;
      call.progress(run ? progressOf(await workspace.store.readLog(run.id)) : (job?.notices.at(-1) ?? "Setting up."));
    }
  });
}

async function describe(place: Place, { job, run, busy }: Standing, notices: string[]): Promise<string> {
  if (!run) {
    if (job?.error) throw new InputError(lines(...notices, job.error));
    const name = job?.name ?? "";
    const onward = `It is still at work, perhaps reading documents or fetching a model. Call council_wait with id ${name}.`;
    return job?.output ?? describeStatus(name, "running", lines(...notices), onward);
  }
  refuseIfImported(run);
  const { id, record, stop, status, log } = await getRun(run.id, place);
  if (record) return describeResult({ id, record }, notices);
  if (status === "waiting") return describeResult(await next(id, place), notices);
  if (busy || status === "running") return describeRunning(id, log, notices);
  const message = stop?.message ?? job?.error ?? "Its process ended before it finished.";
  return describeResult({ id, stop: { message } }, notices);
}
