import type { Generated } from "kysely";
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
    /** In milliseconds, like `due_at`. */
    held_until: number | null;
    cancelled: Generated<0 | 1>;
    /** Null unless the queue answers for the run. */
    due_at: number | null;
    retries: Generated<number>;
    asked_by: string | null;
    request_key: string | null;
    request_fingerprint: string | null;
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
  credentials: { hash: string; name: string; kind: "token" | "session"; created_at: string; expires_at: string | null };
  reservations: { key: string; run_id: string; made_at: string; usd: number; settled: Generated<0 | 1> };
  /** A view with one row, in milliseconds. `up_since` is when the database last started. */
  clock: { now: number; up_since: number };
}
