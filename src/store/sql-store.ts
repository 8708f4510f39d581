import { StorageError } from "../core/errors.js";
import type { RunRecord } from "../core/record/index.js";
import type { Fate, Store } from "../core/store.js";
import * as access from "./access.js";
import type { Backend, Db } from "./backend.js";
import { appendEntry, entriesUnder, readEntries, runsHolding } from "./entries.js";
import { awaitingReview, insertOutcome, readDecisions, readScorecards } from "./journal.js";
import * as leases from "./leases.js";
import { restoreRun } from "./restore.js";
import { findRequest, insertRun, listRuns, lockRun, putRecord, readRun, rowFor } from "./runs.js";
import { indexRun, searchRuns } from "./search.js";
import { takeTurn } from "./turns.js";

/** Marks a handle that works for the queue. */
export interface Job {
  /** Once it aborts, answers are still stored, but the run can neither make a call nor be marked as stopped. */
  leaving: AbortSignal;
}

/** The run is, or is about to be, another process's to advance. */
export class HandedOver extends StorageError {}

/** One caller's handle on either database. It remembers the runs that it has claimed. */
export class SqlStore implements Store {
  readonly shared: boolean;
  readonly location: string;
  private readonly claims = new Map<string, string>();

  constructor(
    private readonly backend: Backend,
    private readonly job?: Job,
  ) {
    this.shared = backend.shared;
    this.location = backend.location;
  }

  createRun: Store["createRun"] = (run, entries, idempotency) =>
    this.write(async (db) => {
      if (!(await insertRun(db, { ...run, headline: null }, idempotency))) {
        const earlier = idempotency && (await findRequest(db, idempotency.key));
        // With the same id and start it is this very run, stored just as a connection broke.
        if (earlier || (await readRun(db, run.id))?.startedAt === run.startedAt) return earlier?.id ?? run.id;
        throw new StorageError(`A run with the id ${run.id} is stored already.`);
      }
      for (const entry of entries) await db.insertInto("entries").values(rowFor(run.id, entry)).execute();
      await indexRun(db, this.backend.index, run.id);
      return run.id;
    });

  findRequest: Store["findRequest"] = (key) => this.use((db) => findRequest(db, key));
  readRun: Store["readRun"] = (id) => this.use((db) => readRun(db, id));
  listRuns: Store["listRuns"] = (filter) => this.use((db) => listRuns(db, filter));

  append: Store["append"] = (id, entry) =>
    this.writeTo(id, (db) => {
      if (this.job?.leaving.aborted && (entry.type === "asked" || entry.type === "stopped")) {
        throw new HandedOver(`Run ${id} goes back to the queue.`);
      }
      return appendEntry(db, id, entry);
    });

  readLog: Store["readLog"] = async (id) => (await this.readLogFrom(id)).map(({ entry }) => entry);
  readLogFrom: Store["readLogFrom"] = (id, page) => this.use((db) => readEntries(db, id, page));
  entriesUnder: Store["entriesUnder"] = (key, ids) => this.use((db) => entriesUnder(db, key, ids));
  runsHolding: Store["runsHolding"] = (key, text) => this.use((db) => runsHolding(db, key, text));

  setStatus: Store["setStatus"] = (id, status) =>
    this.writeTo(id, async (db) => {
      await db
        .updateTable("runs")
        .set({ status })
        .where("id", "=", id)
        .where("status", "in", leases.UNFINISHED)
        .execute();
    });

  reopen: Store["reopen"] = (id) =>
    this.writeTo(id, async (db) => {
      await db
        .updateTable("runs")
        .set({ status: "stopped" })
        .where("id", "=", id)
        .where("status", "=", "done")
        .execute();
    });

  saveRecord: Store["saveRecord"] = (record, headline, entry) =>
    this.writeTo(record.id, async (db) => {
      await putRecord(db, { id: record.id, status: record.status, headline }, record, entry);
      await indexRun(db, this.backend.index, record.id);
    });

  readRecord: Store["readRecord"] = async (id) => {
    const row = await this.use((db) =>
      db.selectFrom("records").select("body").where("run_id", "=", id).executeTakeFirst(),
    );
    return row ? (JSON.parse(row.body) as RunRecord) : null;
  };

  claim: Store["claim"] = async (id, lease, dead) => {
    const claimed = await this.write((db) => leases.claim(db, id, lease, dead, this.job !== undefined));
    if (claimed) this.claims.set(id, lease.holder);
    return claimed;
  };

