import { InputError } from "../../core/errors.js";
import type { Queue } from "../../store/postgres/queue.js";
import { deadHolderOf } from "../lease.js";
import { openWorkspace } from "../workspace.js";
import { type JobOptions, withStoreOf } from "./job.js";
import { type Logger, openLogger } from "./logger.js";
import { type Drain, Worker } from "./worker.js";

export interface DispatcherOptions extends Omit<JobOptions, "job" | "logger" | "signal"> {
  /** How many runs this process advances at once. By default 4 on SQLite, and none on PostgreSQL, where workers do. */
  concurrency?: number;
  /** Silent if not given. */
  logger?: Logger;
}

export interface Dispatcher {
  /** Whether the queue is on PostgreSQL, for workers to take from. */
  shared: boolean;
  /** Queues a stored run or evaluation, and returns at once. False if it has finished or is under way. */
  dispatch(runId: string): Promise<boolean>;
  /** Runs that this process holds go back to the queue. By default, calls in flight get five seconds. */
  close(drain?: Drain): Promise<void>;
}

const LOCAL_CONCURRENCY = 4;
const MOST_CONCURRENCY = 1_000;

function memoryQueue(): Queue {
  const waiting = new Set<string>();
  return {
    async send(ids) {
      for (const id of ids) waiting.add(id);
    },
    take: async (most) => [...waiting].slice(0, most).filter((id) => waiting.delete(id)),
    close: async () => {},
  };
}

/** The store says which runs are due, so any dispatcher that advances runs also takes up those of a dead one. */
export async function openDispatcher({ concurrency: asked, ...options }: DispatcherOptions = {}): Promise<Dispatcher> {
  const { logger = openLogger({ COUNCIL_LOG_LEVEL: "silent" }) } = options;
  if (asked !== undefined && !(Number.isInteger(asked) && asked >= 0 && asked <= MOST_CONCURRENCY)) {
    throw new InputError(`The concurrency must be a whole number, at most ${MOST_CONCURRENCY}.`);
  }
  const workspace = await openWorkspace(options);
  const { databaseUrl } = workspace;
  const concurrency = asked ?? (databaseUrl === null ? LOCAL_CONCURRENCY : 0);
  let queue = memoryQueue();
  try {
    if (databaseUrl !== null)
      queue = await (await import("../../store/postgres/queue.js")).openPostgresQueue(databaseUrl);
  } catch (error) {
    await workspace.close();
    throw error;
  }
  const worker = concurrency > 0 ? new Worker(workspace, queue, concurrency, { ...options, logger }) : null;
  let closing: Promise<void> | undefined;
  const close = async (drain: Drain): Promise<void> => {
    await worker?.drain(drain);
    await queue.close();
    await workspace.close();
  };
  return {
    shared: databaseUrl !== null,
    async dispatch(id) {
      const queued = await withStoreOf(workspace, id, async (store) =>
        store.enqueue(id, await deadHolderOf(store, id)),
      );
      if (!queued) return false;
      // The store has it now, so a sweep finds it even if this fails.
      await queue.send([id]).catch((error: unknown) => logger.warn({ run: id, err: error }, "job not sent"));
      worker?.wake();
      return true;
    },
    close: (drain = { answerMs: 5_000 }) => (closing ??= close(drain)),
  };
}
