import type { LogEvent, Stop } from "../core/log.js";
import type { JsonSchema } from "../core/model.js";
import type { Abilities, NoAnswer, PromptPart } from "../core/run.js";

/** One request for a reply: a step's first, or a repeat with a correction or more room. */
export interface Turn {
  step: string;
  attempt: number;
  fingerprint: string;
  model: string;
  system: string;
  shared: PromptPart[];
  own: PromptPart[];
  schema: JsonSchema;
  maxOutputTokens: number;
  /** How many times the usual room for the answer. */
  room: number;
  webSearch: boolean;
}

export type Reply = Extract<LogEvent, { type: "replied" }>;

/** The step has no reply yet: the run stops, or with null it waits for something else. */
export interface Pause {
  type: "pause";
  stop: Stop | null;
}

/** Transport. What a reply means, and what to do without one, is decided elsewhere. */
export interface Driver {
  /** `winding` aborts once the run is pausing: a call in flight may finish, but no new one starts. */
  obtain(turn: Turn, signals: Signals): Promise<Reply | Pause | { type: "missing"; missing: NoAnswer }>;
  check(model: string, signals: Signals): Promise<Stop | null>;
  abilitiesOf(model: string): Abilities;
}

export interface Signals {
  winding: AbortSignal;
  cancel: AbortSignal;
}
