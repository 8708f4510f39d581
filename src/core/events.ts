import type { Estimate } from "./estimate.js";
import type { LogEntry, Seating } from "./log.js";
import type { Notice } from "./model.js";

/** What a caller hears while a run goes on: the log's own entries, and the little that is not logged. */
export type RunEvent =
  /** Comes first, before anything is sent. */
  | { type: "started"; id: string; seating: Seating; resumed: boolean }
  | ({ type: "notice" } & Notice)
  /** Comes once, before the first call or beside it. */
  | { type: "estimate"; estimate: Estimate }
  | LogEntry;
