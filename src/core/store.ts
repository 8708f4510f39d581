import type { Decision, JournalEntry, Outcome, ScoredRun } from "./journal.js";
import type { LogEntry } from "./log.js";
import type { RunRecord } from "./record/index.js";

export type RunStatus = "queued" | "running" | "waiting" | "stopped" | "done" | "declined";

export interface RunSummary {
  id: string;
  protocol: string;
  question: string;
  /** RFC 3339. */
  startedAt: string;
  status: RunStatus;
  /** The recommendation in a line, once there is one. */
  headline: string | null;
  /** The name of the token that started it through the API. */
  askedBy?: string;
}

export interface StoredRun extends RunSummary {
  /** Who is driving the run, in the library's own notation. Null once the lease has run out by the store's clock. */
  holder: string | null;
  /** The queue answers for it, and will take it up again if its holder dies. */
  dispatched: boolean;
  /** How often the queue has taken it up again after an outage or a death. */
  retries: number;
}

/** A request that must start one run, however often it is sent. `fingerprint` tells a repeat from another request. */
export interface Idempotency {
  key: string;
  fingerprint: string;
}

/** A named token, or a browser's session. Only a hash of the secret is kept. */
export interface Credential {
  hash: string;
  name: string;
  kind: "token" | "session";
  /** RFC 3339. */
  createdAt: string;
  expiresAt: string | null;
}

/** Money set aside for a piece of work. It outlives its run, so deleting one gives nothing back. */
export interface Reservation {
  key: string;
  runId: string;
  usd: number;
}

/** What a server keeps to let people in, and to limit what they spend. */
export interface AccessStore {
  /** Returns false if it is a token, and another has the name. */
  addCredential(credential: Credential): Promise<boolean>;
  findCredential(hash: string): Promise<Credential | null>;
  removeCredential(hash: string): Promise<void>;
  /** The oldest first. */
  listTokens(): Promise<Credential[]>;
  /** Removes the token and the sessions of this name. Returns false if there were none. */
  revokeCredentials(name: string): Promise<boolean>;
  /** Says whether it fits beside all that `committedUsd(since)` counts. A key that is known is set aside only once. */
  reserve(reservation: Reservation, limit: { since: string; limitUsd: number }): Promise<boolean>;
  /** Those not yet settled, the oldest first. `at` is when each was made. */
  openReservations(): Promise<(Reservation & { at: string })[]>;
  /** Replaces what was set aside with what was spent. */
  settle(key: string, usd: number): Promise<void>;
  /** What was reserved at or after `since` (RFC 3339), at its settled cost where it has one. */
  committedUsd(since: string): Promise<number>;
}

export interface Lease {
  holder: string;
  termMs: number;
}

/** Who may advance a run, and which runs wait for someone. Every time here is by the store's own clock. */
export interface LeaseStore {
  /**
   * Takes a run that nobody holds, or that `dead` holds. Until `release`, this handle's writes to the run fail
   * once another has taken it over.
   */
  claim(runId: string, lease: Lease, dead: string | null): Promise<boolean>;
  renew(runId: string, lease: Lease): Promise<"held" | "cancelled" | "lost">;
  release(runId: string, holder: string): Promise<void>;
  /** Takes the run out of the queue, and has its holder's next `renew` say "cancelled". */
  cancel(runId: string): Promise<void>;
  /** Hands an unfinished run to the queue. Returns false if it has finished, or someone other than `dead` holds it. */
  enqueue(runId: string, dead: string | null): Promise<boolean>;
  /** Puts a dispatched run that nobody holds back in the queue, or with null takes it out. */
  endJob(runId: string, again: { afterMs: number; isRetry: boolean } | null): Promise<void>;
  /** Dispatched runs whose time has come: first those without a holder, and of them the longest waiting. */
  dueRuns(limit: number): Promise<Pick<StoredRun, "id" | "holder">[]>;
}

export interface LogPage {
  /** The position of the last entry that the reader has. */
  after?: number;
  limit?: number;
  /** Leaves out the `input` entries, which hold whole documents. */
  withoutInputs?: boolean;
}

export interface RunFilter {
  idPrefix?: string;
  statuses?: RunStatus[];
  /** The last run of the page before. */
  after?: Pick<RunSummary, "startedAt" | "id">;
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
export interface Store extends JournalStore, LeaseStore, AccessStore {
  /** Whether other machines use it too. */
  readonly shared: boolean;
  /** Where it is, for people. It holds no password. */
  readonly location: string;
  /** Returns the run's id. If the idempotency key is taken, it stores nothing and returns the earlier run's. */
  createRun(run: Omit<RunSummary, "headline">, entries: LogEntry[], idempotency?: Idempotency): Promise<string>;
  findRequest(key: string): Promise<{ id: string; fingerprint: string } | null>;
  readRun(runId: string): Promise<StoredRun | null>;
  /** The newest first. */
  listRuns(filter: RunFilter): Promise<StoredRun[]>;
  /** Returns the entry that holds the key: this one, or one that came first. */
  append(runId: string, entry: LogEntry): Promise<LogEntry>;
  readLog(runId: string): Promise<LogEntry[]>;
  /** Positions rise with gaps, and no entry ever appears below one that a reader has seen. */
  readLogFrom(runId: string, page?: LogPage): Promise<{ position: number; entry: LogEntry }[]>;
  /** By run: of these runs, or else of all. */
  entriesUnder(key: string, runIds?: readonly string[]): Promise<Map<string, LogEntry>>;
  /** Leaves a finished run as it is. Only an evaluation is `done` without a record. */
  setStatus(runId: string, status: "running" | "waiting" | "stopped" | "done"): Promise<void>;
  /** Makes a finished evaluation a stopped one, since more is asked of it. */
  reopen(runId: string): Promise<void>;
  /** Stores the record and its journal entry as one. */
  saveRecord(record: RunRecord, headline: string, entry: JournalEntry | null): Promise<void>;
  readRecord(runId: string): Promise<RunRecord | null>;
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
