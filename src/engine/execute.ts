import { setMaxListeners } from "node:events";
import { entriesOf, inputIn, type LogEntry, type Missing, type Seating, type Stop } from "../core/log.js";
import type { Run } from "../core/run.js";
import { type Asking, ask, roundName } from "./ask.js";
import type { Driver } from "./driver.js";
import type { RunLog } from "./run-log.js";

export interface Execution {
  log: RunLog;
  driver: Driver;
  seating: Seating;
  signal: AbortSignal;
  inherited: readonly LogEntry[];
}

export type Ending<Value> =
  { status: "finished"; value: Value } | { status: "stopped"; stop: Stop } | { status: "waiting" };

const PAUSED = Symbol("paused");
const CANCELLED: Stop = { cause: "cancelled", message: "The run was stopped before it finished." };

/**
 * Runs a protocol until it returns or can get no further. A step that has to wait leaves its promise
 * pending, so the protocol has paused when nothing is in flight and it still has not returned.
 */
export async function execute<Value>(
  protocol: (run: Run) => Promise<Value>,
  { log, driver, seating, signal, inherited }: Execution,
): Promise<Ending<Value>> {
  const winding = new AbortController();
  const returned = new AbortController();
  const signals = {
    winding: AbortSignal.any([signal, winding.signal]),
    cancel: AbortSignal.any([signal, returned.signal]),
  };
  setMaxListeners(0, signals.winding, signals.cancel);
  const asking: Asking = { log, driver, signals, inherited };
  let stop: Stop | undefined;
  let finished: { value: Value } | undefined;
  let failure: { error: unknown } | undefined;
  let busy = 0;
  let onQuiet = (): void => {};
  const quiet = new Promise<void>((resolve) => {
    onQuiet = resolve;
  });

  const pause = (reason: Stop | null): typeof PAUSED => {
    if (reason) {
      stop ??= reason;
      winding.abort();
    }
    return PAUSED;
  };
  const fail = (error: unknown): typeof PAUSED => {
    if (!signal.aborted) failure ??= { error };
    winding.abort();
    return PAUSED;
  };
  const checkQuiet = (): void => void setImmediate(() => busy === 0 && onQuiet());
  const track = async <Result>(work: () => Promise<Result | typeof PAUSED>): Promise<Result> => {
    busy++;
    const result = await work().catch(fail);
    busy--;
    checkQuiet();
    return result === PAUSED ? new Promise<never>(() => {}) : result;
  };

  const run: Run = {
    id: log.runId,
    seating,
    abilitiesOf: async (model) => driver.abilitiesOf(model),
    ask: (step, request) =>
      track(async () => {
        const result = await ask(asking, step, request);
        return "ok" in result ? result : pause(result.stop);
      }),
    remember: <Found>(name: string, find: () => Found | Promise<Found>) =>
      track(async () => {
        const known = log.find("input", name);
        if (known) return known.value as Found;
        const value = inputIn<Found>(inherited, name) ?? (await find());
        return (await log.add(name, { type: "input", name, value })).value as Found;
      }),
    goOnWithout: (missing) =>
      track(async () => {
        for (const { step, model, cause, reason } of missing) {
          await log.add(roundName(log, step), { type: "dropped", step, model, cause, reason });
        }
      }),
    stop: (reason, missing = []) =>
      track<never>(async () => {
        pause(reason);
        for (const { step } of missing) {
          const attempt = entriesOf(log.entries(), "replied").filter((reply) => reply.step === step).length;
          await log.addNext(step, { type: "reopened", step, attempt });
        }
        return PAUSED;
      }),
    checkModels: (models) =>
      track(async () => {
        const fault = (await Promise.all(models.map((model) => driver.check(model, signals)))).find(Boolean);
        return fault ? pause(fault) : undefined;
      }),
  };

  void protocol(run)
    .then((value) => {
      finished = { value };
      winding.abort();
      returned.abort();
    }, fail)
    .finally(checkQuiet);
  await quiet;

  if (failure) throw failure.error;
  if (finished) return { status: "finished", ...finished };
  if (signal.aborted) stop ??= CANCELLED;
  if (!stop) return { status: "waiting" };
  await log.addNext("run", { type: "stopped", ...stop });
  return { status: "stopped", stop };
}

/** The drop-outs that stand, in the order of their step keys. */
export function droppedIn(log: RunLog): Missing[] {
  return entriesOf(log.entries(), "dropped")
    .filter((entry) => entry === log.find("dropped", roundName(log, entry.step)))
    .map(({ step, model, cause, reason }) => ({ step, model, cause, reason }))
    .sort((a, b) => (a.step < b.step ? -1 : 1));
}
