import { type Generated, type Kysely, sql } from "kysely";
import { StorageError } from "../core/errors.js";
import type { RunStatus } from "../core/store.js";

export interface Tables {
  runs: {
    /** The run's row in the search index. */
    number: Generated<number>;
    id: string;
    protocol: string;
    question: string;
    started_at: string;
    status: RunStatus;
    headline: string | null;
    holder: string | null;
  };
  records: { run_id: string; body: string };
  entries: { position: Generated<number>; run_id: string; key: string; body: string };
  journal: { run_id: string; body: string };
  /** Narrow, so that it can be read whole. The trial model's runs have no row. */
  scorecards: { run_id: string; review_date: string | null; revisits: string | null; body: string };
  outcomes: {
    position: Generated<number>;
    run_id: string;
    recorded_at: string;
    /** The date on the user's own calendar. */
    recorded_on: string;
    result: string | null;
    body: string;
  };
  turns: { name: string; taken: number };
}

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
];

async function versionOf(db: Kysely<Tables>): Promise<number> {
  const { rows } = await sql<{ user_version: number }>`pragma user_version`.execute(db);
  const version = rows[0]?.user_version ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw new StorageError(
    `This store has version ${version}, from a newer release. Upgrade decision-council to open it.`,
  );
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
