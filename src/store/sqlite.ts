import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { Kysely } from "kysely";
import { messageOf, StorageError } from "../core/errors.js";
import type { LogEntry } from "../core/log.js";
import type { RunRecord } from "../core/record/index.js";
import type { RunFilter, RunSummary, Store, StoredRun } from "../core/store.js";
import { libsqlDialect } from "./libsql-dialect.js";
import { migrate, type Tables } from "./tables.js";

export async function openSqliteStore(path: string): Promise<Store> {
  return inTurn(path, async () => {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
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
    const remedy = "Check the disk's space and the file's permissions, or set COUNCIL_HOME to another folder.";
    throw new StorageError(`The store at ${path} cannot be used: ${messageOf(error)}. ${remedy}`, { cause: error });
  }
}

const rowFor = (runId: string, entry: LogEntry): Omit<Tables["entries"], "position"> => ({
  run_id: runId,
  key: entry.key,
  body: JSON.stringify(entry),
});

class SqlStore implements Store {
  constructor(
    private readonly db: Kysely<Tables>,
    private readonly path: string,
  ) {}

  createRun({ startedAt, ...run }: Omit<RunSummary, "headline">, entries: LogEntry[]): Promise<void> {
    return this.write(async (db) => {
      await db
        .insertInto("runs")
        .values({ ...run, started_at: startedAt })
        .execute();
      for (const entry of entries) await db.insertInto("entries").values(rowFor(run.id, entry)).execute();
    });
  }

  listRuns({ idPrefix, statuses, limit }: RunFilter): Promise<StoredRun[]> {
    return this.read((db) => {
      let query = db
        .selectFrom("runs")
        .select(["id", "protocol", "question", "started_at as startedAt", "status", "headline", "holder"]);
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

  saveRecord(record: RunRecord, headline: string): Promise<void> {
    const body = JSON.stringify(record);
    return this.write(async (db) => {
      await db
        .insertInto("records")
        .values({ run_id: record.id, body })
        .onConflict((conflict) => conflict.column("run_id").doUpdateSet({ body }))
        .execute();
      await db.updateTable("runs").set({ status: record.status, headline }).where("id", "=", record.id).execute();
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
