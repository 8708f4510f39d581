import PgBoss from "pg-boss";
import { connect } from "./connection.js";

/** Deals out the ids of runs. It may deal one twice or lose one: leases and the sweep make up for both. */
export interface Queue {
  /** An id that is waiting already keeps its place. */
  send(ids: readonly string[]): Promise<void>;
  take(most: number): Promise<string[]>;
  close(): Promise<void>;
}

const NAME = "runs";
const SCHEMA = "council_queue";
const PATIENCE_MS = 5_000;

export async function openPostgresQueue(url: string): Promise<Queue> {
  const { pool, persist } = connect(url, 3);
  const executeSql = async (text: string, values: unknown[] = []): Promise<{ rows: unknown[] }> => {
    const client = await pool.connect();
    try {
      return await client.query(text, values);
    } catch (error) {
      // Some of pg-boss's statements open a transaction, which a failure leaves open.
      await client.query("rollback", []).catch(() => {});
      throw error;
    } finally {
      client.release();
    }
  };
  const boss = new PgBoss({ db: { executeSql }, schema: SCHEMA, schedule: false });
  // Its housekeeping comes round again.
  boss.on("error", () => {});
  const close = async (): Promise<void> => {
    await boss.stop({ graceful: false });
    await pool.end();
  };
  await persist(async () => {
    // Two processes that create one queue at once can deadlock.
    const guard = await pool.connect();
    try {
      await guard.query("select pg_advisory_lock(hashtext($1))", [SCHEMA]);
      await boss.start();
      // This policy keeps one waiting job for each key.
      if (!(await boss.getQueue(NAME))) await boss.createQueue(NAME, { name: NAME, policy: "short", retryLimit: 0 });
    } finally {
      await guard.query("select pg_advisory_unlock_all()", []).finally(() => guard.release());
    }
  }, 0).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return {
    async send(ids) {
      const jobs = ids.map((id) => ({ name: NAME, data: { id }, singletonKey: id }));
      if (jobs.length > 0) await persist(() => boss.insert(jobs), PATIENCE_MS);
    },
    // pg-boss has no heartbeat, so a job ends as soon as it is dealt, and the run's lease says who is alive.
    take: (most) =>
      persist(async () => {
        const jobs = await boss.fetch<{ id: string }>(NAME, { batchSize: most });
        if (jobs.length > 0)
          await boss.deleteJob(
            NAME,
            jobs.map((job) => job.id),
          );
        return jobs.map((job) => job.data.id);
      }, 0),
    close,
  };
}
