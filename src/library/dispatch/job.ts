import { access, constants } from "node:fs/promises";
import { InputError, messageOf, StorageError } from "../../core/errors.js";
import type { Stop } from "../../core/log.js";
import type { Store, StoredRun } from "../../core/store.js";
import { EVALUATION_PREFIX } from "../../eval/trial.js";
import { idOf, type ModelChoice } from "../../models/index.js";
import { HandedOver, type Job } from "../../store/sql-store.js";
import { drive, settingsIn } from "../drive.js";
import { reportsFolder } from "../files.js";
import { liveLease, noteStop, UnderWay, withLease } from "../lease.js";
import type { CommonOptions } from "../options.js";
import { withModels } from "../settings.js";
import { type Workspace, withWorkspace } from "../workspace.js";
import type { Logger } from "./logger.js";

export interface JobOptions extends CommonOptions {
  job: Job;
  logger: Logger;
  /** Model objects, for runs whose seating names them. */
  models?: readonly ModelChoice[];
  /** The wait before each further try of a run that an outage or a rate limit has stopped. */
  retryAfterMs?: readonly number[];
}

const RETRY_AFTER_MS = [15_000, 60_000, 240_000, 900_000];
const AFTER_STORE_FAULT_MS = 5_000;
/** A run that keeps killing its worker must not go through them all for ever. */
const MOST_RETRIES = 10;
const FAILED_TOO_OFTEN: Stop = {
  cause: "outage",
  message: `Workers failed ${MOST_RETRIES} times on this run. Their logs say why.`,
};

interface Ending {
  status: string;
  stop?: Stop;
}

export function withStoreOf<Result>(
  workspace: Workspace,
  id: string,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  return isEvaluation(id) ? workspace.withEvaluations(work) : work(workspace.store);
}

const isEvaluation = (id: string): boolean => id.startsWith(EVALUATION_PREFIX);

/** Takes one run as far as it goes, then puts it back in the queue or takes it out. */
export function runJob(id: string, options: JobOptions): Promise<void> {
  const { logger, retryAfterMs = RETRY_AFTER_MS } = options;
  return withWorkspace(options, (workspace) =>
    withStoreOf(workspace, id, async (store) => {
      const run = await store.readRun(id);
      if (!run?.dispatched || liveLease(run.holder)) return;
      const { retries } = run;
      const started = performance.now();
      logger.info({ run: id, retries }, "run taken");
      let ending: Ending = { status: "stopped" };
      try {
        // Its last worker may have died between stopping it and deciding what comes next.
        if (run.status !== "queued" && run.status !== "running") ending = await endingOf(store, run);
        else if (retries < MOST_RETRIES) ending = await advance(workspace, store, id, options);
        else await giveUp(store, id, FAILED_TOO_OFTEN);
      } catch (error) {
        if (error instanceof UnderWay) return logger.info({ run: id }, "run left to another");
        if (error instanceof HandedOver || options.job.leaving.aborted) {
          logger.info({ run: id }, "run handed over");
          return store.endJob(id, { afterMs: 0, isRetry: false });
        }
        logger.error({ run: id, err: error }, "run failed");
        if (error instanceof StorageError) return store.endJob(id, { afterMs: AFTER_STORE_FAULT_MS, isRetry: true });
        await giveUp(store, id, {
          cause: error instanceof InputError ? "model" : "unanswered",
          message: messageOf(error),
        });
      }
      const { status, stop } = ending;
      const afterMs = stop?.cause === "outage" || stop?.cause === "rate-limit" ? retryAfterMs[retries] : undefined;
      await store.endJob(id, afterMs === undefined ? null : { afterMs, isRetry: true });
      const milliseconds = Math.round(performance.now() - started);
      logger.info({ run: id, status, cause: stop?.cause, retryAfterMs: afterMs, milliseconds }, "run ended");
    }),
  );
}

async function advance(
  workspace: Workspace,
  store: Store,
  id: string,
  { models = [], ...options }: JobOptions,
): Promise<Ending> {
  const logged = settingsIn((await store.readLogFrom(id, { withoutInputs: true })).map(({ entry }) => entry));
  // The folder may be another machine's.
  const outDir = await access(logged.outDir, constants.W_OK).then(
    () => logged.outDir,
    () => reportsFolder(workspace),
  );
  if (isEvaluation(id)) {
    const { resumeEvaluation } = await import("../evaluation/index.js");
    return resumeEvaluation(id, { ...options, out: outDir });
  }
  const settings = { ...logged, outDir };
  const supplied = new Map(models.map((model) => [idOf(model), model]));
  return withModels(workspace, { settings, supplied }, (opened) => drive(workspace, id, settings, opened));
}

/** Under the lease, since another worker may be doing better. */
async function giveUp(store: Store, id: string, stop: Stop): Promise<void> {
  await withLease(store, id, async () => {
    await noteStop(store, id, stop);
    await store.setStatus(id, "stopped");
  }).catch((error: unknown) => {
    if (!(error instanceof UnderWay)) throw error;
  });
}

async function endingOf(store: Store, { id, status }: StoredRun): Promise<Ending> {
  const last = (await store.readLogFrom(id, { withoutInputs: true })).at(-1)?.entry;
  return { status, stop: last?.type === "stopped" ? last : undefined };
}
