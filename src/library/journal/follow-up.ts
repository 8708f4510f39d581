import { localDate } from "../../core/dates.js";
import { InputError } from "../../core/errors.js";
import type { Decision, FollowUp } from "../../core/journal.js";
import { without } from "../../core/leaning.js";
import { inputIn, type Stop } from "../../core/log.js";
import { isHostModel, TRIAL_MODEL } from "../../core/model.js";
import type { Seat } from "../../core/record/common.js";
import type { CouncilRecord } from "../../core/record/council.js";
import type { RunRecord } from "../../core/record/index.js";
import type { HostRequest } from "../../core/run.js";
import { lensesIn } from "../../council/input.js";
import { followUpRequest } from "../../council/stages/follow-up.js";
import { DirectDriver } from "../../engine/direct-driver.js";
import type { Driver } from "../../engine/driver.js";
import { type Ending, execute } from "../../engine/execute.js";
import { HostDriver, type WaitingStep } from "../../engine/host-driver.js";
import { RunLog } from "../../engine/run-log.js";
import { FOLLOW_UP, followUpsIn, type Query } from "../../journal/follow-ups.js";
import { pastDecisionOf } from "../../journal/past.js";
import type { ModelChoice } from "../../models/index.js";
import { askEssential } from "../../stages/attendance.js";
import { openLog, resultFor } from "../drive.js";
import { withLease } from "../lease.js";
import type { CommonOptions, RunResult } from "../options.js";
import { finishedRecord } from "../runs.js";
import { override, withModels } from "../settings.js";
import { type Workspace, withWorkspace } from "../workspace.js";
import { findDecision } from "./decisions.js";
import { councilInputIn } from "./revisit.js";

export interface FollowUpOptions extends CommonOptions {
  /** An advisor's id or name. The chair answers if there is none. */
  seat?: string;
  /** The model that sat in that seat, if not given. */
  model?: ModelChoice;
  /** US dollars, for this answer alone. `null` lifts a configured budget. */
  budget?: number | null;
  /** Tokens, in the same way. */
  maxTokens?: number | null;
}

/** Asking the same again goes on with a follow-up that waits or has stopped, and repeats an answer without a call. */
export type FollowUpResult = Omit<FollowUp, "answer"> & { id: string } & (
    | { status: "done"; answer: string; trial: boolean }
    /** The host answers these with `submit`. */
    | { status: "waiting"; requests: HostRequest[] }
    | { status: "stopped"; stop: Stop }
  );

const MOST_FOLLOW_UP_CHARACTERS = 20_000;
const MOST_EARLIER = 5;

/** Asks the chair or one advisor of a finished council a question, with the record in hand. */
export function followUp(id: string, text: string, options: FollowUpOptions = {}): Promise<FollowUpResult> {
  return withWorkspace(options, async (workspace) => {
    const record = await recordToAsk(workspace, id);
    const decision = await findDecision(workspace, record.id);
    // Checked before the cut, which is slow on a long text, and after it, which may leave nothing.
    const question = checkFollowUp(without(checkFollowUp(text), decision.entry.withheld));
    const seat = seatIn(record, options.seat);
    const arrangement = override(workspace, options, {
      seating: { models: [modelFor(record, options.seat)], seats: {} },
      budgetUsd: workspace.config.budget ?? null,
      outDir: "",
    });
    const { seating } = arrangement.settings;
    const asked = { seat: seat?.id ?? null, name: seat?.name ?? "Chair", model: seating.chair, question };
    const log = await openLog(workspace, record.id);
    const { answer, ...known } = await enter(decision, log, asked);
    const about = { id: record.id, ...known };
    const trial = record.trial || asked.model === TRIAL_MODEL;
    if (answer !== null) return { status: "done", ...about, answer, trial };

    const host = new HostDriver();
    const ending = isHostModel(asked.model)
      ? await pursue(workspace, record, log, known.step, () => host)
      : await withLease(workspace.store, record.id, async (lost) => {
          const held = { ...workspace, signal: AbortSignal.any([workspace.signal, lost]) };
          // Read afresh: the lease's last holder may have answered this very question.
          const latest = await openLog(held, record.id);
          return withModels(held, arrangement, (models) =>
            pursue(held, record, latest, known.step, (own) => new DirectDriver(models, own, arrangement.settings)),
          );
        });
    if (ending.status === "finished") return { status: "done", ...about, answer: ending.value, trial };
    if (ending.status === "stopped") return { status: "stopped", ...about, stop: ending.stop };
    return { status: "waiting", ...about, requests: host.waiting.map(({ request }) => request) };
  });
}

