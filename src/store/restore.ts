import { isDeepStrictEqual } from "node:util";
import type { Kysely } from "kysely";
import type { LogEntry } from "../core/log.js";
import type { ArchivedRun, Fate } from "../core/store.js";
import type { Backend } from "./backend.js";
import { insertOutcome, readDecisions } from "./journal.js";
import { insertRun, lockRun, putRecord, rowFor } from "./runs.js";
import { indexRun } from "./search.js";
import type { Tables } from "./tables.js";

/** What later steps rest on. Times and costs differ between two journals that agree. */
function substanceOf(entry: LogEntry): unknown {
  if (entry.type === "input") return entry.value;
  return entry.type === "replied" ? [entry.model, entry.text, entry.finish] : null;
}

/** The first entry is left out: deleting another run rewrites it, and so does the skill when it adds an outcome. */
function diverges(bodies: ReadonlyMap<string, string>, log: readonly LogEntry[]): boolean {
  return log.slice(1).some((entry) => {
    const body = bodies.get(entry.key);
    return body !== undefined && !isDeepStrictEqual(substanceOf(JSON.parse(body) as LogEntry), substanceOf(entry));
  });
}

export async function restoreRun(
  db: Kysely<Tables>,
  backend: Backend,
  { run, log, record, entry, outcomes }: ArchivedRun,
): Promise<Fate> {
  const { id } = run;
  const stored = (await insertRun(db, run)) ? undefined : await lockRun(db, backend, id);
  const logged = await db.selectFrom("entries").select(["key", "body"]).where("run_id", "=", id).execute();
  const conflict = diverges(new Map(logged.map(({ key, body }) => [key, body])), log);
  // Outcomes name options and assumptions by their place, so they fit only the verdict that they were recorded for.
  if (conflict && !isDeepStrictEqual((await readDecisions(db, [id]))[0]?.entry, entry)) return "conflict";

  const finishes = stored?.status !== "done" && stored?.status !== "declined" && (record ?? entry) !== null;
  if (finishes) await putRecord(db, run, record, entry);

  const keys = new Set(logged.map(({ key }) => key));
  const newEntries = conflict ? [] : log.filter(({ key }) => !keys.has(key) && keys.add(key));
  for (const one of newEntries) await db.insertInto("entries").values(rowFor(id, one)).execute();

  const recorded = await db.selectFrom("outcomes").select("body").where("run_id", "=", id).execute();
  const bodies = new Set(recorded.map(({ body }) => body));
  const newOutcomes = outcomes.filter((outcome) => !bodies.has(JSON.stringify(outcome)));
  for (const outcome of newOutcomes) await insertOutcome(db, id, outcome);

  const changed = !stored || finishes || newEntries.length + newOutcomes.length > 0;
  if (changed) await indexRun(db, backend.index, id);
  if (conflict) return "conflict";
  if (!stored) return "added";
  return changed ? "extended" : "known";
}
