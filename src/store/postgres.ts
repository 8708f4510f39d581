import { Kysely, PostgresDialect, sql } from "kysely";
import type { Backend } from "./backend.js";
import { connect } from "./postgres/connection.js";
import { migrate } from "./postgres/migrations.js";
import { postingsIndex } from "./postgres/search-index.js";
import type { Tables } from "./tables.js";

const CONNECTIONS = 8;
const PATIENCE_MS = { reader: 5_000, holder: 15 * 60_000 };

export async function openPostgres(url: string, schema: string): Promise<Backend> {
  const { pool, location, persist } = connect(url, CONNECTIONS);
  const db = new Kysely<Tables>({
    dialect: new PostgresDialect({
      pool,
      async onCreateConnection(connection) {
        // A paused process must not keep a run's row locked against the worker that takes over.
        const settings = sql`set search_path = ${sql.id(schema)}; set idle_in_transaction_session_timeout = '10s'; set jit = off`;
        await connection.executeQuery(settings.compile(db));
      },
    }),
  });
  await persist(() => migrate(db, schema), 0).catch(async (error: unknown) => {
    await db.destroy();
    throw error;
  });
  return {
    shared: true,
    location,
    index: postingsIndex,
    use: (work, patient) => persist(() => work(db), patient ? PATIENCE_MS.holder : PATIENCE_MS.reader),
    // PostgreSQL vacuums by itself, and its write-ahead log and backups are beyond our reach.
    scrub: async () => {},
    close: () => db.destroy(),
  };
}
