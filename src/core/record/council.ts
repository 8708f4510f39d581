import { z } from "zod";
import {
  Ballot,
  Chances,
  Citation,
  Dissent,
  Envelope,
  Evidence,
  Leaning,
  Option,
  Percent,
  Seat,
  Tally,
} from "./common.js";

export const Mode = z.enum(["quick", "standard", "deep"]);
export type Mode = z.infer<typeof Mode>;

export const Level = z.enum(["low", "medium", "high"]);
export type Level = z.infer<typeof Level>;

export const Reversibility = z.enum(["easy", "costly", "irreversible"]);

export const Kind = z.enum([
  "strategy",
  "product",
  "technical",
  "people",
  "financial",
  "operations",
  "career",
  "personal",
  "other",
]);

export const Bias = z.enum([
  "sunk-cost",
  "confirmation",
  "anchoring",
  "survivorship",
  "attachment",
  "status-quo",
  "planning-fallacy",
  "narrative-fallacy",
  "false-dilemma",
]);
export type Bias = z.infer<typeof Bias>;

export const Brief = z.object({
  /** The decision as one neutral question. */
  decision: z.string(),
  /** The user's text as the council saw it, without the leaning. */
  situation: z.string(),
  /** A BCP 47 tag such as `de`. */
  language: z.string(),
  stakes: Level,
  reversibility: Reversibility,
  kind: Kind,
  successTest: z.string(),
  /** A calendar date, YYYY-MM-DD. */
  reviewDate: z.string(),
  /** Facts that the user did not give. */
  gaps: z.array(z.string()),
  /** Other words for the matter, from a council's framing. They are for the journal's search: no seat or report has them. */
  searchWords: z.array(z.string()).optional(),
});
export type Brief = z.infer<typeof Brief>;

export const BiasFlag = z.object({
  bias: Bias,
  signal: z.string(),
  reframing: z.string(),
  /** It quotes the user's leaning, so only the user sees it. */
  withheld: z.boolean(),
});
export type BiasFlag = z.infer<typeof BiasFlag>;

export const PastDecision = z.object({
  id: z.string(),
  date: z.string(),
  decision: z.string(),
  recommendation: z.string(),
  /** What the user recorded afterwards, as one text. */
  outcome: z.string().nullable(),
  failedAssumptions: z.array(z.string()),
});
export type PastDecision = z.infer<typeof PastDecision>;

/** One part of a lens's own analysis. Text is one cell, a list is one column, and only a table has `columns`. */
export const Section = z.object({
  title: z.string(),
  shape: z.enum(["text", "list", "table"]),
  columns: z.array(z.string()),
  rows: z.array(z.array(z.string())),
});
export type Section = z.infer<typeof Section>;

export const Feasibility = z.object({
  /** Best first. `score` is reach × impact × confidence ÷ 100 ÷ effort; those three run from 1 to 10. */
  scores: z.array(
    z.object({
      option: z.string(),
      reach: z.number(),
      impact: z.number(),
      confidence: Percent,
      effort: z.number(),
      score: z.number(),
    }),
  ),
  /** `decisive` facts are those that the pick depends on. */
  missingFacts: z.array(z.object({ fact: z.string(), decisive: z.boolean() })),
});
export type Feasibility = z.infer<typeof Feasibility>;

export const Position = z.object({
  seat: z.string(),
  model: z.string(),
  pick: z.string(),
  /** What it proposed in its own words, when it picked no listed option. */
  proposal: z.object({ label: z.string(), description: z.string() }).nullable(),
  summary: z.string(),
  arguments: z.array(z.string()),
  confidence: Percent,
  chances: Chances,
  assumptions: z.array(z.string()),
  wouldChangeMind: z.string(),
  unknowns: z.array(z.string()),
  citations: z.array(Citation),
  analysis: z.array(Section),
  feasibility: Feasibility.nullable(),
});
export type Position = z.infer<typeof Position>;

