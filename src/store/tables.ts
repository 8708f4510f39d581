import { type Generated, type Kysely, sql } from "kysely";
import { StorageError } from "../core/errors.js";
import type { RunStatus } from "../core/store.js";

export interface Tables {
  runs: {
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
}

/** The store's version is the number of these that have run. Add to the end, and never edit a released one. */
const MIGRATIONS: string[][] = [
  [
    `create table runs (
      id text primary key, protocol text not null, question text not null, started_at text not null,
      status text not null, headline text, holder text)`,
    "create index runs_by_start on runs (started_at)",
    "create table records (run_id text primary key references runs (id) on delete cascade, body text not null)",
    `create table entries (
      position integer primary key, run_id text not null references runs (id) on delete cascade,
      key text not null, body text not null, unique (run_id, key))`,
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
