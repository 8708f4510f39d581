import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { Kysely, sql } from "kysely";
import { messageOf, StorageError } from "../core/errors.js";
import type { Decision, JournalEntry, Outcome, ScoredRun } from "../core/journal.js";
import type { LogEntry } from "../core/log.js";
import type { RunRecord } from "../core/record/index.js";
import type { ArchivedRun, RunFilter, RunSummary, Store, StoredRun } from "../core/store.js";
import { awaitingReview, insertOutcome, readDecisions, readScorecards } from "./journal.js";
import { libsqlDialect } from "./libsql-dialect.js";
import { restoreRun } from "./restore.js";
import { insertRun, putRecord, rowFor, selectRuns } from "./runs.js";
import { compactIndex, indexRun, searchRuns, unindexRun } from "./search.js";
import { migrate, type Tables } from "./tables.js";

export async function openSqliteStore(path: string): Promise<Store> {
  return inTurn(path, async () => {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    // SQLite would let everyone read it, and the folder may be an open one.
    if (!existsSync(path)) appendFileSync(path, "", { mode: 0o600 });
    const db = new Kysely<Tables>({ dialect: libsqlDialect(path) });
    await migrate(db);
    return new SqlStore(db, path);
  });
}

let lastOperation: Promise<unknown> = Promise.resolve();

/** Operations take turns: SQLite blocks the thread while it waits for a lock, even one that this process holds. */
async function inTurn<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const operation = lastOperation.then(work);
  lastOperation = operation.catch(() => {});
  try {
    return await operation;
  } catch (error) {
    if (error instanceof StorageError) throw error;
    const remedy = /malformed|not a database/.test(messageOf(error))
      ? 'The file is damaged. Move it aside, then restore a backup or "council import" an export.'
      : "Check the disk's space and the file's permissions, or set COUNCIL_HOME to another folder.";
    throw new StorageError(`The store at ${path} cannot be used: ${messageOf(error)}. ${remedy}`, { cause: error });
  }
}

class SqlStore implements Store {
  constructor(
    private readonly db: Kysely<Tables>,
    private readonly path: string,
  ) {}

  createRun(run: Omit<RunSummary, "headline">, entries: LogEntry[]): Promise<void> {
    return this.write(async (db) => {
      await insertRun(db, { ...run, headline: null });
      for (const entry of entries) await db.insertInto("entries").values(rowFor(run.id, entry)).execute();
      await indexRun(db, run.id);
    });
  }

  listRuns({ idPrefix, statuses, limit }: RunFilter): Promise<StoredRun[]> {
    return this.read((db) => {
      let query = selectRuns(db);
      if (idPrefix) query = query.where("id", ">=", idPrefix).where("id", "<", `${idPrefix}\u{10ffff}`);
      if (statuses) query = query.where("status", "in", statuses);
      return query.orderBy("started_at", "desc").orderBy("id").limit(limit).execute();
    });
  }

  append(runId: string, entry: LogEntry): Promise<LogEntry> {
    return this.write(async (db) => {
      const earlier = await db
        .selectFrom("entries")
        .select("body")
        .where("run_id", "=", runId)
        .where("key", "=", entry.key)
        .executeTakeFirst();
      const row = rowFor(runId, entry);
      if (!earlier) await db.insertInto("entries").values(row).execute();
      return JSON.parse((earlier ?? row).body) as LogEntry;
    });
  }

  async readLog(runId: string): Promise<LogEntry[]> {
    const rows = await this.read((db) =>
      db.selectFrom("entries").select("body").where("run_id", "=", runId).orderBy("position").execute(),
    );
    return rows.map((row) => JSON.parse(row.body) as LogEntry);
  }

  setStatus(runId: string, status: "running" | "waiting" | "stopped"): Promise<void> {
    return this.write(async (db) => {
      await db
        .updateTable("runs")
        .set({ status })
        .where("id", "=", runId)
        .where("status", "in", ["running", "waiting", "stopped"])
        .execute();
    });
  }

