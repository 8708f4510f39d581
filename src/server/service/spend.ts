import { randomUUID } from "node:crypto";
import type { LogEntry } from "../../core/log.js";
import type { Reservation, Store } from "../../core/store.js";
import { mostSpentUsd } from "../../engine/usage.js";
import { isFollowUp } from "../../journal/follow-ups.js";
import { liveLease } from "../../library/lease.js";
import { Problem, retryAfter } from "../problem.js";

const DAY_MS = 86_400_000;

type Work = "run" | "follow-up";

/** Sets a whole budget aside before work starts, and gives back what was not spent once it has ended. */
export class DailyLimit {
  constructor(
    private readonly store: Store,
    private readonly limitUsd: number | null,
  ) {}

  /** Returns the function that settles the amount now. Without it, a run's is settled after the run has stopped. */
  async reserve(work: Work, runId: string, budgetUsd: number | null): Promise<() => Promise<void>> {
    const { store, limitUsd } = this;
    if (limitUsd === null) return async () => {};
    const limit = { since: new Date(Date.now() - DAY_MS).toISOString(), limitUsd };
    const stillOpen = await this.#settleEnded(limit.since);
    // The key says where in the log the work begins, so that any process can settle it.
    const from = (await store.readLogFrom(runId, { withoutInputs: true })).at(-1)?.position ?? 0;
    const reservation = { key: `${work} ${from} ${randomUUID()}`, runId, usd: budgetUsd ?? limitUsd };
    if (await store.reserve(reservation, limit)) {
      return async () => store.settle(reservation.key, mostSpentUsd(await this.#entriesFor(reservation)));
    }
    const when = stillOpen ? "when the runs under way have ended" : "later";
    const message = `This could pass the server's limit of $${limitUsd} in 24 hours. Try again ${when}, or give a smaller budget.`;
    throw new Problem("spend-limit", message, retryAfter(stillOpen ? 60_000 : 3_600_000));
  }

  async #entriesFor({ key, runId }: Reservation): Promise<LogEntry[]> {
    const [work, from] = key.split(" ");
    const logged = await this.store.readLogFrom(runId, { after: Number(from), withoutInputs: true });
    return logged.map(({ entry }) => entry).filter((entry) => isFollowUp(entry) === (work === "follow-up"));
  }

  /** What cannot be accounted for, such as a deleted run, counts in full. Says whether any reservation stays open. */
  async #settleEnded(since: string): Promise<boolean> {
    let stillOpen = false;
    for (const reservation of await this.store.openReservations()) {
      const run = reservation.key.startsWith("run ") ? await this.store.readRun(reservation.runId) : null;
      const entries = run && !run.dispatched && !liveLease(run.holder) ? await this.#entriesFor(reservation) : [];
      // With only its settings logged, a run is about to be queued.
      if (entries.some(({ type }) => type !== "settings"))
        await this.store.settle(reservation.key, mostSpentUsd(entries));
      else if (reservation.at < since) await this.store.settle(reservation.key, reservation.usd);
      else stillOpen = true;
    }
    return stillOpen;
  }
}