  release: Store["release"] = (id, holder) =>
    this.use((db) => leases.release(db, id, holder)).finally(() => this.claims.delete(id));

  renew: Store["renew"] = (id, lease) => this.use((db) => leases.renew(db, id, lease));
  cancel: Store["cancel"] = (id) => this.use((db) => leases.cancel(db, id));
  enqueue: Store["enqueue"] = (id, dead) => this.use((db) => leases.enqueue(db, id, dead));
  endJob: Store["endJob"] = (id, again) => this.use((db) => leases.endJob(db, id, again));
  dueRuns: Store["dueRuns"] = (limit) => this.use((db) => leases.dueRuns(db, limit));

  addCredential: Store["addCredential"] = (credential) => this.use((db) => access.addCredential(db, credential));
  findCredential: Store["findCredential"] = (hash) => this.use((db) => access.findCredential(db, hash));
  removeCredential: Store["removeCredential"] = (hash) => this.use((db) => access.removeCredential(db, hash));
  listTokens: Store["listTokens"] = () => this.use(access.listTokens);
  revokeCredentials: Store["revokeCredentials"] = (name) => this.use((db) => access.revokeCredentials(db, name));
  reserve: Store["reserve"] = (reservation, limit) => this.write((db) => access.reserve(db, reservation, limit));
  openReservations: Store["openReservations"] = () => this.use(access.openReservations);
  settle: Store["settle"] = (key, usd) => this.use((db) => access.settle(db, key, usd));
  committedUsd: Store["committedUsd"] = (since) => this.use((db) => access.committedUsd(db, since));
  takeTurn: Store["takeTurn"] = (name) => this.write((db) => takeTurn(db, name));

  addOutcome: Store["addOutcome"] = (id, outcome) => {
    let tries = 0;
    return this.writeTo(id, async (db) => {
      const same = db
        .selectFrom("outcomes")
        .select("position")
        .where("run_id", "=", id)
        .where("body", "=", JSON.stringify(outcome));
      if (tries++ > 0 && (await same.executeTakeFirst())) return;
      await insertOutcome(db, id, outcome);
      await indexRun(db, this.backend.index, id);
    });
  };

  readDecisions: Store["readDecisions"] = (ids) => this.use((db) => readDecisions(db, ids));
  readScorecards: Store["readScorecards"] = (filter) =>
    this.use((db) => readScorecards(db, filter?.withResult ?? false));
  awaitingReview: Store["awaitingReview"] = (date) => this.use((db) => awaitingReview(db, date));
  search: Store["search"] = (text, filter) => this.use((db) => searchRuns(db, this.backend.index, text, filter));

  restore: Store["restore"] = (runs) =>
    this.write(async (db) => {
      const fates: Fate[] = [];
      for (const run of runs) fates.push(await restoreRun(db, this.backend, run));
      return fates;
    });

  erase: Store["erase"] = async (id, replacements) => {
    await this.write(async (db) => {
      for (const { run_id, key, body } of replacements.map((one) => rowFor(one.runId, one.entry))) {
        await db.updateTable("entries").set({ body }).where("run_id", "=", run_id).where("key", "=", key).execute();
      }
      const run = await db.deleteFrom("runs").where("id", "=", id).returning("number").executeTakeFirst();
      if (run) await this.backend.index.remove(db, run.number);
    });
    await this.use(this.backend.scrub);
  };

  close: Store["close"] = () => this.backend.close();

  /** Whoever holds a run may hold an answer that has been paid for, and so waits longer for the database. */
  private use<Result>(work: (db: Db) => Promise<Result>): Promise<Result> {
    return this.backend.use(work, this.claims.size > 0);
  }

  private write<Result>(work: (db: Db) => Promise<Result>): Promise<Result> {
    return this.use((db) => db.transaction().execute(work));
  }

  /** The fence. Every call to a model is logged first, so a holder that has been replaced makes no more of them. */
  private writeTo<Result>(id: string, work: (db: Db) => Promise<Result>): Promise<Result> {
    const claimed = this.claims.get(id);
    return this.write(async (db) => {
      const run = await lockRun(db, this.backend, id);
      if (!run) throw new StorageError(`Run ${id} is not in the store. It may have been deleted.`);
      if (claimed !== undefined && run.holder !== claimed) {
        throw new HandedOver(`Another process has taken over run ${id}. "council show ${id}" shows how it stands.`);
      }
      return work(db);
    });
  }
}
