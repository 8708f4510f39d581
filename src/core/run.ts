import type { ZodType } from "zod";
import type { Missing, Seating, Stop } from "./log.js";
import type { JsonSchema, WebSource } from "./model.js";
import type { Mode } from "./record/council.js";

/** What a protocol is given: the port to the engine. */
export interface Run {
  readonly id: string;
  readonly seating: Seating;
  /** Returns the answer on record, or gets one. If the run has to pause, the promise stays pending. */
  ask<Value>(step: string, request: Request<Value>): Promise<Answer<Value> | NoAnswer>;
  /** Works out a value once and logs it, so that a resumed run sees the same one. It must survive JSON. */
  remember<Value>(name: string, find: () => Value | Promise<Value>): Promise<Value>;
  /** Makes these drop-outs final. */
  goOnWithout(missing: readonly Missing[]): Promise<void>;
  /** Pauses the run. Resuming asks the `missing` steps afresh. */
  stop(stop: Stop, missing?: readonly Missing[]): Promise<never>;
  /** Proves each model's set-up with a tiny call, before its seats are paid for. */
  checkModels(models: readonly string[]): Promise<void>;
  abilitiesOf(model: string): Promise<Abilities>;
  /** Present under a ceiling. What it says varies between resumes, so `remember` whatever is decided on it. */
  readonly purse?: Purse;
}

/** `mode` is the first sitting's, and with `escalates` a deeper one follows it. */
export interface Purse {
  /** Why that course does not fit what is left, or null if it does. */
  shortOf(mode: Mode, escalates: boolean): Promise<string | null>;
  /** Keeps back what that course needs for its verdict. */
  expect(mode: Mode, escalates: boolean): Promise<void>;
  /** Lets the user know what the ceiling has changed. */
  tell(message: string): void;
}

export interface Abilities {
  contextTokens: number;
  searchesWeb: boolean;
}

export interface PromptPart {
  text: string;
  /** Makes the part one that may be left out of a full window, lowest `need` first. The record lists its name. */
  optional?: { name: string; need: number };
}

export interface Request<Value> {
  model: string;
  system: string;
  /** What parallel seats have in common. It comes first, so that a cache can serve it. */
  shared: PromptPart[];
  own: PromptPart[];
  schema: ZodType<Value>;
  /** What a schema cannot say. Each problem is a sentence that tells the model what to correct. */
  check?(value: Value): string[];
  /** Room for the answer, reasoning included. */
  maxOutputTokens: number;
  webSearch?: boolean;
}

export interface Answer<Value> {
  ok: true;
  value: Value;
  model: string;
  sources: WebSource[];
}

export interface NoAnswer extends Missing {
  ok: false;
}

/** A request handed to the host. `prompt` holds everything but `system`. */
export interface HostRequest {
  step: string;
  system: string;
  prompt: string;
  schema: JsonSchema;
  /** Present when the user asked for research: the host may search the web for this step. */
  webSearch?: true;
}