export const Review = z.object({
  seat: z.string(),
  model: z.string(),
  /** The blinding, revealed: whose position stood behind each label, in the order shown. */
  shown: z.array(z.object({ label: z.string(), seat: z.string() })),
  /** Seat ids, best first. */
  ranking: z.array(z.string()),
  /** Of the position ranked first. */
  weakPoint: z.string(),
  allMissed: z.string(),
  /** From 1 (no common ground) to 5 (the same pick for the same reasons). */
  consensus: z.number(),
  ballot: Ballot,
});
export type Review = z.infer<typeof Review>;

export const Debate = z.object({
  /** The option on trial. */
  target: z.string(),
  prosecution: z.object({
    charges: z.array(z.object({ charge: z.string(), wouldShowAs: z.string() })),
    sharedBlindSpot: z.string(),
    betterCourse: z.string(),
  }),
  /** Null when the defender dropped out. */
  defence: z
    .object({ concessions: z.array(z.string()), rebuttals: z.array(z.string()), remainingRisk: z.string() })
    .nullable(),
});
export type Debate = z.infer<typeof Debate>;

export const Science = z.object({
  unit: z.string(),
  /** How the model arrived at the pay-offs. */
  basis: z.string(),
  scenarios: z.array(z.object({ name: z.string(), probability: Percent, payoffs: z.record(z.string(), z.number()) })),
  /** The highest expected value first. */
  options: z.array(
    z.object({
      option: z.string(),
      expectedValue: z.number(),
      worstCase: z.number(),
      maxRegret: z.number(),
      dominatedBy: z.array(z.string()),
    }),
  ),
  /** Where another option takes the lead as one scenario's probability moves, the nearest first. */
  flips: z.array(z.object({ scenario: z.string(), from: Percent, at: Percent, to: z.string() })),
  /** The most valuable first. `value` is the expected gain from knowing the answer before choosing. */
  unknowns: z.array(z.object({ question: z.string(), howToFindOut: z.string(), value: z.number() })),
  perfectInformationValue: z.number(),
});
export type Science = z.infer<typeof Science>;

/** Why code holds the confidence below high. */
export const ConfidenceLimit = z.enum([
  "seats-lost",
  "no-first-majority",
  "missing-fact",
  "tied-count",
  "against-the-count",
]);
export type ConfidenceLimit = z.infer<typeof ConfidenceLimit>;

export const Verdict = z.object({
  /** The recommended option's id. */
  pick: z.string(),
  recommendation: z.string(),
  reasoning: z.string(),
  /** The chair's reason, when the pick is not the count's winner or the count is tied. */
  departure: z.string().nullable(),
  confidence: z.object({
    value: Percent,
    level: Level,
    /** The chair's own figure, before `limits`. */
    chair: Percent,
    reason: z.string(),
    limits: z.array(ConfidenceLimit),
  }),
  /** The advisors' median chance that the pick works out. */
  chance: Percent.nullable(),
  /** That chance as corrected by the user's own outcomes, once the correction has proved itself on them. */
  calibrated: z
    .object({ chance: Percent, weighted: z.boolean(), rescaled: z.boolean(), outcomes: z.number() })
    .nullable(),
  chairChances: Chances,
  chairModel: z.string(),
  firstStep: z.string(),
  assumptions: z.array(z.object({ assumption: z.string(), check: z.string(), heldBy: z.array(z.string()) })),
  unknowns: z.array(z.string()),
  breakers: z.array(z.object({ signal: z.string(), response: z.string() })),
  agreements: z.array(z.string()),
  clashes: z.array(z.object({ issue: z.string(), sides: z.string(), resolved: z.boolean(), resolution: z.string() })),
  blindSpots: z.array(z.string()),
  /** What the dissent pass found softened or left out. */
  restored: z.array(z.object({ point: z.string(), whyItMatters: z.string() })),
  /** The council was unsure, but the user had named the mode: this deeper one is on offer. */
  deeperMode: Mode.nullable(),
});
export type Verdict = z.infer<typeof Verdict>;

