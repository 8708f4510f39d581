import type { Calibration } from "../core/calibration.js";
import type { Document, SkippedFile } from "../core/documents.js";
import type { Lens } from "../core/lens.js";
import type { Mode, PastDecision } from "../core/record/council.js";
import type { Departures } from "./departures.js";

/** Everything that a council depends on besides its models' answers. It is logged when the run starts. */
export interface CouncilInput {
  question: string;
  options: string[];
  mode: Mode | "auto";
  force: boolean;
  science: boolean;
  research: boolean;
  seed: number;
  /** A calendar date. */
  today: string;
  lenses: Lens[];
  documents: Document[];
  skipped: SkippedFile[];
  /** Past decisions that may be related. Framing keeps those that are. */
  candidates: PastDecision[];
  /** The decision that this council looks at again, which is always recalled. */
  revisited: PastDecision | null;
  calibration: Calibration | null;
  departures?: Departures;
}

/** Puts questions to the user, and returns one answer for each. An empty answer is a question skipped. */
export type Clarify = (questions: string[]) => Promise<string[]>;
