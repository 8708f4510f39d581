import { CompiledQuery, type DatabaseConnection, type Driver, SqliteDialect, SqliteDriver } from "kysely";
import Database from "libsql";
import { escapeParameters, unescapeRows } from "../escape.js";

class ImmediateDriver extends SqliteDriver {
  /** A plain `begin` takes its write lock too late to wait for it, and fails under contention. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }
}

/** It keeps the rollback journal: the bundled SQLite can lose writes between processes in WAL mode. */
export function libsqlDialect(path: string, busyTimeoutMs: number): SqliteDialect {
  const database = new Database(path);
  database.exec(`pragma busy_timeout = ${busyTimeoutMs}; pragma foreign_keys = on; pragma secure_delete = on`);
  const config = {
    database: {
      close: (): void => void database.close(),
      prepare: (query: string) => {
        const statement = database.prepare(query);
        return {
          reader: statement.columns().length > 0,
          all: (parameters: readonly unknown[]) => unescapeRows(statement.all(escapeParameters(parameters))),
          run: (parameters: readonly unknown[]) => statement.run(escapeParameters(parameters)),
          iterate: (parameters: readonly unknown[]) => statement.iterate(escapeParameters(parameters)),
        };
      },
    },
  };
  return new (class extends SqliteDialect {
    override createDriver(): Driver {
      return new ImmediateDriver(config);
    }
  })(config);
}
