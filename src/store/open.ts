import { join } from "node:path";
import type { Store } from "../core/store.js";
import type { Backend } from "./backend.js";
import { type Job, SqlStore } from "./sql-store.js";

const PARTS = {
  journal: { file: "council.db", schema: "council" },
  evaluations: { file: "evaluations.db", schema: "council_evaluations" },
};

export type Part = keyof typeof PARTS;

const inUse = new Map<string, { backend: Promise<Backend>; users: number }>();

/** Each caller gets a handle of its own, over connections that close with the last handle. */
export async function openStore(
  { home, databaseUrl }: { home: string; databaseUrl: string | null },
  part: Part,
  job?: Job,
): Promise<Store> {
  const { file, schema } = PARTS[part];
  const connect = async (): Promise<Backend> =>
    databaseUrl === null
      ? (await import("./sqlite.js")).openSqlite(join(home, file))
      : (await import("./postgres.js")).openPostgres(databaseUrl, schema);
  const key = `${part} ${databaseUrl ?? home}`;
  const shared = inUse.get(key) ?? { backend: connect(), users: 0 };
  inUse.set(key, shared);
  shared.users++;
  const wasLast = (): boolean => --shared.users === 0 && inUse.delete(key);
  const backend = await shared.backend.catch((error: unknown) => {
    wasLast();
    throw error;
  });
  return new SqlStore({ ...backend, close: async () => (wasLast() ? backend.close() : undefined) }, job);
}
