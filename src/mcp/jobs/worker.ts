/** The background process: it calls one function of the library, and outlives the server that started it. */
import { existsSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { deserialize } from "node:v8";
import { messageOf } from "../../core/errors.js";
import type { RunEvent } from "../../core/events.js";
import type { FollowUpResult } from "../../library/journal/follow-up.js";
import { describeFollowUp } from "../describe.js";
import { type Job, type Order, stopFile, writeJob } from "./job-file.js";

const STOP_POLL_MS = 250;

const { folder, work, args, ...order } = deserialize(await buffer(process.stdin)) as Order;
let job = order.job;
let written: Promise<void> = Promise.resolve();

function update(change: Partial<Job>): void {
  job = { ...job, ...change };
  // A full disk fails the run's own store too, which reports it.
  written = written.then(() => writeJob(folder, job)).catch(() => {});
}

const notices = new Map<string, string>();

function onEvent(event: RunEvent): void {
  if (event.type === "started") update({ runId: event.id, begunAt: Date.now() });
  if (event.type !== "notice") return;
  notices.set(event.topic ?? event.message, event.message);
  update({ notices: [...notices.values()] });
}

function endingOf(result: object): Partial<Job> {
  // A follow-up has its run's id too, but waiting on that would give the verdict and not the answer.
  if (work === "followUp") return { output: describeFollowUp(result as FollowUpResult) };
  const isRun = "status" in result && "id" in result;
  return isRun ? { runId: String(result.id) } : { output: JSON.stringify(result, null, 1) };
}

const stopping = new AbortController();
process.once("SIGTERM", () => stopping.abort());
const watch = setInterval(() => existsSync(stopFile(folder, job)) && stopping.abort(), STOP_POLL_MS);

try {
  const options = { ...(args.at(-1) as object), onEvent, signal: stopping.signal };
  const library: Record<string, unknown> = await import("../../index.js");
  const perform = library[work] as (...args: unknown[]) => Promise<object>;
  const result = await perform(...args.slice(0, -1), options);
  update({ ended: true, ...endingOf(result) });
} catch (error) {
  update({ ended: true, error: stopping.signal.aborted ? "It was cancelled." : messageOf(error) });
} finally {
  clearInterval(watch);
}
