import { setTimeout as sleep } from "node:timers/promises";
import type { RunStatus } from "../../core/store.js";
import type { Caller } from "../context.js";
import { Problem, retryAfter } from "../problem.js";
import { isUnderWay } from "../responses.js";
import type { Change, Service } from "../service.js";
import { type Desk, runNamed } from "./desk.js";

const MOST_STREAMS = { each: 50, all: 500 };
const LOOK_MS = 300;
const QUIET_MS = 15_000;

/** It reads the store, so it works whichever process drives the run. */
async function* changes(
  desk: Desk,
  caller: Caller,
  id: string,
  from: number,
  signal: AbortSignal,
): AsyncIterable<Change> {
  let [after, spokeAt, status] = [from, 0, "running" as RunStatus];
  try {
    while (isUnderWay(status) && !signal.aborted && (await caller.isValid())) {
      // The status first, so that a run that has ended comes with its last entries.
      const before = status;
      ({ status } = await runNamed(desk, id));
      const entries = await desk.workspace.store.readLogFrom(id, { after, withoutInputs: true });
      after = entries.at(-1)?.position ?? after;
      if (entries.length > 0 || status !== before || Date.now() - spokeAt > QUIET_MS) {
        spokeAt = Date.now();
        yield { entries: desk.conceal(entries), status };
      }
      if (isUnderWay(status)) await sleep(LOOK_MS, undefined, { signal });
    }
  } catch {
    // The client connects again and goes on from its last id, or hears then what is wrong.
  }
}

export function watching(desk: Desk): Service["watch"] {
  const open = new Set<Caller>();
  return async (caller, prefix, { after = 0, signal }) => {
    const { id } = await runNamed(desk, prefix);
    const own = [...open].filter(({ name }) => name === caller.name);
    if (own.length >= MOST_STREAMS.each || open.size >= MOST_STREAMS.all) {
      const message = `At most ${MOST_STREAMS.each} streams may be open for a token, and ${MOST_STREAMS.all} in all. Close one.`;
      throw new Problem("stream-limit", message, retryAfter(5_000));
    }
    if (!caller.gone.aborted) open.add(caller);
    caller.gone.addEventListener("abort", () => open.delete(caller));
    return changes(desk, caller, id, after, AbortSignal.any([signal, caller.gone, desk.workspace.signal]));
  };
}
