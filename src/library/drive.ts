import { setTimeout } from "node:timers/promises";
import { InputError } from "../core/errors.js";
import { SKILL } from "../core/journal.js";
import { entriesOf, inputIn, type LogEntry, modelsIn, type RunSettings } from "../core/log.js";
import { isHostModel, type Model, TRIAL_MODEL } from "../core/model.js";
import { type Envelope, FORMAT_VERSION } from "../core/record/common.js";
import type { RunRecord } from "../core/record/index.js";
import type { Run } from "../core/run.js";
import { ESCALATES, FIRST_MODE } from "../council/affordable.js";
import type { Clarify } from "../council/input.js";
import { hasCeiling } from "../engine/budget.js";
import { DirectDriver } from "../engine/direct-driver.js";
import type { Driver } from "../engine/driver.js";
import { droppedIn, execute } from "../engine/execute.js";
import { HostDriver, type WaitingStep } from "../engine/host-driver.js";
import { RunLog } from "../engine/run-log.js";
import { usageOf } from "../engine/usage.js";
import { journalEntryOf } from "../journal/entry.js";
import { BASELINE, type Baseline, withMoved } from "../journal/moved.js";
import { Forecast } from "./estimate/forecast.js";
import { hostTerms } from "./estimate/index.js";
import { RunPurse } from "./estimate/purse.js";
import type { Terms } from "./estimate/rehearsal.js";
import { loadFileViews, writeFiles } from "./files.js";
import { withLease } from "./lease.js";
import type { RunResult } from "./options.js";
import { CHARGE, type Charge, headlineOf, runProtocol } from "./protocols.js";
import { type Plan, register } from "./register.js";
import { withModels } from "./settings.js";
import type { Workspace } from "./workspace.js";

const FIRST_CALL_LEAVES_MS = 100;

export function hold(workspace: Workspace, plan: Plan, clarify?: Clarify): Promise<RunResult> {
  return withModels(workspace, plan, (models) => begin(workspace, plan, models, clarify));
}

/** Stores and drives a new run whose models are open. */
export async function begin(
  workspace: Workspace,
  plan: Plan,
  models: ReadonlyMap<string, Model>,
  clarify?: Clarify,
): Promise<RunResult> {
  const id = await register(workspace, plan);
  workspace.emit({ type: "started", id, seating: plan.settings.seating, resumed: false });
  return drive(workspace, id, plan.settings, models, clarify);
}

export async function openLog({ store, emit }: Workspace, id: string): Promise<RunLog> {
  return new RunLog(id, store, await store.readLog(id), emit);
}

export function settingsIn(log: readonly LogEntry[]): RunSettings {
  if (inputIn(log, SKILL)) {
    throw new InputError(`An entry from the ${SKILL} skill has no steps to go on with. "council show" shows it.`);
  }
  const last = entriesOf(log, "settings").at(-1);
  if (!last) throw new Error("The run's log has no settings.");
  return last.settings;
}

export function chargeIn(log: readonly LogEntry[]): Charge {
  const charge = inputIn<Charge>(log, CHARGE);
  if (!charge) throw new Error("The run's log has no charge.");
  return charge;
}

/** Takes a run as far as it can go, under these settings. */
export async function drive(
  workspace: Workspace,
  id: string,
  settings: RunSettings,
  models: ReadonlyMap<string, Model>,
  clarify?: Clarify,
): Promise<RunResult> {
  const settled = async (): Promise<RunLog> => {
    const log = await openLog(workspace, id);
    const changed = JSON.stringify(settings) !== JSON.stringify(settingsIn(log.entries()));
    if (changed) await log.addNext("run", { type: "settings", settings });
    return log;
  };
  const forecastFor = (log: RunLog, terms: ReadonlyMap<string, Terms>): Forecast =>
    new Forecast(chargeIn(log.entries()), settings.seating, terms);
  const isNew = (log: RunLog): boolean => !log.entries().some(({ type }) => type === "asked" || type === "replied");
  const announce = async (forecast: Forecast): Promise<void> =>
    workspace.emit({ type: "estimate", estimate: await forecast.estimate() });
  if (isHostModel(settings.seating.chair)) {
    const log = await settled();
    const terms = new Map(modelsIn(settings.seating).map((model) => [model, hostTerms(model)]));
    if (isNew(log)) await announce(forecastFor(log, terms));
    return (await replayForHost(workspace, log, clarify)).result;
  }
  return withLease(workspace.store, id, async (lost) => {
    await workspace.store.setStatus(id, "running");
    const log = await settled();
    const signal = AbortSignal.any([workspace.signal, lost]);
    const forecast = forecastFor(log, models);
    const tell = (message: string): void => workspace.emit({ type: "notice", message });
    const purse = hasCeiling(settings) ? new RunPurse(forecast, settings, () => log.entries(), tell) : undefined;
    const fresh = isNew(log);
    // A ceiling needs the rehearsal before the first call. Otherwise it is done while that call is on its way.
    if (fresh && purse) await announce(forecast);
    const result = advance(
      { ...workspace, signal },
      log,
      new DirectDriver(models, log, settings, purse),
      clarify,
      purse,
    );
    await Promise.race([result, setTimeout(FIRST_CALL_LEAVES_MS)]);
    // The run is under way, so it must be seen to its end whatever becomes of these.
    const meanwhile = Promise.allSettled([fresh && !purse && announce(forecast), loadFileViews()]);
    return result.finally(() => meanwhile);
  });
}

