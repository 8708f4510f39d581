import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { InputError } from "../core/errors.js";
import type { Stop } from "../core/log.js";
import type { Store } from "../core/store.js";
import { RunLog } from "../engine/run-log.js";

/** One process at a time calls a run's models, so that no step is paid for twice. */
interface Holder {
  token: string;
  /** Left out in a shared store, where two containers may have one name and not see each other's processes. */
  host?: string;
  pid?: number;
}

/** On one machine a death shows at once, so the term can be long. Across machines only silence shows it. */
const PACE = { local: { beatMs: 1_000, termMs: 120_000 }, shared: { beatMs: 2_000, termMs: 15_000 } };

export class UnderWay extends InputError {
  constructor(id: string) {
    super(`Run ${id} is already under way in another process. Wait for it, or stop it first.`);
  }
}

/** The holder, if it is still at work. */
export function liveLease(stored: string | null): Holder | null {
  const holder = stored === null ? null : (JSON.parse(stored) as Holder);
  try {
    if (holder?.pid && holder.host === hostname()) process.kill(holder.pid, 0);
    return holder;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH" ? null : holder;
  }
}

async function holderOf(store: Store, id: string): Promise<string | null> {
  return (await store.readRun(id))?.holder ?? null;
}

/** A holder that has died before its lease ran out. */
export async function deadHolderOf(store: Store, id: string): Promise<string | null> {
  const holder = await holderOf(store, id);
  return liveLease(holder) ? null : holder;
}

/** For work that takes no lease, and must not go on beside one. A finished run is held while it answers a follow-up. */
export async function refuseIfHeld(store: Store, id: string): Promise<void> {
  if (liveLease(await holderOf(store, id))) throw new UnderWay(id);
}

/**
 * `work` gets a signal that aborts when another process cancels the run or takes it over.
 * It must write through this same `store`, which refuses its writes after a take-over.
 */
export async function withLease<Result>(
  store: Store,
  id: string,
  work: (lost: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { beatMs, termMs } = store.shared ? PACE.shared : PACE.local;
  const holder: Holder = { token: randomUUID(), ...(!store.shared && { host: hostname(), pid: process.pid }) };
  const lease = { holder: JSON.stringify(holder), termMs };
  if (!(await store.claim(id, lease, await deadHolderOf(store, id)))) throw new UnderWay(id);
  const lost = new AbortController();
  let beating: Promise<void> | null = null;
  const beat = async (): Promise<void> => {
    // A store that fails here fails the run's next step too, which reports it.
    if ((await store.renew(id, lease).catch(() => "held")) !== "held") lost.abort();
    beating = null;
  };
  const timer = setInterval(() => {
    beating ??= beat();
  }, beatMs);
  try {
    return await work(lost.signal);
  } finally {
    clearInterval(timer);
    await beating;
    // A lease that cannot be given back runs out, and must not hide how the work ended.
    await store.release(id, lease.holder).catch(() => {});
  }
}

/** Says why a run that nobody drives stands still. */
export async function noteStop(store: Store, id: string, stop: Stop): Promise<void> {
  const entries = (await store.readLogFrom(id, { withoutInputs: true })).map(({ entry }) => entry);
  await new RunLog(id, store, entries, () => {}).addNext("run", { type: "stopped", ...stop });
}

/** Takes a run out of the queue, or tells whoever drives it to stop. Returns false if it was neither queued nor driven. */
export async function cancelLease(store: Store, id: string): Promise<boolean> {
  const run = await store.readRun(id);
  if (!run || !(run.dispatched || liveLease(run.holder))) return false;
  await store.cancel(id);
  const after = await store.readRun(id);
  const unheard =
    after && !liveLease(run.holder) && !liveLease(after.holder) && ["stopped", "running"].includes(after.status);
  if (unheard) await noteStop(store, id, { cause: "cancelled", message: "The run was taken out of the queue." });
  return true;
}
