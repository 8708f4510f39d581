import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { Kysely, sql } from "kysely";
import { messageOf, StorageError } from "../core/errors.js";
import type { Store } from "../core/store.js";
import type { Backend } from "./backend.js";
import { SqlStore } from "./sql-store.js";
import { libsqlDialect } from "./sqlite/dialect.js";
import { migrate } from "./sqlite/migrations.js";
import { fts5Index } from "./sqlite/search-index.js";
import type { Tables } from "./tables.js";

const BUSY_TIMEOUT_MS = 30_000;

/** A store on a connection of its own. */
export async function openSqliteStore(path: string, busyTimeoutMs?: number): Promise<Store> {
  return new SqlStore(await openSqlite(path, busyTimeoutMs));
}

export function openSqlite(path: string, busyTimeoutMs = BUSY_TIMEOUT_MS): Promise<Backend> {
  return inTurn(path, async () => {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    // SQLite would let everyone read it, and the folder may be an open one.
    if (!existsSync(path)) appendFileSync(path, "", { mode: 0o600 });
    const db = new Kysely<Tables>({ dialect: libsqlDialect(path, busyTimeoutMs) });
    await migrate(db).catch(async (error: unknown) => {
      await db.destroy();
      throw error;
    });
    return {
      shared: false,
      location: path,
      index: fts5Index,
      use: (work) => inTurn(path, () => work(db)),
      async scrub() {
        // A deleted row's terms stay in the index until its parts are merged.
        await sql`insert into search (search) values ('optimize')`.execute(db);
        // `secure_delete` blanks freed pages, but not the copies that moving a row leaves in pages still in use.
        await sql`vacuum`.execute(db);
      },
      close: () => inTurn(path, () => db.destroy()),
    };
  });
}

function remedyFor(problem: string): string {
  if (/malformed|not a database/.test(problem)) {
    return 'The file is damaged. Move it aside, then restore a backup or "council import" an export.';
  }
  if (/is locked/.test(problem)) return "Another program holds it. Close that program and try again: nothing is lost.";
  return (
    "Check the disk's space and the file's permissions, or set COUNCIL_HOME to another folder. " +
    'What was stored is kept, and "council resume" goes on with an unfinished run.'
  );
}

let lastOperation: Promise<unknown> = Promise.resolve();

/** Operations take turns: SQLite blocks the thread while it waits for a lock, even one that this process holds. */
async function inTurn<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  const operation = lastOperation.then(work);
  lastOperation = operation.catch(() => {});
  try {
    return await operation;
  } catch (error) {
    if (error instanceof StorageError) throw error;
    const problem = messageOf(error);
    throw new StorageError(`The store at ${path} cannot be used: ${problem}. ${remedyFor(problem)}`, { cause: error });
  }
}
