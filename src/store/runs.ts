import type { Kysely } from "kysely";
import type { JournalEntry } from "../core/journal.js";
import type { LogEntry } from "../core/log.js";
import type { RunRecord } from "../core/record/index.js";
import type { RunSummary } from "../core/store.js";
import { putEntry } from "./journal.js";
import type { Tables } from "./tables.js";

export function rowFor(runId: string, entry: LogEntry): Omit<Tables["entries"], "position"> {
  return { run_id: runId, key: entry.key, body: JSON.stringify(entry) };
}

export function selectRuns(db: Kysely<Tables>) {
  return db
    .selectFrom("runs")
    .select(["id", "protocol", "question", "started_at as startedAt", "status", "headline", "holder"]);
}

export async function insertRun(db: Kysely<Tables>, { startedAt, ...run }: RunSummary): Promise<void> {
  await db
    .insertInto("runs")
    .values({ ...run, started_at: startedAt })
    .execute();
}

export async function putRecord(
  db: Kysely<Tables>,
  { id, status, headline }: Pick<RunSummary, "id" | "status" | "headline">,
  record: RunRecord | null,
  entry: JournalEntry | null,
): Promise<void> {
  if (record)
    await db
      .replaceInto("records")
      .values({ run_id: id, body: JSON.stringify(record) })
      .execute();
  if (entry) await putEntry(db, entry);
  await db.updateTable("runs").set({ status, headline }).where("id", "=", id).execute();
}
