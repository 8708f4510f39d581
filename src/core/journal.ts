import { z } from "zod";
import { Chances, Percent } from "./record/common.js";
import { Kind, Level, Mode } from "./record/council.js";

export const JOURNAL_VERSION = 1;

/** The protocol of a run that came from the claude-council skill's log. It has an entry, but no record and no log. */
export const SKILL = "claude-council";

export const Forecaster = z.object({
  /** A seat id. The chairs are `chair` and `second-chair`, so tell them from a member of that name by `role`. */
  seat: z.string(),
  name: z.string(),
  role: z.enum(["advisor", "member", "chair", "second-chair"]),
  /** The option that it picked alone. Null for chairs. */
  firstPick: z.string().nullable(),
  /** Its last word: the ballot, or the first pick where there was no ballot. */
  pick: z.string().nullable(),
  confidence: Percent.nullable(),
  level: Level.nullable(),
  /** The chances that went with `pick`. */
  chances: Chances,
});
export type Forecaster = z.infer<typeof Forecaster>;

/** The part of an entry that can be scored. It is stored apart, so that a whole journal's can be read at once. */
export const Scorecard = z.object({
  id: z.string(),
  source: z.enum(["council", "committee", SKILL]),
  /** RFC 3339. */
  startedAt: z.string(),
  mode: Mode.nullable(),
  kind: Kind.nullable(),
  /** The recommended option. */
  pick: z.string().nullable(),
  /** The count's winner, which the chair may have departed from. Null for a tie. */
  winner: z.string().nullable(),
  /** As the verdict stated it. The skill's log has only the level. */
  confidence: Percent.nullable(),
  level: Level.nullable(),
  /** The count's median chances, before any calibration. */
  pooled: Chances,
  forecasters: z.array(Forecaster),
  /** Each seat that backed a losing option at any point, once for each such option. */
  dissenters: z.array(z.object({ seat: z.string(), pick: z.string() })),
  /** Names such as `sunk-cost`. Null when there was no audit. */
  biases: z.array(z.string()).nullable(),
  assumptions: z.array(z.string()),
});
export type Scorecard = z.infer<typeof Scorecard>;

export const JournalEntry = Scorecard.extend({
  version: z.literal(JOURNAL_VERSION),
  /** The trial model answered, so it is never recalled, scored or due. */
  trial: z.boolean(),
  revisits: z.string().nullable(),
  language: z.string().nullable(),
  /** As one neutral question. The skill's log has none, so there it is the recommendation. */
  decision: z.string(),
  /** Other words for the matter, which only search reads. Meetings and the skill's log have none. */
  searchWords: z.array(z.string()).optional(),
  /** The user's leaning, which no model may be shown. */
  withheld: z.array(z.string()),
  options: z.array(z.object({ id: z.string(), label: z.string() })),
  recommendation: z.string(),
  successTest: z.string().nullable(),
  reviewDate: z.iso.date().nullable(),
  unknowns: z.array(z.string()),
  breakers: z.array(z.object({ signal: z.string(), response: z.string() })),
  dissent: z.array(z.object({ seat: z.string().nullable(), words: z.string() })),
  files: z.object({ report: z.string().nullable(), transcript: z.string().nullable() }),
});
export type JournalEntry = z.infer<typeof JournalEntry>;

export const OutcomeResult = z.enum(["success", "partial", "failure", "void"]);
export type OutcomeResult = z.infer<typeof OutcomeResult>;

/** What the user said at one time. Null, or absence from a list, means that they did not say. */
export const Outcome = z.object({
  version: z.literal(JOURNAL_VERSION),
  recordedAt: z.iso.datetime({ offset: true }),
  note: z.string().nullable(),
  result: OutcomeResult.nullable(),
  /** `option` is null for a course that the council did not weigh. */
  chose: z.object({ option: z.string().nullable(), label: z.string() }).nullable(),
  /** `index` counts from 0 in the entry's list. */
  assumptions: z.array(z.object({ index: z.int().min(0), held: z.boolean() })),
  breakers: z.array(z.object({ index: z.int().min(0), fired: z.boolean() })),
  /** The name of the token with which it was recorded, if it came through a server. */
  recordedBy: z.string().optional(),
});
export type Outcome = z.infer<typeof Outcome>;

/** Whoever runs the server, and signs in by its printed link. */
export const OPERATOR = "operator";

/** What the person who asked would choose, noted before they saw the verdict. No model is shown it. */
export const OwnPick = z.object({
  by: z.string(),
  notedAt: z.string(),
  pick: z.string(),
  label: z.string(),
  /** That the pick works out. */
  chance: Percent,
  /** The same by option id, with any that they gave for other options. */
  chances: Chances,
});
export type OwnPick = z.infer<typeof OwnPick>;

/** An entry with all that the user has recorded since, the oldest first. */
export interface Decision {
  entry: JournalEntry;
  outcomes: Outcome[];
}

export interface ScoredRun extends Scorecard {
  /** The standing outcome. */
  outcome: Outcome | null;
}

/** A question put to one seat after the verdict. */
export interface FollowUp {
  step: string;
  /** RFC 3339. */
  askedAt: string;
  /** A seat id, or null for the chair. */
  seat: string | null;
  name: string;
  model: string;
  question: string;
  /** Null until there is one. */
  answer: string | null;
}

/** A decision that waits for its outcome. */
export interface DueReview
  extends Pick<JournalEntry, "id" | "decision" | "recommendation" | "successTest" | "breakers"> {
  reviewDate: string;
  /** Negative while the date is still to come. */
  daysOverdue: number;
}

/** Where things stand: each later entry corrects what it speaks of, and leaves the rest. */
export function standingOutcome(outcomes: readonly Outcome[]): Outcome | null {
  const latest = <Mark extends { index: number }>(marks: Mark[]): Mark[] =>
    [...new Map(marks.map((mark) => [mark.index, mark])).values()].sort((a, b) => a.index - b.index);
  if (outcomes.length === 0) return null;
  return outcomes.reduce((earlier, later) => ({
    ...later,
    note: later.note ?? earlier.note,
    result: later.result ?? earlier.result,
    chose: later.chose ?? earlier.chose,
    assumptions: latest([...earlier.assumptions, ...later.assumptions]),
    breakers: latest([...earlier.breakers, ...later.breakers]),
  }));
}

/** Null for a void outcome, and for a note with no result. */
export function scoreOf(outcome: Outcome | null): number | null {
  return outcome?.result ? { success: 1, partial: 0.5, failure: 0, void: null }[outcome.result] : null;
}
