import { type Kysely, sql } from "kysely";
import { tooNew } from "../backend.js";
import type { Tables } from "../tables.js";

/** The store's version is the number of these that have run. Add to the end, and never edit a released one. */
const MIGRATIONS: string[][] = [
  [
    `create table runs (
      number integer primary key, id text not null unique, protocol text not null, question text not null,
      started_at text not null, status text not null, headline text, holder text)`,
    "create index runs_by_start on runs (started_at)",
    "create table records (run_id text primary key references runs (id) on delete cascade, body text not null)",
    `create table entries (
      position integer primary key, run_id text not null references runs (id) on delete cascade,
      key text not null, body text not null, unique (run_id, key))`,
    "create table journal (run_id text primary key references runs (id) on delete cascade, body text not null)",
    `create table scorecards (
      run_id text primary key references runs (id) on delete cascade, review_date text, revisits text,
      body text not null)`,
    "create index scorecards_by_review on scorecards (review_date, run_id)",
    "create index scorecards_by_revisit on scorecards (revisits)",
    `create table outcomes (
      position integer primary key, run_id text not null references runs (id) on delete cascade,
      recorded_at text not null, recorded_on text not null, result text, body text not null)`,
    "create index outcomes_by_run on outcomes (run_id, result, recorded_on)",
    "create table turns (name text primary key, taken integer not null)",
    // The ascii tokenizer splits only at the spaces between our own terms.
    "create virtual table search using fts5 (terms, content = '', contentless_delete = 1, tokenize = 'ascii')",
    "create virtual table search_terms using fts5vocab (search, row)",
  ],
  [
    "alter table runs add column held_until integer",
    "update runs set held_until = json_extract(holder, '$.until') where holder is not null",
    "alter table runs add column cancelled integer not null default 0",
    "alter table runs add column due_at integer",
    "alter table runs add column retries integer not null default 0",
    "alter table runs add column asked_by text",
    "alter table runs add column request_key text",
    "alter table runs add column request_fingerprint text",
    "create unique index runs_by_request on runs (request_key)",
    "create index runs_by_due on runs (due_at) where due_at is not null",
    "create index entries_by_run on entries (run_id, position)",
    `create table credentials (
      hash text primary key, name text not null, kind text not null, created_at text not null, expires_at text)`,
    "create unique index tokens_by_name on credentials (name) where kind = 'token'",
    `create table reservations (
      key text primary key, run_id text not null, made_at text not null, usd real not null,
      settled integer not null default 0)`,
    "create index reservations_by_time on reservations (made_at)",
    "create index open_reservations on reservations (made_at) where settled = 0",
    "create view clock as select cast(unixepoch('subsec') * 1000 as integer) as now, 0 as up_since",
  ],
];

async function versionOf(db: Kysely<Tables>): Promise<number> {
  const { rows } = await sql<{ user_version: number }>`pragma user_version`.execute(db);
  const version = rows[0]?.user_version ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw tooNew(version);
}

export async function migrate(db: Kysely<Tables>): Promise<void> {
  if ((await versionOf(db)) === MIGRATIONS.length) return;
  await db.transaction().execute(async (transaction) => {
    // Asked again under the lock: another process may have got there first.
    for (const statement of MIGRATIONS.slice(await versionOf(transaction)).flat()) {
      await sql.raw(statement).execute(transaction);
    }
    await sql.raw(`pragma user_version = ${MIGRATIONS.length}`).execute(transaction);
  });
}