/** It calls no model, so any number of processes may do this at once. */
export async function replayForHost(
  workspace: Workspace,
  log: RunLog,
  clarify?: Clarify,
): Promise<{ result: RunResult; waiting: WaitingStep[] }> {
  const driver = new HostDriver();
  const result = await advance(workspace, log, driver, clarify);
  if (result.status !== "waiting") return { result, waiting: [] };
  const waiting = driver.waiting.toSorted((a, b) => (a.request.step < b.request.step ? -1 : 1));
  return { result: { ...result, requests: waiting.map(({ request }) => request) }, waiting };
}

async function advance(
  workspace: Workspace,
  log: RunLog,
  driver: Driver,
  clarify?: Clarify,
  purse?: RunPurse,
): Promise<RunResult> {
  const { store, signal } = workspace;
  const id = log.runId;
  const charge = chargeIn(log.entries());
  const { seating, outDir } = settingsIn(log.entries());
  const inherited = charge.forkOf === null ? [] : await store.readLog(charge.forkOf);
  const protocol = async (run: Run): ReturnType<typeof runProtocol> => {
    // A fork may find every answer in the run that it came from.
    const entries = [...log.entries(), ...inherited];
    const message = await purse?.refusal(inputIn(entries, FIRST_MODE), inputIn(entries, ESCALATES));
    if (message && inherited.length === 0) return run.stop({ cause: "budget", message });
    return runProtocol({ ...run, purse }, charge, clarify);
  };
  const ending = await execute(protocol, { log, driver, seating, signal, inherited });
  if (ending.status !== "finished") {
    await store.setStatus(id, ending.status);
    return ending.status === "waiting"
      ? { status: "waiting", id, requests: [] }
      : { status: "stopped", id, stop: ending.stop };
  }
  const baseline = inputIn<Baseline>(log.entries(), BASELINE);
  const bare = withMoved({ ...envelopeOf(log, charge), ...ending.value }, baseline);
  const record = bare.status === "declined" ? bare : await writeFiles(bare, log.entries(), outDir);
  await store.saveRecord(record, headlineOf(record), journalEntryOf(record, baseline?.withheld));
  return resultFor(record);
}

export function resultFor(record: RunRecord): RunResult {
  const { id } = record;
  return record.status === "declined" ? { status: "declined", id, record } : { status: "done", id, record };
}

function envelopeOf(log: RunLog, { input, revisits }: Charge): Envelope {
  const entries = log.entries();
  const answers = entriesOf(entries, "answered");
  const models = [...new Set(answers.map(({ model }) => model))].sort();
  const replies = entriesOf(entries, "replied");
  const omitted = replies
    .filter(
      (reply) =>
        reply.omitted.length > 0 &&
        answers.some(({ step, attempt }) => step === reply.step && attempt === reply.attempt),
    )
    .map(({ step, omitted }) => ({ step, parts: omitted }));
  return {
    formatVersion: FORMAT_VERSION,
    id: log.runId,
    startedAt: entries[0]?.at ?? "",
    finishedAt: replies.at(-1)?.at ?? "",
    seed: input.seed,
    driver: models.some(isHostModel) ? "host" : "direct",
    models,
    trial: models.includes(TRIAL_MODEL),
    revisits,
    dropped: droppedIn(log),
    omitted: omitted.sort((a, b) => (a.step < b.step ? -1 : 1)),
    usage: usageOf(entries),
    files: { report: null, transcript: null },
  };
}
