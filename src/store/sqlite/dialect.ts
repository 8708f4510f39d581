import { type Driver, SqliteDialect, SqliteDriver } from "kysely";
import Database from "libsql";
import { escapeParameters, unescapeRows } from "../escape.js";

/** It keeps the rollback journal: the bundled SQLite can lose writes between processes in WAL mode. */
function open(path: string, busyTimeoutMs: number): Database.Database {
  const database = new Database(path);
  database.exec(`pragma busy_timeout = ${busyTimeoutMs}; pragma foreign_keys = on; pragma secure_delete = on`);
  return database;
}

export function libsqlDialect(path: string, busyTimeoutMs: number): SqliteDialect {
  let database = open(path, busyTimeoutMs);

  /** libsql never resets a statement that has met a lock, and its connection can then commit nothing. */
  const reopenIfLocked = <Result>(execute: () => Result): Result => {
    try {
      return execute();
    } catch (error) {
      if (/is locked/.test(String(error))) {
        const spoilt = database;
        if (spoilt.inTransaction) spoilt.exec("rollback");
        database = open(path, busyTimeoutMs);
        spoilt.close();
      }
      throw error;
    }
  };

  const config = {
    database: {
      close: (): void => void database.close(),
      prepare: (query: string) => {
        const statement = database.prepare(query);
        return {
          reader: statement.columns().length > 0,
          all: (values: readonly unknown[]) =>
            unescapeRows(reopenIfLocked(() => statement.all(escapeParameters(values)))),
          run: (values: readonly unknown[]) => reopenIfLocked(() => statement.run(escapeParameters(values))),
          iterate: (values: readonly unknown[]) => statement.iterate(escapeParameters(values)),
        };
      },
    },
  };

  class ImmediateDriver extends SqliteDriver {
    /** A plain `begin` takes its write lock too late to wait for it, and fails under contention. */
    override async beginTransaction(): Promise<void> {
      database.exec("begin immediate");
    }

    override async commitTransaction(): Promise<void> {
      database.exec("commit");
    }

    /** On a full disk SQLite has rolled back already, and a second try would hide that error behind its own. */
    override async rollbackTransaction(): Promise<void> {
      if (database.inTransaction) database.exec("rollback");
    }
  }

  return new (class extends SqliteDialect {
    override createDriver(): Driver {
      return new ImmediateDriver(config);
    }
  })(config);
}