/** The second chair's case, for the minority or against a unanimous pick. */
export const Minority = z.object({
  pick: z.string(),
  argument: z.string(),
  rightIf: z.array(z.string()),
  safeguard: z.string(),
  confidence: Percent,
  chances: Chances,
});
export type Minority = z.infer<typeof Minority>;

export const EscalationReason = z.enum(["chair-unsure", "advisors-unsure", "unresolved-clashes"]);
export type EscalationReason = z.infer<typeof EscalationReason>;

/** One pass of the council, from first positions to a verdict. */
export const Sitting = z.object({
  mode: Mode,
  seats: z.array(Seat),
  options: z.array(Option),
  positions: z.array(Position),
  /** The count of the first picks: agreement as it stood before review. */
  firstTally: Tally,
  reviews: z.array(Review),
  meanConsensus: z.number().nullable(),
  tally: Tally,
  debate: Debate.nullable(),
  science: Science.nullable(),
  minority: Minority.nullable(),
  verdict: Verdict,
});
export type Sitting = z.infer<typeof Sitting>;

/** How a revisit differs from the council that it looks at again. */
export const Moved = z.object({
  /** A calendar date: that of the earlier council. */
  since: z.string(),
  /** The label of the option that it recommended, its words and its confidence. */
  before: z.object({ pick: z.string(), recommendation: z.string(), confidence: Percent }),
  samePick: z.boolean(),
  /** The median chances. Null where a council did not rate the option. */
  chances: z.array(z.object({ label: z.string(), before: Percent.nullable(), after: Percent.nullable() })),
  /** Only the same words count as `kept`. `failed` are the earlier ones that the user says did not hold. */
  assumptions: z.object({
    kept: z.array(z.string()),
    failed: z.array(z.string()),
    dropped: z.array(z.string()),
    added: z.array(z.string()),
  }),
});
export type Moved = z.infer<typeof Moved>;

/** Why an advisor was seated. A `spare` one fills a seat for which no lens that suits the kind was left. */
export const ChosenSeat = z.object({
  seat: z.string(),
  reason: z.enum(["always", "track-record", "added", "kind", "spare"]),
  /** How many outcomes its track record on this kind rests on. */
  outcomes: z.number().optional(),
});
export type ChosenSeat = z.infer<typeof ChosenSeat>;

export const CouncilRecord = Envelope.extend({
  status: z.literal("done"),
  protocol: z.literal("council"),
  /** The user's text in full, clarifications included. */
  question: z.string(),
  brief: Brief,
  leaning: Leaning.nullable(),
  /** Null when there was no audit. Empty is a clean one. */
  biasFlags: z.array(BiasFlag).nullable(),
  history: z.array(PastDecision),
  evidence: Evidence,
  ...Sitting.shape,
  /** The sitting before the council went deeper. Option ids mean the same in both. */
  escalation: z.object({ reasons: z.array(EscalationReason), earlier: Sitting }).nullable(),
  dissent: z.array(Dissent),
  /** Only where advisors were chosen for the decision: one for each of `seats`. */
  chosen: z.array(ChosenSeat).optional(),
  /** Only in a revisit of a council. */
  moved: Moved.optional(),
});
export type CouncilRecord = z.infer<typeof CouncilRecord>;

export const DeclinedRecord = Envelope.extend({
  status: z.literal("declined"),
  protocol: z.literal("council"),
  question: z.string(),
  declined: z.object({ kind: z.enum(["fact", "task", "trivial", "comfort"]), reply: z.string() }),
  mode: z.null(),
  options: z.array(Option).max(0),
  leaning: z.null(),
  positions: z.array(Position).max(0),
  tally: z.null(),
  verdict: z.null(),
  dissent: z.array(Dissent).max(0),
});
export type DeclinedRecord = z.infer<typeof DeclinedRecord>;
