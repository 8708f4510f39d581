import type { DueReview, FollowUp } from "../../core/journal.js";
import type { RunStatus, RunSummary } from "../../core/store.js";
import * as decisions from "../../library/journal/decisions.js";
import { dueReviews } from "../../library/journal/due.js";
import * as asking from "../../library/journal/follow-up.js";
import { UnderWay } from "../../library/lease.js";
import { summaryOf } from "../../library/runs.js";
import type { Caller } from "../context.js";
import { Problem } from "../problem.js";
import type { FollowUpRequest, OutcomeRequest } from "../requests.js";
import type { RunItem, RunPage, RunView } from "../responses.js";
import { type Desk, runNamed } from "./desk.js";
import { itemsFor, unseal } from "./picks.js";
import { read } from "./reading.js";

const PAGE = 20;

/** A cursor holds the last run's start and id, so it outlasts that run. */
function placeOf(cursor: string): { startedAt: string; id: string } {
  const [, startedAt, id] = /^(\d{4}-[\w:.+-]+) ([\w-]+)$/.exec(Buffer.from(cursor, "base64url").toString()) ?? [];
  if (startedAt && id) return { startedAt, id };
  throw new Problem("invalid", "That cursor is not one of this list's. Start again from the first page.");
}

export async function list(
  desk: Desk,
  caller: Caller,
  { limit = PAGE, cursor, status }: { limit?: number; cursor?: string; status?: RunStatus } = {},
): Promise<RunPage> {
  // A run whose process has died is still stored as running.
  const statuses: RunStatus[] | undefined =
    status === "stopped" || status === "queued" ? [status, "running"] : status && [status];
  const found = await desk.workspace.store.listRuns({
    statuses,
    after: cursor ? placeOf(cursor) : undefined,
    limit: limit + 1,
  });
  const page = found.slice(0, limit).map(summaryOf);
  const last = found.length > limit ? page.at(-1) : undefined;
  return {
    runs: await itemsFor(desk, caller, status ? page.filter((run) => run.status === status) : page),
    next: last ? Buffer.from(`${last.startedAt} ${last.id}`).toString("base64url") : null,
  };
}

export async function search(desk: Desk, caller: Caller, text: string, limit = PAGE): Promise<RunItem[]> {
  return itemsFor(desk, caller, await decisions.searchJournal(text, { ...desk.common, limit }));
}

/** A review that is still sealed comes without what the council advised. */
export async function due(desk: Desk, caller: Caller, { all = false } = {}): Promise<DueReview[]> {
  const reviews = await dueReviews({ ...desk.common, all });
  const runs = await Promise.all(reviews.map(({ id }) => runNamed(desk, id)));
  const items = await itemsFor(desk, caller, runs);
  return reviews.map((review, index) =>
    items[index]?.sealed ? { ...review, recommendation: "", breakers: [] } : review,
  );
}

async function decided(desk: Desk, prefix: string): Promise<RunSummary> {
  const run = await runNamed(desk, prefix);
  if (run.status !== "done") throw new Problem("conflict", `Run ${run.id} is ${run.status}, so it has no verdict.`);
  return run;
}

export async function recordOutcome(
  desk: Desk,
  caller: Caller,
  prefix: string,
  request: OutcomeRequest,
): Promise<RunView> {
  const { id } = await decided(desk, prefix);
  await decisions.recordOutcome(id, { ...request, ...desk.common, recordedBy: caller.name });
  return read(desk, caller, id);
}

export async function followUp(
  desk: Desk,
  caller: Caller,
  prefix: string,
  request: FollowUpRequest,
): Promise<FollowUp> {
  const { policy } = desk;
  const run = await decided(desk, prefix);
  const { id } = run;
  const seated = async (): Promise<string> =>
    asking.modelFor(await asking.recordToAsk(desk.workspace, id), request.seat);
  const model = request.model === undefined ? policy.checkModel(await seated()) : policy.model(request.model);
  const budget = policy.budget(request.budget);
  const settle = await desk.daily.reserve("follow-up", id, budget);
  try {
    const result = await asking.followUp(id, request.question, { ...desk.common, seat: request.seat, model, budget });
    if (result.status !== "done")
      throw new Problem("no-answer", "stop" in result ? result.stop.message : "No answer came.");
    // The answer gives the verdict away, which a refusal does not.
    await unseal(desk, caller, run);
    const { step, askedAt, seat, name, question, answer } = result;
    return desk.conceal({ step, askedAt, seat, name, model, question, answer });
  } catch (error) {
    throw error instanceof UnderWay
      ? new Problem("conflict", "Another question is being answered. Wait for it.")
      : error;
  } finally {
    await settle();
  }
}
