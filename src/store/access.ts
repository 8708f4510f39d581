import { sql } from "kysely";
import type { AccessStore, Credential, Reservation } from "../core/store.js";
import type { Db } from "./backend.js";
import { takeTurn } from "./turns.js";

const FIELDS = ["hash", "name", "kind", "created_at as createdAt", "expires_at as expiresAt"] as const;
/** So that three tenths of a dollar hold 0.1 and 0.2. */
const ROUNDING_USD = 1e-9;

export async function addCredential(db: Db, { createdAt, expiresAt, ...credential }: Credential): Promise<boolean> {
  await db.deleteFrom("credentials").where("expires_at", "<", createdAt).execute();
  await db
    .insertInto("credentials")
    .values({ ...credential, created_at: createdAt, expires_at: expiresAt })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return (await findCredential(db, credential.hash))?.name === credential.name;
}

export async function findCredential(db: Db, hash: string): Promise<Credential | null> {
  return (await db.selectFrom("credentials").select(FIELDS).where("hash", "=", hash).executeTakeFirst()) ?? null;
}

export async function removeCredential(db: Db, hash: string): Promise<void> {
  await db.deleteFrom("credentials").where("hash", "=", hash).execute();
}

export function listTokens(db: Db): Promise<Credential[]> {
  return db
    .selectFrom("credentials")
    .select(FIELDS)
    .where("kind", "=", "token")
    .orderBy("created_at")
    .orderBy("name")
    .execute();
}

export async function revokeCredentials(db: Db, name: string): Promise<boolean> {
  const { numDeletedRows } = await db.deleteFrom("credentials").where("name", "=", name).executeTakeFirstOrThrow();
  return numDeletedRows > 0n;
}

export async function committedUsd(db: Db, since: string): Promise<number> {
  const { usd } = await db
    .selectFrom("reservations")
    .select(sql<number>`coalesce(sum(usd), 0)`.as("usd"))
    .where("made_at", ">=", new Date(since).toISOString())
    .executeTakeFirstOrThrow();
  return usd;
}

export async function reserve(
  db: Db,
  { key, runId, usd }: Reservation,
  { since, limitUsd }: { since: string; limitUsd: number },
): Promise<boolean> {
  await takeTurn(db, "reservations");
  if (await db.selectFrom("reservations").select("key").where("key", "=", key).executeTakeFirst()) return true;
  if ((await committedUsd(db, since)) + usd > limitUsd + ROUNDING_USD) return false;
  await db.insertInto("reservations").values({ key, run_id: runId, usd, made_at: new Date().toISOString() }).execute();
  return true;
}

export function openReservations(db: Db): ReturnType<AccessStore["openReservations"]> {
  return db
    .selectFrom("reservations")
    .select(["key", "run_id as runId", "usd", "made_at as at"])
    .where("settled", "=", sql.lit(0 as const))
    .orderBy("made_at")
    .execute();
}

export async function settle(db: Db, key: string, usd: number): Promise<void> {
  await db.updateTable("reservations").set({ usd, settled: 1 }).where("key", "=", key).execute();
}
