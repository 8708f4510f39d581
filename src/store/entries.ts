import { sql } from "kysely";
import type { LogEntry } from "../core/log.js";
import type { LogPage, Store } from "../core/store.js";
import { batchesOf, type Db } from "./backend.js";
import { rowFor } from "./runs.js";

/** The caller has locked the run, so its entries become visible in the order of their positions. */
export async function appendEntry(db: Db, runId: string, entry: LogEntry): Promise<LogEntry> {
  const row = rowFor(runId, entry);
  const { numInsertedOrUpdatedRows } = await db
    .insertInto("entries")
    .values(row)
    .onConflict((conflict) => conflict.columns(["run_id", "key"]).doNothing())
    .executeTakeFirstOrThrow();
  const earlier = numInsertedOrUpdatedRows === 1n ? null : await entriesUnder(db, entry.key, [runId]);
  return earlier?.get(runId) ?? (JSON.parse(row.body) as LogEntry);
}

export async function entriesUnder(db: Db, key: string, runIds?: readonly string[]): Promise<Map<string, LogEntry>> {
  const found = new Map<string, LogEntry>();
  const query = db.selectFrom("entries").select(["run_id", "body"]).where("key", "=", key);
  for (const ids of runIds ? batchesOf(runIds) : [db.selectFrom("runs").select("id")]) {
    for (const { run_id, body } of await query.where("run_id", "in", ids).execute()) {
      found.set(run_id, JSON.parse(body) as LogEntry);
    }
  }
  return found;
}

export async function readEntries(
  db: Db,
  runId: string,
  { after, limit, withoutInputs }: LogPage = {},
): ReturnType<Store["readLogFrom"]> {
  let query = db.selectFrom("entries").select(["position", "body"]).where("run_id", "=", runId).orderBy("position");
  if (after !== undefined) query = query.where("position", ">", after);
  if (withoutInputs) query = query.where("key", "not like", "input:%");
  if (limit !== undefined) query = query.limit(limit);
  return (await query.execute()).map(({ position, body }) => ({ position, entry: JSON.parse(body) as LogEntry }));
}

export async function runsHolding(db: Db, key: string, text: string): Promise<string[]> {
  const rows = await db
    .selectFrom("entries")
    .select("run_id")
    .where("run_id", "in", db.selectFrom("runs").select("id"))
    .where("key", "=", key)
    .where(sql<boolean>`replace(body, ${text}, '') <> body`)
    .orderBy("run_id")
    .execute();
  return rows.map((row) => row.run_id);
}
