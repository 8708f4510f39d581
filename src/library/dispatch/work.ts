import { once } from "node:events";
import { InputError } from "../../core/errors.js";
import type { CommonOptions } from "../options.js";
import { withWorkspace } from "../workspace.js";
import { openDispatcher } from "./index.js";
import { openLogger } from "./logger.js";

export interface WorkOptions extends CommonOptions {
  /** Aborting drains the worker. */
  signal: AbortSignal;
  concurrency: number;
  /** How long runs may go on after that, before they return to the queue. */
  drainSeconds: number;
}

/** Advances a team's queued runs until `signal` aborts. */
export function work({ signal, concurrency, drainSeconds, ...options }: WorkOptions): Promise<void> {
  return withWorkspace(options, async ({ env, store }) => {
    if (!store.shared) {
      throw new InputError(
        'A worker needs PostgreSQL: set COUNCIL_DATABASE_URL, outside any project with "journal: project". ' +
          'On a local journal, "council serve" advances runs by itself.',
      );
    }
    if (concurrency < 1) throw new InputError("A worker's concurrency must be at least 1.");
    if (drainSeconds > 86_400) throw new InputError("A worker may drain for at most 86400 seconds.");
    const logger = openLogger(env);
    const dispatcher = await openDispatcher({ ...options, concurrency, logger });
    logger.info({ database: store.location, concurrency }, "worker started");
    if (!signal.aborted) await once(signal, "abort");
    logger.info("worker draining");
    await dispatcher.close({ finishMs: drainSeconds * 1_000 });
    logger.info("worker stopped");
  });
}