  saveRecord(record: RunRecord, headline: string, entry: JournalEntry | null): Promise<void> {
    return this.write(async (db) => {
      await putRecord(db, { id: record.id, status: record.status, headline }, record, entry);
      await indexRun(db, record.id);
    });
  }

  async readRecord(runId: string): Promise<RunRecord | null> {
    const row = await this.read((db) =>
      db.selectFrom("records").select("body").where("run_id", "=", runId).executeTakeFirst(),
    );
    return row ? (JSON.parse(row.body) as RunRecord) : null;
  }

  swapHolder(runId: string, expected: string | null, next: string | null): Promise<boolean> {
    return this.write(async (db) => {
      const { numUpdatedRows } = await db
        .updateTable("runs")
        .set({ holder: next })
        .where("id", "=", runId)
        .where("holder", expected === null ? "is" : "=", expected)
        .executeTakeFirstOrThrow();
      return numUpdatedRows > 0n;
    });
  }

  takeTurn(name: string): Promise<number> {
    return this.write(async (db) => {
      const row = await db.selectFrom("turns").select("taken").where("name", "=", name).executeTakeFirst();
      const taken = (row?.taken ?? 0) + 1;
      await db.replaceInto("turns").values({ name, taken }).execute();
      return taken - 1;
    });
  }

  readDecisions(ids: readonly string[]): Promise<Decision[]> {
    return this.read((db) => readDecisions(db, ids));
  }

  addOutcome(runId: string, outcome: Outcome): Promise<void> {
    return this.write(async (db) => {
      await insertOutcome(db, runId, outcome);
      await indexRun(db, runId);
    });
  }

  readScorecards({ withResult = false } = {}): Promise<ScoredRun[]> {
    return this.read((db) => readScorecards(db, withResult));
  }

  awaitingReview(date: string): Promise<string[]> {
    return this.read((db) => awaitingReview(db, date));
  }

  search(text: string, filter: { limit: number; recallable?: boolean }): Promise<StoredRun[]> {
    return this.read((db) => searchRuns(db, text, filter));
  }

  restore(runs: readonly ArchivedRun[]): ReturnType<Store["restore"]> {
    return this.write(async (db) => {
      const fates: Awaited<ReturnType<typeof restoreRun>>[] = [];
      for (const run of runs) fates.push(await restoreRun(db, run));
      return fates;
    });
  }

  async runsHolding(key: string, text: string): Promise<string[]> {
    const rows = await this.read((db) =>
      db
        .selectFrom("entries")
        .select("run_id")
        .where("run_id", "in", db.selectFrom("runs").select("id"))
        .where("key", "=", key)
        .where(sql<number>`instr(body, ${text})`, ">", 0)
        .execute(),
    );
    return rows.map((row) => row.run_id);
  }

  async erase(runId: string, replacements: readonly { runId: string; entry: LogEntry }[]): Promise<void> {
    await this.write(async (db) => {
      for (const { run_id, key, body } of replacements.map((one) => rowFor(one.runId, one.entry))) {
        await db.updateTable("entries").set({ body }).where("run_id", "=", run_id).where("key", "=", key).execute();
      }
      await unindexRun(db, runId);
      await db.deleteFrom("runs").where("id", "=", runId).execute();
      await compactIndex(db);
    });
    // `secure_delete` blanks freed pages, but not the copies that moving a row leaves in pages still in use.
    await this.read((db) => sql`vacuum`.execute(db));
  }

  close(): Promise<void> {
    return this.db.destroy();
  }

  private read<Result>(work: (db: Kysely<Tables>) => Promise<Result>): Promise<Result> {
    return inTurn(this.path, () => work(this.db));
  }

  private write<Result>(work: (db: Kysely<Tables>) => Promise<Result>): Promise<Result> {
    return inTurn(this.path, () => this.db.transaction().execute(work));
  }
}
