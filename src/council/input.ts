import type { Calibration } from "../core/calibration.js";
import type { Document, SkippedFile } from "../core/documents.js";
import type { Lens } from "../core/lens.js";
import type { Brief, Mode, PastDecision } from "../core/record/council.js";
import type { Departures } from "./departures.js";

/** An advisor that has forecast a kind of decision best, beyond luck, over this many outcomes. */
export interface Specialist {
  seat: string;
  kind: Brief["kind"];
  outcomes: number;
}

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
  /** With it, advisors are chosen for the decision, from `lenses` and the bench. */
  choice?: { bench: Lens[]; trackRecord: Specialist[] };
  documents: Document[];
  skipped: SkippedFile[];
  /** Past decisions that may be related. Framing keeps those that are. */
  candidates: PastDecision[];
  /** The decision that this council looks at again, which is always recalled. */
  revisited: PastDecision | null;
  calibration: Calibration | null;
  departures?: Departures;
}

/** Every lens that may sit. The user's own replaces one of the same id on the bench. */
export function lensesIn({ lenses, choice }: Pick<CouncilInput, "lenses" | "choice">): Lens[] {
  return [...lenses, ...(choice?.bench ?? []).filter(({ id }) => !lenses.some((lens) => lens.id === id))];
}

/** Puts questions to the user, and returns one answer for each. An empty answer is a question skipped. */
export type Clarify = (questions: string[]) => Promise<string[]>;