export async function recordToAsk(workspace: Workspace, id: string): Promise<CouncilRecord> {
  const record = await finishedRecord(workspace, id);
  if (record.status !== "done" || record.protocol !== "council") {
    const what = record.status === "declined" ? "was declined by triage" : "is a committee's meeting";
    throw new InputError(`Only a council that gave a verdict takes questions, and run ${record.id} ${what}.`);
  }
  return record;
}

/** The model that sat in this seat. */
export function modelFor(record: CouncilRecord, seat: string | undefined): string {
  return seatIn(record, seat)?.model ?? record.verdict.chairModel;
}

function checkFollowUp(text: string): string {
  if (text.trim() === "") throw new InputError('There is no question. Give one, such as "What if prices fall?"');
  if (text.length <= MOST_FOLLOW_UP_CHARACTERS) return text.trim().toWellFormed();
  throw new InputError('A question may have at most 20,000 characters. For that much news, use "council revisit".');
}

function seatIn({ seats, positions }: CouncilRecord, named = "chair"): Seat | null {
  const key = (text: string): string =>
    text
      .trim()
      .toLowerCase()
      .replace(/[\s_-]+/g, "-");
  const present = seats.filter(({ id }) => positions.some(({ seat }) => seat === id));
  const seat = present.find(({ id, name }) => key(id) === key(named) || key(name) === key(named));
  if (seat || key(named) === "chair") return seat ?? null;
  throw new InputError(`"${named}" did not sit. Ask one of: chair, ${present.map(({ id }) => id).join(", ")}.`);
}

/** Finds this follow-up in the log, or adds it. Another process may take a number first. */
async function enter(
  decision: Decision,
  log: RunLog,
  asked: Pick<FollowUp, "seat" | "name" | "model" | "question">,
): Promise<FollowUp> {
  const { outcome, failedAssumptions } = pastDecisionOf(decision);
  for (;;) {
    const all = followUpsIn(log.entries());
    const own = all.filter(({ seat }) => seat === asked.seat);
    const same = own.find(({ model, question }) => model === asked.model && question === asked.question);
    if (same) return same;
    const earlier = own.flatMap(({ question, answer }) => (answer ? { question, answer } : [])).slice(-MOST_EARLIER);
    const value: Query = { ...asked, today: localDate(new Date()), since: { outcome, failedAssumptions }, earlier };
    const name = `${FOLLOW_UP}${all.length + 1}`;
    await log.add(name, { type: "input", name, value });
  }
}

function pursue(
  { store, signal, emit }: Workspace,
  record: CouncilRecord,
  log: RunLog,
  step: string,
  driverFor: (own: RunLog) => Driver,
): Promise<Ending<string>> {
  const entries = log.entries();
  const { model, seat, ...query } = inputIn<Query>(entries, step) as Query;
  const lens = lensesIn(councilInputIn(entries)).find(({ id }) => id === seat) ?? null;
  const request = followUpRequest(model, { ...query, record, lens });
  // A log of this step alone: the council's own spending is no part of the budget, and a stop here is not the run's.
  const append: typeof store.append = async (id, entry) => (entry.type === "stopped" ? entry : store.append(id, entry));
  const steps = entries.filter((entry) => "step" in entry && entry.step === step);
  const own = new RunLog(record.id, { append }, steps, emit);
  const seating = { chair: model, models: [model], seats: {} };
  return execute(async (run) => (await askEssential(run, step, request)).value.answer, {
    ...{ log: own, driver: driverFor(own), seating, signal, inherited: [] },
  });
}

/** Where a finished run stands for its host, who may have follow-ups to answer. */
export async function awaitedFollowUps(
  workspace: Workspace,
  record: RunRecord,
  log: RunLog,
): Promise<{ log: RunLog; result: RunResult; waiting: WaitingStep[] }> {
  const open = followUpsIn(log.entries()).filter(({ model, answer }) => answer === null && isHostModel(model));
  const host = new HostDriver();
  for (const { step } of open) await pursue(workspace, record as CouncilRecord, log, step, () => host);
  const requests = host.waiting.map(({ request }) => request);
  return {
    log: open.length > 0 ? await openLog(workspace, record.id) : log,
    result: requests.length > 0 ? { status: "waiting", id: record.id, requests } : resultFor(record),
    waiting: host.waiting,
  };
}
