import type { RunEvent } from "../core/events.js";
import type { LensDefinition } from "../core/lens.js";
import type { Stop } from "../core/log.js";
import type { Environment } from "../core/model.js";
import type { CouncilRecord, DeclinedRecord, Mode } from "../core/record/council.js";
import type { RunRecord } from "../core/record/index.js";
import type { HostRequest } from "../core/run.js";
import type { Upload } from "../evidence/uploads.js";
import type { ModelChoice } from "../models/index.js";

/** What every function of the library takes. */
export interface CommonOptions {
  /** Where runs are stored. It wins over `COUNCIL_HOME`. */
  home?: string;
  /** Read instead of `process.env`, for keys and settings. */
  env?: Environment;
  /** Where relative paths start, and where `council.yaml` is looked for. */
  cwd?: string;
  /** Aborting stops the run, which can be resumed. */
  signal?: AbortSignal;
  onEvent?: (event: RunEvent) => void;
}

/** What can be set when a run starts, and changed when it resumes. */
export interface RunOptions extends CommonOptions {
  /** The seats take these in turn. */
  model?: ModelChoice | ModelChoice[];
  /** The first `model` if not given. */
  chairModel?: ModelChoice;
  /** By seat id. */
  seatModels?: Record<string, ModelChoice>;
  /** US dollars. The run stops before a call that could pass it. `null` lifts a configured or earlier budget. */
  budget?: number | null;
  /** The same for input and output tokens together. It needs no price. */
  maxTokens?: number | null;
  /** The folder for the report and the transcript. */
  out?: string;
}

export interface ConveneOptions extends RunOptions {
  mode?: Mode | "auto";
  /** Two or more are the whole list. Otherwise framing finds the options in the text. */
  options?: string[];
  /** Files, folders and globs. */
  context?: string[];
  /** Documents as bytes, in place of `context`. */
  uploads?: Upload[];
  research?: boolean;
  /** Decision science in Standard too. */
  science?: boolean;
  /** Never declined by triage. */
  force?: boolean;
  /** Fixes the order in which reviewers see positions. */
  seed?: number;
  /** Lenses or paths of lens files. One with the id of a built-in lens replaces it. */
  lenses?: (string | LensDefinition)[];
  /** `chosen` seats advisors by the kind of decision, from the five and a bench of further lenses. */
  advisors?: "fixed" | "chosen";
  /** With `false`, the journal has no part in this council: nothing is recalled, and no chance is recalibrated. */
  history?: boolean;
  /** Asked once if the decision is too vague. Return one answer for each question; an empty one skips it. */
  clarify?: (questions: string[]) => Promise<string[]>;
}

export interface ResumeOptions extends RunOptions, Pick<ConveneOptions, "clarify"> {
  /** Go on in a new run that keeps every step whose request still matches. */
  fork?: boolean;
}

export type RunResult<Done extends RunRecord = Exclude<RunRecord, DeclinedRecord>> =
  | { status: "done"; id: string; record: Done }
  | { status: "declined"; id: string; record: DeclinedRecord }
  /** The host has these to answer. */
  | { status: "waiting"; id: string; requests: HostRequest[] }
  /** It can be resumed. */
  | { status: "stopped"; id: string; stop: Stop };

export type CouncilResult = RunResult<CouncilRecord>;
