import { setTimeout as sleep } from "node:timers/promises";
import type { PostgresPool, PostgresPoolClient } from "kysely";
import pg from "pg";
import { InputError, messageOf, StorageError } from "../../core/errors.js";
import { escapeParameters, unescapeRows } from "../escape.js";

export interface Connection {
  pool: PostgresPool;
  /** Without the user, the password and the parameters. */
  location: string;
  /** Tries again for as long as the fault may pass and patience lasts. Its errors name the cause and the remedy. */
  persist<Result>(work: () => Promise<Result>, patienceMs: number): Promise<Result>;
}

const RETRY_MS = 250;
/** Lost connections, a server that is starting, stopping, full or a standby, deadlocks, and our own idle limit. */
const PASSING_STATES = /^(08|57P0[123]|53[13]00|40001|40P01|25P03|25006)/;

function mayPass(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return PASSING_STATES.test(error.code ?? "");
  const { code = "" } = error as NodeJS.ErrnoException;
  return (
    /^E(CONN|PIPE|TIMEDOUT|HOST|NET|AI_AGAIN|NOTFOUND|NOENT)/.test(code) ||
    /connection (terminated|error)|timeout|not queryable/i.test(messageOf(error))
  );
}

function remedyFor(error: unknown): string {
  const state = error instanceof pg.DatabaseError ? (error.code ?? "") : "";
  if (state.startsWith("28") || /password/.test(messageOf(error)))
    return "Check the user and the password in COUNCIL_DATABASE_URL.";
  if (state === "3D000") return "Create the database, or correct its name in COUNCIL_DATABASE_URL.";
  if (state === "42501") return "The user needs the right to create schemas in the database, and to use Council's.";
  if (state === "53100") return "Make room on the database's disk. What was stored is kept.";
  return "Check that the server is up and that COUNCIL_DATABASE_URL names it. What was stored is kept.";
}

function locationOf(url: string): string {
  // The URL parser wants a host after a user, which the address of a socket leaves out.
  const parsed = URL.parse(url) ?? URL.parse(url.replace(/\/\/[^/]*@\//, "///"));
  // A password with a bare / ? or # in it would be read as a port and a path, and be shown.
  const misread =
    parsed &&
    (parsed.hash !== "" ||
      parsed.pathname.includes("@") ||
      /^[^=]*@/.test(parsed.search) ||
      (parsed.pathname === "" && parsed.search.includes("@")));
  if (parsed && /^postgres(ql)?:$/.test(parsed.protocol) && !misread)
    return `postgres://${parsed.host}${parsed.pathname}`;
  throw new InputError(
    "COUNCIL_DATABASE_URL must look like postgres://user:password@host:5432/database. " +
      "Percent-encode any / ? # or @ in the password.",
  );
}

/** Nothing is opened before the first query. */
export function connect(url: string, connections: number): Connection {
  const location = locationOf(url);
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    max: connections,
    fallback_application_name: "decision-council",
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    types,
  });
  // The next query meets a broken connection and reports it. Unheard, these events would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));

  // Kysely knows a connection by its object.
  const escaping = new WeakMap<pg.PoolClient, PostgresPoolClient>();
  const lend = async (): Promise<PostgresPoolClient> => {
    const client = await pool.connect();
    const query = async (text: string, parameters: readonly unknown[]): Promise<pg.QueryResult> => {
      const result = await client.query(text, escapeParameters(parameters));
      unescapeRows(result.rows ?? []);
      return result;
    };
    const lent = escaping.get(client) ?? ({ query, release: () => client.release() } as unknown as PostgresPoolClient);
    escaping.set(client, lent);
    return lent;
  };

  async function persist<Result>(work: () => Promise<Result>, patienceMs: number): Promise<Result> {
    for (const started = performance.now(); ; await sleep(RETRY_MS * (1 + Math.random()))) {
      try {
        return await work();
      } catch (error) {
        if (error instanceof StorageError) throw error;
        if (mayPass(error) && performance.now() - started < patienceMs) continue;
        // The error itself is not kept as the cause: its details can quote a row.
        const problem = messageOf(error) || (error as NodeJS.ErrnoException).code;
        throw new StorageError(`The database at ${location} cannot be used: ${problem}. ${remedyFor(error)}`);
      }
    }
  }
  return { pool: { connect: lend, end: () => pool.end() }, location, persist };
}
