import type { LimitFunction } from "p-limit";
import type { RunSummary } from "../../core/store.js";
import type { Dispatcher } from "../../library/dispatch/index.js";
import { liveLease } from "../../library/lease.js";
import type { CommonOptions } from "../../library/options.js";
import { summaryOf } from "../../library/runs.js";
import type { Workspace } from "../../library/workspace.js";
import { Problem } from "../problem.js";
import type { Conceal } from "./conceal.js";
import type { Policy } from "./policy.js";
import type { DailyLimit } from "./spend.js";

/** What the service's parts share. */
export interface Desk {
  workspace: Workspace;
  /** Makes a library call work in `workspace`. */
  common: CommonOptions;
  dispatcher: Dispatcher;
  policy: Policy;
  daily: DailyLimit;
  conceal: Conceal;
  /** Requests to start take turns, so that a repeat finds the first, and one upload is unpacked at a time. */
  inTurn: LimitFunction;
}

export async function runNamed({ workspace }: Desk, prefix: string): Promise<RunSummary> {
  const idPrefix = prefix.toLowerCase();
  const [run, other] = /^[\w-]{1,80}$/.test(prefix) ? await workspace.store.listRuns({ idPrefix, limit: 2 }) : [];
  if (!run) throw new Problem("not-found", "No run has that id. It may have been deleted.");
  if (other && run.id !== idPrefix)
    throw new Problem("invalid", `More than one run starts with "${prefix}". Give more of the id.`);
  // Until its worker has let go, a stopped run may yet be queued again, and cannot be resumed.
  const isHeld = run.status === "stopped" && (run.dispatched || liveLease(run.holder));
  return { ...summaryOf(run), ...(isHeld && { status: "running" }) };
}
