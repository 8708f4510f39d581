import type { LogEntry } from "./log.js";
import type { RunRecord } from "./record/index.js";

export type RunStatus = "running" | "waiting" | "stopped" | "done" | "declined";

export interface RunSummary {
  id: string;
  protocol: string;
  question: string;
  /** RFC 3339. */
  startedAt: string;
  status: RunStatus;
  /** The recommendation in a line, once there is one. */
  headline: string | null;
}

export interface StoredRun extends RunSummary {
  /** Who is driving the run, in the library's own notation. */
  holder: string | null;
}

export interface RunFilter {
  idPrefix?: string;
  statuses?: RunStatus[];
  limit: number;
}

/** The port to wherever runs are kept. Every method is safe beside other processes. */
export interface Store {
  createRun(run: Omit<RunSummary, "headline">, entries: LogEntry[]): Promise<void>;
  /** The newest first. */
  listRuns(filter: RunFilter): Promise<StoredRun[]>;
  /** Returns the entry that holds the key: this one, or one that came first. */
  append(runId: string, entry: LogEntry): Promise<LogEntry>;
  readLog(runId: string): Promise<LogEntry[]>;
  /** Leaves a finished run as it is. */
  setStatus(runId: string, status: "running" | "waiting" | "stopped"): Promise<void>;
  saveRecord(record: RunRecord, headline: string): Promise<void>;
  readRecord(runId: string): Promise<RunRecord | null>;
  /** Changes the holder only if it is still `expected`, and says whether it did. */
  swapHolder(runId: string, expected: string | null, next: string | null): Promise<boolean>;
  close(): Promise<void>;
}
