import { type Kysely, sql } from "kysely";
import { localDate } from "../core/dates.js";
import type { Decision, JournalEntry, Outcome, ScoredRun } from "../core/journal.js";
import { batchesOf } from "./backend.js";
import type { Tables } from "./tables.js";

/** It brings zod, which listing runs can do without. */
const journalRules = (): Promise<typeof import("../core/journal.js")> => import("../core/journal.js");

export async function putBody(
  db: Kysely<Tables>,
  table: "journal" | "records",
  id: string,
  value: object,
): Promise<void> {
  await db
    .insertInto(table)
    .values({ run_id: id, body: JSON.stringify(value) })
    .onConflict((conflict) => conflict.column("run_id").doUpdateSet({ body: sql`excluded.body` }))
    .execute();
}

export async function putEntry(db: Kysely<Tables>, entry: JournalEntry): Promise<void> {
  const { id, reviewDate, revisits } = entry;
  await putBody(db, "journal", id, entry);
  if (entry.trial) return;
  const { Scorecard } = await journalRules();
  const body = JSON.stringify(Scorecard.parse(entry));
  const card = { review_date: reviewDate, revisits, body };
  await db
    .insertInto("scorecards")
    .values({ run_id: id, ...card })
    .onConflict((conflict) => conflict.column("run_id").doUpdateSet(card))
    .execute();
}

export async function insertOutcome(db: Kysely<Tables>, runId: string, outcome: Outcome): Promise<void> {
  const instant = new Date(outcome.recordedAt);
  const when = { recorded_at: instant.toISOString(), recorded_on: localDate(instant) };
  await db
    .insertInto("outcomes")
    .values({ run_id: runId, ...when, result: outcome.result, body: JSON.stringify(outcome) })
    .execute();
}

/** By run, the oldest first. */
async function readOutcomes(db: Kysely<Tables>, ids?: readonly string[]): Promise<Map<string, Outcome[]>> {
  const all = db.selectFrom("outcomes").select(["run_id", "body"]).orderBy("recorded_at").orderBy("position");
  const byRun = new Map<string, Outcome[]>();
  for (const { run_id, body } of await (ids ? all.where("run_id", "in", ids) : all).execute()) {
    if (!byRun.has(run_id)) byRun.set(run_id, []);
    byRun.get(run_id)?.push(JSON.parse(body) as Outcome);
  }
  return byRun;
}

export async function readDecisions(db: Kysely<Tables>, ids: readonly string[]): Promise<Decision[]> {
  const decisions: Decision[] = [];
  for (const batch of batchesOf(ids)) decisions.push(...(await readSome(db, batch)));
  return decisions;
}

async function readSome(db: Kysely<Tables>, ids: readonly string[]): Promise<Decision[]> {
  const rows = await db.selectFrom("journal").selectAll().where("run_id", "in", ids).execute();
  const bodies = new Map(rows.map(({ run_id, body }) => [run_id, body]));
  const outcomes = await readOutcomes(db, ids);
  return ids.flatMap((id) => {
    const body = bodies.get(id);
    return body ? { entry: JSON.parse(body) as JournalEntry, outcomes: outcomes.get(id) ?? [] } : [];
  });
}

export async function readScorecards(db: Kysely<Tables>, withResult: boolean): Promise<ScoredRun[]> {
  const all = db.selectFrom("scorecards").select("body");
  const judged = db.selectFrom("outcomes").select("run_id").where("result", "is not", null);
  const rows = await (withResult ? all.where("run_id", "in", judged) : all).execute();
  const outcomes = await readOutcomes(db);
  const { standingOutcome } = await journalRules();
  const cards = rows.map(({ body }) => {
    const card = JSON.parse(body) as ScoredRun;
    card.outcome = standingOutcome(outcomes.get(card.id) ?? []);
    return card;
  });
  return cards.sort((a, b) => ((a.startedAt === b.startedAt ? a.id < b.id : a.startedAt < b.startedAt) ? -1 : 1));
}

export async function awaitingReview(db: Kysely<Tables>, date: string): Promise<string[]> {
  const rows = await db
    .selectFrom("scorecards")
    .select("run_id")
    .where("review_date", "<=", date)
    .where(sql<boolean>`not exists (select 1 from outcomes where outcomes.run_id = scorecards.run_id
      and (result is not null or recorded_on >= review_date))`)
    .where("run_id", "not in", db.selectFrom("scorecards").select("revisits").where("revisits", "is not", null))
    .orderBy("review_date")
    .orderBy("run_id")
    .execute();
  return rows.map((row) => row.run_id);
}
