import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Store } from "../../core/store.js";
import { openStore } from "../../store/open.js";
import type { Queue } from "../../store/postgres/queue.js";
import { liveLease } from "../lease.js";
import type { Workspace } from "../workspace.js";
import { type JobOptions, runJob } from "./job.js";

export interface Drain {
  /** How long runs may go on before they make no further call and return to the queue. */
  finishMs?: number;
  /** How much longer calls in flight may take before they are dropped. */
  answerMs?: number;
}

const POLL_MS = 500;
const SWEEP_MS = 2_000;
const MOST_SWEPT = 500;

/** Takes runs from a queue, so many at a time. */
export class Worker {
  private readonly active = new Map<string, Promise<void>>();
  private readonly leaving = new AbortController();
  private readonly dropping = new AbortController();
  private readonly loop: Promise<void>;
  private napping = new AbortController();
  private taking = true;
  private evaluations?: Store;

  constructor(
    private readonly workspace: Workspace,
    private readonly queue: Queue,
    private readonly concurrency: number,
    private readonly options: Omit<JobOptions, "job">,
  ) {
    setMaxListeners(0, this.dropping.signal);
    this.loop = this.work();
  }

  wake(): void {
    this.napping.abort();
  }

  /** Takes no more runs, and returns when it holds none. */
  async drain({ finishMs = 0, answerMs }: Drain): Promise<void> {
    this.taking = false;
    this.wake();
    const timers = [setTimeout(() => this.leaving.abort(), finishMs)];
    if (answerMs !== undefined) timers.push(setTimeout(() => this.dropping.abort(), finishMs + answerMs));
    await this.loop;
    await Promise.all(this.active.values());
    for (const timer of timers) clearTimeout(timer);
    await this.evaluations?.close();
  }

  private async work(): Promise<void> {
    const { logger } = this.options;
    let sweptAt = Number.NEGATIVE_INFINITY;
    let failing = false;
    while (this.taking) {
      this.napping = new AbortController();
      try {
        if (performance.now() - sweptAt >= SWEEP_MS) {
          await this.sweep();
          sweptAt = performance.now();
        }
        const room = this.taking ? this.concurrency - this.active.size : 0;
        if (room > 0) for (const id of await this.queue.take(room)) this.start(id);
        if (failing) logger.info("store is back");
        failing = false;
      } catch (error) {
        if (!failing) logger.error({ err: error }, "store is unavailable");
        failing = true;
      }
      await sleep(POLL_MS, undefined, { signal: this.napping.signal }).catch(() => {});
    }
  }

  /** Queues whatever is due and has no living holder: a dead worker's runs, retries, and jobs that were lost. */
  private async sweep(): Promise<void> {
    this.evaluations ??= await openStore(this.workspace, "evaluations");
    const stores = [this.workspace.store, this.evaluations];
    const due = (await Promise.all(stores.map((store) => store.dueRuns(MOST_SWEPT)))).flat();
    await this.queue.send(
      due.filter(({ id, holder }) => !liveLease(holder) && !this.active.has(id)).map(({ id }) => id),
    );
  }

  private start(id: string): void {
    if (this.active.has(id)) return;
    const job = runJob(id, { ...this.options, signal: this.dropping.signal, job: { leaving: this.leaving.signal } })
      // The run is still due, so a later sweep finds it.
      .catch((error: unknown) => this.options.logger.error({ run: id, err: error }, "run failed"))
      .finally(() => {
        this.active.delete(id);
        this.wake();
      });
    this.active.set(id, job);
  }
}
