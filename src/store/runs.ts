import type { JournalEntry } from "../core/journal.js";
import type { LogEntry } from "../core/log.js";
import type { RunRecord } from "../core/record/index.js";
import type { Idempotency, RunFilter, RunSummary, Store, StoredRun } from "../core/store.js";
import type { Backend, Db } from "./backend.js";
import { putBody, putEntry } from "./journal.js";
import { LIVE_HOLDER, NOW } from "./leases.js";
import type { Tables } from "./tables.js";

export function rowFor(runId: string, entry: LogEntry): Omit<Tables["entries"], "position"> {
  return { run_id: runId, key: entry.key, body: JSON.stringify(entry) };
}

export async function listRuns(db: Db, filter: RunFilter & { id?: string }): Promise<StoredRun[]> {
  const { id, idPrefix, statuses, after, limit } = filter;
  let query = db
    .selectFrom("runs")
    .select(["id", "protocol", "question", "started_at as startedAt", "status", "headline"])
    .select([LIVE_HOLDER.as("holder"), "retries", "asked_by", "due_at"]);
  if (statuses?.length === 0) return [];
  if (id !== undefined) query = query.where("id", "=", id);
  if (idPrefix) query = query.where("id", ">=", idPrefix).where("id", "<", `${idPrefix}\u{10ffff}`);
  if (statuses) query = query.where("status", "in", statuses);
  if (after) {
    query = query
      .where("started_at", "<=", after.startedAt)
      .where((is) => is("started_at", "<", after.startedAt).or("id", ">", after.id));
  }
  const rows = await query.orderBy("started_at", "desc").orderBy("id").limit(limit).execute();
  return rows.map(({ asked_by, due_at, ...run }) => ({
    ...run,
    ...(asked_by !== null && { askedBy: asked_by }),
    dispatched: due_at !== null,
  }));
}

export async function readRun(db: Db, id: string): Promise<StoredRun | null> {
  return (await listRuns(db, { id, limit: 1 }))[0] ?? null;
}

export async function findRequest(db: Db, key: string): ReturnType<Store["findRequest"]> {
  const query = db.selectFrom("runs").select(["id", "request_fingerprint"]).where("request_key", "=", key);
  const row = await query.executeTakeFirst();
  return row ? { id: row.id, fingerprint: row.request_fingerprint ?? "" } : null;
}

/** Makes writers of one run take turns until the transaction ends. On SQLite every writer does already. */
export function lockRun(
  db: Db,
  { shared }: Backend,
  id: string,
): Promise<Pick<Tables["runs"], "status" | "holder"> | undefined> {
  const query = db.selectFrom("runs").select(["status", "holder"]).where("id", "=", id);
  return (shared ? query.forUpdate() : query).executeTakeFirst();
}

/** Returns false if the id or the idempotency key is taken. */
export async function insertRun(
  db: Db,
  { id, protocol, question, startedAt, status, headline, askedBy }: RunSummary,
  idempotency?: Idempotency,
): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await db
    .insertInto("runs")
    .values({
      ...{ id, protocol, question, status, headline },
      started_at: startedAt,
      asked_by: askedBy,
      due_at: status === "queued" ? NOW : null,
      request_key: idempotency?.key,
      request_fingerprint: idempotency?.fingerprint,
    })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

export async function putRecord(
  db: Db,
  { id, status, headline }: Pick<RunSummary, "id" | "status" | "headline">,
  record: RunRecord | null,
  entry: JournalEntry | null,
): Promise<void> {
  if (record) await putBody(db, "records", id, record);
  if (entry) await putEntry(db, entry);
  await db.updateTable("runs").set({ status, headline, due_at: null }).where("id", "=", id).execute();
}
