import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { InputError } from "../core/errors.js";
import type { Store } from "../core/store.js";

/** One process at a time calls a run's models, so that no step is paid for twice. */
interface Lease {
  host: string;
  pid: number;
  token: string;
  until: number;
  cancelled: boolean;
}

const BEAT_MS = 1_000;
const TERM_MS = 120_000;

/** The lease, if its holder is still at work. */
export function liveLease(holder: string | null): Lease | null {
  const lease = holder === null ? null : (JSON.parse(holder) as Lease);
  if (!lease || lease.until < Date.now()) return null;
  try {
    if (lease.host === hostname()) process.kill(lease.pid, 0);
    return lease;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH" ? null : lease;
  }
}

async function holderOf(store: Store, id: string): Promise<string | null> {
  return (await store.listRuns({ idPrefix: id, limit: 1 }))[0]?.holder ?? null;
}

function underWay(id: string): InputError {
  return new InputError(`Run ${id} is already under way in another process. Wait for it, or stop it first.`);
}

/** For work that takes no lease, and must not go on beside one. A finished run is held while it answers a follow-up. */
export async function refuseIfHeld(store: Store, id: string): Promise<void> {
  if (liveLease(await holderOf(store, id))) throw underWay(id);
}

/** `work` gets a signal that aborts when another process cancels the run or takes it over. */
export async function withLease<Result>(
  store: Store,
  id: string,
  work: (lost: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const token = randomUUID();
  const renewed = (): string =>
    JSON.stringify({
      host: hostname(),
      pid: process.pid,
      token,
      until: Date.now() + TERM_MS,
      cancelled: false,
    } satisfies Lease);
  const before = await holderOf(store, id);
  let held = renewed();
  if (liveLease(before) || !(await store.swapHolder(id, before, held))) throw underWay(id);
  const lost = new AbortController();
  const beat = async (): Promise<void> => {
    const next = renewed();
    if (await store.swapHolder(id, held, next)) held = next;
    else lost.abort();
  };
  // A store that fails here fails the run's next step too, which reports it.
  const timer = setInterval(() => void beat().catch(() => {}), BEAT_MS);
  try {
    return await work(lost.signal);
  } finally {
    clearInterval(timer);
    const holder = await holderOf(store, id);
    if (holder?.includes(token)) await store.swapHolder(id, holder, null);
  }
}

/** Tells whoever drives the run to stop. Returns false if nobody does. */
export async function cancelLease(store: Store, id: string): Promise<boolean> {
  for (;;) {
    const holder = await holderOf(store, id);
    const lease = liveLease(holder);
    if (!lease) return false;
    if (await store.swapHolder(id, holder, JSON.stringify({ ...lease, cancelled: true }))) return true;
  }
}
