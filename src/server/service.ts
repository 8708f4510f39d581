import type { DueReview, FollowUp, OwnPick } from "../core/journal.js";
import type { LogEntry } from "../core/log.js";
import type { Meta } from "../core/meta.js";
import type { RunStatus } from "../core/store.js";
import type { Preview } from "../library/preview.js";
import type { Caller } from "./context.js";
import type {
  FollowUpRequest,
  OutcomeRequest,
  PickRequest,
  ResumeRequest,
  RevisitRequest,
  StartRequest,
} from "./requests.js";
import type { Choices, RunItem, RunPage, RunView } from "./responses.js";

export interface Started {
  id: string;
  /** The idempotency key had been used for this same request, and nothing new was started. */
  repeated: boolean;
}

/** The log's new entries without its inputs, and where the run stood when they were read. */
export interface Change {
  entries: { position: number; entry: LogEntry }[];
  status: RunStatus;
}

/**
 * All that the API and the pages can do, within what the operator allows. An id may be any unambiguous prefix.
 * Whatever a method throws, `problemOf` turns into a status and a message to show.
 */
export interface Service {
  readonly choices: Choices;
  estimate(request: StartRequest): Promise<Preview>;
  /** Returns once the run is stored and on its way. */
  start(caller: Caller, request: StartRequest, idempotencyKey?: string): Promise<Started>;
  estimateRevisit(id: string, request: RevisitRequest): Promise<Preview>;
  revisit(caller: Caller, id: string, request: RevisitRequest, idempotencyKey?: string): Promise<Started>;
  /** Holds the council that triage declined, with the same documents. Asking twice gives the same run. */
  conveneAnyway(caller: Caller, id: string): Promise<Started>;
  /** Returns once the run has stopped, or after a few seconds. It does nothing to a run that is not running. */
  cancel(id: string): Promise<void>;
  resume(id: string, request?: ResumeRequest): Promise<void>;

  /** The newest first. */
  list(caller: Caller, query?: { limit?: number; cursor?: string; status?: RunStatus }): Promise<RunPage>;
  search(caller: Caller, text: string, limit?: number): Promise<RunItem[]>;
  /** Showing a verdict ends the time for an own pick. With `reveal: false`, a sealed run comes without its verdict. */
  read(caller: Caller, id: string, options?: { reveal?: boolean }): Promise<RunView>;
  /** The whole log, with answers and documents: show only what tells of progress. */
  log(id: string): Promise<LogEntry[]>;
  /**
   * Yields what the log holds past `after` at once, then each change, and an empty one now and then to keep the line
   * open. It ends when the run is neither queued nor running, the caller's access ends, or `signal` aborts.
   */
  watch(caller: Caller, id: string, options: { after?: number; signal: AbortSignal }): Promise<AsyncIterable<Change>>;
  /** The report as one HTML file. */
  report(caller: Caller, id: string): Promise<string>;
  transcript(caller: Caller, id: string): Promise<string>;

  notePick(caller: Caller, id: string, request: PickRequest): Promise<OwnPick>;
  recordOutcome(caller: Caller, id: string, request: OutcomeRequest): Promise<RunView>;
  /** Waits for the answer, which is stored even if the caller leaves. */
  followUp(caller: Caller, id: string, request: FollowUpRequest): Promise<FollowUp>;
  due(caller: Caller, options?: { all?: boolean }): Promise<DueReview[]>;
  /** The caller's own picks are scored as "You", and other people's under their names. */
  meta(caller: Caller): Promise<Meta>;

  /** Takes no more follow-ups, and returns when none is under way. Their calls in flight get `answerMs`. */
  close(answerMs: number): Promise<void>;
}
