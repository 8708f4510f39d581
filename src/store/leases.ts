import { type RawBuilder, sql } from "kysely";
import type { Lease, LeaseStore, RunStatus } from "../core/store.js";
import type { Db } from "./backend.js";

/** Nobody can renew while the database is down, so after it starts every holder has this long to come back. */
const GRACE_AFTER_START_MS = 15_000;

export const NOW = sql<number>`(select now from clock)`;
export const LIVE_HOLDER = sql<string | null>`(case when held_until > ${NOW}
  or (select now - up_since from clock) < ${sql.lit(GRACE_AFTER_START_MS)} then holder end)`;
export const UNFINISHED: RunStatus[] = ["queued", "running", "waiting", "stopped"];

const IS_DUE = sql<boolean>`due_at <= ${NOW}`;
const isFree = (dead: string | null): RawBuilder<boolean> => sql`(${LIVE_HOLDER} is null or holder = ${dead})`;
const inMs = (milliseconds: number): RawBuilder<number> => sql`${NOW} + ${Math.round(milliseconds)}`;

/** A job gets only a run that is due. Anyone else takes the run out of the queue. */
export async function claim(db: Db, id: string, lease: Lease, dead: string | null, asJob: boolean): Promise<boolean> {
  const query = db
    .updateTable("runs")
    .set({ holder: lease.holder, held_until: inMs(lease.termMs), cancelled: 0 })
    .where("id", "=", id)
    .where(isFree(dead));
  const { numUpdatedRows } = await (asJob
    ? query
        .where(IS_DUE)
        .where("status", "in", ["queued", "running"])
        .set({ retries: sql`retries + (case when holder is null then 0 else 1 end)` })
    : query.set({ due_at: null, status: sql`case when status = 'queued' then 'running' else status end` })
  ).executeTakeFirstOrThrow();
  // An earlier try may have got through just as its connection broke.
  return numUpdatedRows > 0n || (await renew(db, id, lease)) !== "lost";
}

export async function renew(db: Db, id: string, { holder, termMs }: Lease): ReturnType<LeaseStore["renew"]> {
  const row = await db
    .updateTable("runs")
    .set({ held_until: inMs(termMs) })
    .where("id", "=", id)
    .where("holder", "=", holder)
    .returning("cancelled")
    .executeTakeFirst();
  if (!row) return "lost";
  return row.cancelled ? "cancelled" : "held";
}

export async function release(db: Db, id: string, holder: string): Promise<void> {
  await db.updateTable("runs").set({ holder: null }).where("id", "=", id).where("holder", "=", holder).execute();
}

const OUT_OF_QUEUE = {
  due_at: null,
  status: sql<RunStatus>`case when status = 'queued' then 'stopped' else status end`,
};

export async function cancel(db: Db, id: string): Promise<void> {
  await db
    .updateTable("runs")
    .set({ ...OUT_OF_QUEUE, cancelled: 1 })
    .where("id", "=", id)
    .execute();
}

export async function enqueue(db: Db, id: string, dead: string | null): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("runs")
    .set({ status: "queued", due_at: NOW, retries: 0, holder: null })
    .where("id", "=", id)
    .where("status", "in", UNFINISHED)
    .where(isFree(dead))
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0n;
}

export async function endJob(db: Db, id: string, again: Parameters<LeaseStore["endJob"]>[1]): Promise<void> {
  const query = db.updateTable("runs").where("id", "=", id).where("due_at", "is not", null).where(isFree(null));
  // A run that was queued afresh after it stopped is not this job's to take out.
  if (!again) return void (await query.where("status", "!=", "queued").set({ due_at: null }).execute());
  const retries = sql<number>`retries + ${Number(again.isRetry)}`;
  await query.set({ status: "queued", due_at: inMs(again.afterMs), retries, holder: null }).execute();
}

export function dueRuns(db: Db, limit: number): ReturnType<LeaseStore["dueRuns"]> {
  return db
    .selectFrom("runs")
    .select(["id", LIVE_HOLDER.as("holder")])
    .where(IS_DUE)
    .orderBy(sql`${LIVE_HOLDER} is not null`)
    .orderBy("due_at")
    .limit(limit)
    .execute();
}
