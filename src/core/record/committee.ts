import { z } from "zod";
import { Ballot, Citation, Dissent, Envelope, Evidence, Leaning, Option, Percent, Seat, Tally } from "./common.js";
import { Brief, ConfidenceLimit, Level } from "./council.js";

export const CommitteeProtocol = z.enum(["staged", "rounds"]);
export type CommitteeProtocol = z.infer<typeof CommitteeProtocol>;

const Listed = z.object({
  role: z.string(),
  persona: z.string(),
  /** Why the question does or does not concern them. Null when there was room for everyone. */
  relevance: z.object({ score: Percent, reason: z.string() }).nullable(),
});

export const SeatedMember = Seat.extend({
  ...Listed.shape,
  /** The names of the documents that only this member was given. */
  privateDocuments: z.array(z.string()),
});
export type SeatedMember = z.infer<typeof SeatedMember>;

export const UnseatedMember = SeatedMember.omit({ model: true, privateDocuments: true });
export type UnseatedMember = z.infer<typeof UnseatedMember>;

/** What a member chose to tell the others. Without a citation it rests on the member's word. */
export const TabledFact = z.object({ fact: z.string(), citation: Citation.omit({ point: true }).nullable() });
export type TabledFact = z.infer<typeof TabledFact>;

export const MemberPosition = z.object({
  seat: z.string(),
  model: z.string(),
  /** The option that the position was placed in. */
  pick: z.string(),
  stance: z.string(),
  arguments: z.array(z.string()),
  recommendation: z.string(),
  confidence: Percent,
  /** The member's own working, which no other member saw. */
  rationale: z.string(),
  facts: z.array(TabledFact),
});
export type MemberPosition = z.infer<typeof MemberPosition>;

export const Critique = z.object({
  seat: z.string(),
  model: z.string(),
  /** The members whose turn came first, and who gave no answer. */
  standsInFor: z.array(z.string()),
  /** The blinding, revealed: whose position stood behind each label. */
  shown: z.array(z.object({ label: z.string(), seat: z.string() })),
  challenges: z.array(z.object({ seat: z.string(), weakness: z.string() })),
  sharedAssumption: z.string(),
  overlooked: z.string(),
  /** What the committee should be able to answer before it votes. */
  question: z.string(),
});
export type Critique = z.infer<typeof Critique>;

export const Vote = Ballot.extend({
  model: z.string(),
  /** What the member says changed their view. Empty when nothing did. */
  movedBy: z.string(),
});
export type Vote = z.infer<typeof Vote>;

export const DriftCheck = z.object({
  /** The step whose answer was checked. */
  step: z.string(),
  seat: z.string(),
  /** From 0 (in character) to 100. Null when the check itself failed. */
  score: Percent.nullable(),
  reason: z.string(),
  /** Both answers of a member who was asked again. The second counts, unless it is null. */
  askedAgain: z.object({ first: z.string(), second: z.string().nullable() }).nullable(),
});
export type DriftCheck = z.infer<typeof DriftCheck>;

/** One turn at the scratchpad of the rounds protocol. */
export const Remark = z.object({
  round: z.number(),
  seat: z.string(),
  model: z.string(),
  remark: z.string(),
  recommendation: z.string(),
  confidence: Percent,
  facts: z.array(TabledFact),
});
export type Remark = z.infer<typeof Remark>;

export const Resolution = z.object({
  /** The winning option's id. Null when the vote is tied. */
  pick: z.string().nullable(),
  /** The official outcome. */
  recommendation: z.string(),
  reasoning: z.string(),
  /** How the outcome meets the critique. Empty when there was none. */
  answerToCritique: z.string(),
  /** `owner` is a seat id. */
  actions: z.array(z.object({ action: z.string(), owner: z.string() })),
  reopenIf: z.array(z.string()),
  /** Every vote that did not win. Code copies `words` from the ballot; `reply` is the speaker's, and may be empty. */
  minority: z.array(
    z.object({ seat: z.string(), pick: z.string(), confidence: Percent, words: z.string(), reply: z.string() }),
  ),
  /** The mean of the winning votes, or the author's own figure where nobody voted, held down by `limits`. */
  confidence: z.object({ value: Percent, level: Level, limits: z.array(ConfidenceLimit) }).nullable(),
  /** The voters' median chance that the pick works out. */
  chance: Percent.nullable(),
  /** The seat that wrote it. */
  speaker: z.string(),
  speakerModel: z.string(),
  standsInFor: z.array(z.string()),
});
export type Resolution = z.infer<typeof Resolution>;

/** With one seat no committee was convened: there is one position, and no critique, vote or round. */
export const CommitteeRecord = Envelope.extend({
  status: z.literal("done"),
  protocol: CommitteeProtocol,
  mode: z.null(),
  /** The user's text in full. */
  question: z.string(),
  institution: z.object({ name: z.string(), description: z.string() }),
  brief: Brief,
  leaning: Leaning.nullable(),
  evidence: Evidence,
  seats: z.array(SeatedMember),
  unseated: z.array(UnseatedMember),
  options: z.array(Option),
  /** Empty under `rounds`, where nobody answers alone. */
  positions: z.array(MemberPosition),
  /** The count of the positions, before anyone had heard another. */
  firstTally: Tally.nullable(),
  critique: Critique.nullable(),
  votes: z.array(Vote),
  /** Null when nobody voted. */
  tally: Tally.nullable(),
  remarks: z.array(Remark),
  /** An answer that scores above the threshold is asked for again. */
  drift: z.object({ threshold: Percent, checks: z.array(DriftCheck) }).nullable(),
  verdict: Resolution,
  dissent: z.array(Dissent),
});
export type CommitteeRecord = z.infer<typeof CommitteeRecord>;
