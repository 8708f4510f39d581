import { sql } from "kysely";
import type { Db } from "./backend.js";

/** Whoever comes next for this name waits until the transaction ends. */
export async function takeTurn(db: Db, name: string): Promise<number> {
  const { taken } = await db
    .insertInto("turns")
    .values({ name, taken: 1 })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ taken: sql`turns.taken + 1` }))
    .returning("taken")
    .executeTakeFirstOrThrow();
  return taken - 1;
}
