import type { Decision, JournalEntry, Outcome, ScoredRun } from "./journal.js";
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

/** All that is kept of one run. */
export interface ArchivedRun {
  run: RunSummary;
  log: LogEntry[];
  record: RunRecord | null;
  entry: JournalEntry | null;
  outcomes: Outcome[];
}

/** What an import did with a run. In a `conflict` the two logs went different ways, and the stored one stands. */
export type Fate = "added" | "extended" | "known" | "conflict";

export interface JournalStore {
  /** In the order of `ids`, without those that have no entry. */
  readDecisions(ids: readonly string[]): Promise<Decision[]>;
  addOutcome(runId: string, outcome: Outcome): Promise<void>;
  /** Every entry but the trial model's, the oldest first. `withResult` keeps those whose outcome has a result. */
  readScorecards(filter?: { withResult?: boolean }): Promise<ScoredRun[]>;
  /** Ids of entries due by `date`, the earliest first. A result, a revisit or a note on or after the day settles one. */
  awaitingReview(date: string): Promise<string[]>;
  /** The runs that share most with this text, the best first. `recallable` keeps to entries, the trial model's apart. */
  search(text: string, filter: { limit: number; recallable?: boolean }): Promise<StoredRun[]>;
}

/** The port to wherever runs are kept. Every method is safe beside other processes. */
export interface Store extends JournalStore {
  createRun(run: Omit<RunSummary, "headline">, entries: LogEntry[]): Promise<void>;
  /** The newest first. */
  listRuns(filter: RunFilter): Promise<StoredRun[]>;
  /** Returns the entry that holds the key: this one, or one that came first. */
  append(runId: string, entry: LogEntry): Promise<LogEntry>;
  readLog(runId: string): Promise<LogEntry[]>;
  /** Leaves a finished run as it is. */
  setStatus(runId: string, status: "running" | "waiting" | "stopped"): Promise<void>;
  /** Stores the record and its journal entry as one. */
  saveRecord(record: RunRecord, headline: string, entry: JournalEntry | null): Promise<void>;
  readRecord(runId: string): Promise<RunRecord | null>;
  /** Changes the holder only if it is still `expected`, and says whether it did. */
  swapHolder(runId: string, expected: string | null, next: string | null): Promise<boolean>;
  /** Counts from 0 for each name. No two callers get the same number. */
  takeTurn(name: string): Promise<number>;
  /** Adds whatever of these runs is missing and changes nothing else. Says what became of each. */
  restore(runs: readonly ArchivedRun[]): Promise<Fate[]>;
  /** Ids of the runs whose log entry under `key` holds this text. */
  runsHolding(key: string, text: string): Promise<string[]>;
  /** Removes a run beyond recovery, and replaces the entries of other runs that held its text. */
  erase(runId: string, replacements: readonly { runId: string; entry: LogEntry }[]): Promise<void>;
  close(): Promise<void>;
}
