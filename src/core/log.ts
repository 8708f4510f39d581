import type { FailureKind, TokenUsage, WebSource } from "./model.js";

/** Why a step has no answer. */
export type MissingCause = "invalid" | "refused" | "rejected" | "unreachable" | "budget";

export interface Missing {
  step: string;
  model: string;
  cause: MissingCause;
  reason: string;
}

export interface Stop {
  cause:
    | "key"
    | "credit"
    | "model"
    | "window"
    | "rate-limit"
    | "outage"
    | "budget"
    | "cancelled"
    | "unanswered"
    | "diverged";
  message: string;
}

/** Which model answers for whom. */
export interface Seating {
  chair: string;
  /** Seats without a model of their own take these in turn. */
  models: string[];
  seats: Record<string, string>;
}

/** What may change between one resume and the next. The last one logged holds. */
export interface RunSettings {
  seating: Seating;
  budgetUsd: number | null;
  /** A ceiling on input and output tokens together. */
  maxTokens?: number | null;
  outDir: string;
}

interface Attempt {
  step: string;
  /** Counts the replies asked for, from 1. A call that failed in transport keeps its number. */
  attempt: number;
  model: string;
}

interface Spend {
  /** Null when the provider did not say. */
  usage: TokenUsage | null;
  /** Null when the usage or the price is unknown. */
  costUsd: number | null;
  milliseconds: number;
}

/** What a ceiling counts for a call, for as long as its real cost is unknown. */
interface WorstCase {
  worstCaseUsd?: number;
  worstCaseTokens?: number;
}

export type LogEvent =
  | { type: "settings"; settings: RunSettings }
  /** Something that varies and is not a model's answer: documents, history, the user's clarifications. */
  | { type: "input"; name: string; value: unknown }
  | ({ type: "asked" } & Attempt & WorstCase)
  /** The reply as it came, stored before anything reads it. `omitted` names what did not fit the window. */
  | ({
      type: "replied";
      fingerprint: string;
      text: string;
      finish: "stop" | "length" | "refusal";
      sources: WebSource[];
      omitted: string[];
    } & Attempt &
      Spend)
  | ({ type: "failed"; kind: FailureKind; message: string } & Attempt & Spend)
  | ({ type: "checking"; model: string } & WorstCase)
  | ({ type: "checked"; model: string } & Spend)
  | { type: "waiting"; step: string; milliseconds: number; reason: string }
  | { type: "faulted"; step: string; attempt: number; problems: string[] }
  | { type: "answered"; step: string; attempt: number; model: string; value: unknown }
  | ({ type: "dropped" } & Missing)
  /** The run cannot go on without this step, so it gets fresh attempts after this one. */
  | { type: "reopened"; step: string; attempt: number }
  | ({ type: "stopped" } & Stop);

/** `key` is unique in its run, which makes writing an entry twice harmless. `at` is RFC 3339. */
export type LogEntry = LogEvent & { key: string; at: string };

export type EntryOf<Type extends LogEvent["type"]> = Extract<LogEntry, { type: Type }>;

export function entriesOf<Type extends LogEvent["type"]>(log: readonly LogEntry[], type: Type): EntryOf<Type>[] {
  return log.filter((entry): entry is EntryOf<Type> => entry.type === type);
}

export function modelsIn(seating: Seating): string[] {
  return [...new Set([seating.chair, ...seating.models, ...Object.values(seating.seats)])];
}

export function modelForSeat(seating: Seating, seat: string, index: number): string {
  const own = Object.hasOwn(seating.seats, seat) ? seating.seats[seat] : undefined;
  return own ?? seating.models[index % seating.models.length] ?? seating.chair;
}

/** The value logged under this name, or undefined. */
export function inputIn<Value>(log: readonly LogEntry[], name: string): Value | undefined {
  return entriesOf(log, "input").find((entry) => entry.name === name)?.value as Value | undefined;
}
