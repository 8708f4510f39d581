import { sql } from "kysely";
import { StorageError } from "../../core/errors.js";
import { type Db, tooNew } from "../backend.js";

/** Sorted by code point, as in SQLite, whatever the database's locale. */
const KEY = 'text collate "C"';
const RUN_ID = `run_id ${KEY} not null references runs (id) on delete cascade`;
const SERIAL = "bigint generated always as identity primary key";

/**
 * The store's version is the number of these that have run. Add to the end, and never edit a released one.
 * Bodies are text, since jsonb refuses a NUL and reorders keys.
 */
const MIGRATIONS: string[][] = [
  [
    `create table runs (
      number ${SERIAL}, id ${KEY} not null unique, protocol text not null, question text not null,
      started_at ${KEY} not null, status text not null, headline text, holder text, held_until bigint,
      cancelled integer not null default 0, due_at bigint, retries integer not null default 0, asked_by text,
      request_key text unique, request_fingerprint text)`,
    "create index runs_by_start on runs (started_at desc, id)",
    "create index runs_by_due on runs (due_at) where due_at is not null",
    `create table records (${RUN_ID} primary key, body text not null)`,
    `create table entries (position ${SERIAL}, ${RUN_ID}, key ${KEY} not null, body text not null, unique (run_id, key))`,
    "create index entries_by_run on entries (run_id, position)",
    `create table journal (${RUN_ID} primary key, body text not null)`,
    `create table scorecards (${RUN_ID} primary key, review_date ${KEY}, revisits ${KEY}, body text not null)`,
    "create index scorecards_by_review on scorecards (review_date, run_id)",
    "create index scorecards_by_revisit on scorecards (revisits)",
    `create table outcomes (
      position ${SERIAL}, ${RUN_ID}, recorded_at ${KEY} not null, recorded_on ${KEY} not null, result text,
      body text not null)`,
    "create index outcomes_by_run on outcomes (run_id, result, recorded_on)",
    "create table turns (name text primary key, taken integer not null)",
    `create table credentials (
      hash text primary key, name ${KEY} not null, kind text not null, created_at ${KEY} not null, expires_at ${KEY})`,
    "create unique index tokens_by_name on credentials (name) where kind = 'token'",
    `create table reservations (
      key text primary key, run_id text not null, made_at ${KEY} not null, usd double precision not null,
      settled integer not null default 0)`,
    "create index reservations_by_time on reservations (made_at)",
    "create index open_reservations on reservations (made_at) where settled = 0",
    "create table search_lengths (run bigint primary key, length integer not null)",
    `create table search (term ${KEY}, run bigint, uses integer not null, primary key (term, run))`,
    "create index search_by_run on search (run)",
    `create view clock as select
      (extract(epoch from statement_timestamp()) * 1000)::bigint as now,
      (extract(epoch from pg_postmaster_start_time()) * 1000)::bigint as up_since`,
  ],
];

async function versionOf(db: Db, schema: string): Promise<number> {
  const table = await sql`select from pg_tables where schemaname = ${schema} and tablename = 'version'`.execute(db);
  if (table.rows.length === 0) return 0;
  const { rows } = await sql<{ version: number }>`select version from ${sql.id(schema, "version")}`.execute(db);
  const version = rows[0]?.version ?? 0;
  if (version > MIGRATIONS.length) throw tooNew(version);
  return version;
}

async function create(db: Db, schema: string): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db);
  const encoding = rows[0]?.server_encoding;
  if (encoding !== "UTF8" && encoding !== "SQL_ASCII") {
    throw new StorageError(
      `The database's encoding is ${encoding}, which cannot hold every script. Create one in UTF8.`,
    );
  }
  await sql`create schema if not exists ${sql.id(schema)}`.execute(db);
  await sql`create table ${sql.id(schema, "version")} as select 0 as version`.execute(db);
}

export async function migrate(db: Db, schema: string): Promise<void> {
  if ((await versionOf(db, schema)) === MIGRATIONS.length) return;
  await db.transaction().execute(async (transaction) => {
    await sql`select pg_advisory_xact_lock(hashtext(${schema}))`.execute(transaction);
    // Asked again under the lock: another process may have got there first.
    const version = await versionOf(transaction, schema);
    if (version === 0) await create(transaction, schema);
    for (const statement of MIGRATIONS.slice(version).flat()) await sql.raw(statement).execute(transaction);
    await sql`update ${sql.id(schema, "version")} set version = ${MIGRATIONS.length}`.execute(transaction);
  });
}
