import type { Kysely } from "kysely";
import type { ArchivedRun } from "../core/store.js";
import { insertOutcome } from "./journal.js";
import { insertRun, putRecord, rowFor } from "./runs.js";
import { indexRun } from "./search.js";
import type { Tables } from "./tables.js";

export async function restoreRun(
  db: Kysely<Tables>,
  { run, log, record, entry, outcomes }: ArchivedRun,
): Promise<"added" | "extended" | "known"> {
  const { id } = run;
  const stored = await db.selectFrom("runs").select("status").where("id", "=", id).executeTakeFirst();
  if (!stored) await insertRun(db, run);
  const finishes = stored?.status !== "done" && stored?.status !== "declined" && (record ?? entry) !== null;
  if (finishes) await putRecord(db, run, record, entry);

  const logged = await db.selectFrom("entries").select("key").where("run_id", "=", id).execute();
  const keys = new Set(logged.map(({ key }) => key));
  const newEntries = log.filter(({ key }) => !keys.has(key) && keys.add(key));
  for (const one of newEntries) await db.insertInto("entries").values(rowFor(id, one)).execute();

  const recorded = await db.selectFrom("outcomes").select("body").where("run_id", "=", id).execute();
  const bodies = new Set(recorded.map(({ body }) => body));
  const newOutcomes = outcomes.filter((outcome) => !bodies.has(JSON.stringify(outcome)));
  for (const outcome of newOutcomes) await insertOutcome(db, id, outcome);

  if (stored && !finishes && newEntries.length + newOutcomes.length === 0) return "known";
  await indexRun(db, id);
  return stored ? "extended" : "added";
}
