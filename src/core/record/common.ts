import { z } from "zod";

/** The parts that every protocol's record has. Chances and confidence run from 0 to 100. */

export const FORMAT_VERSION = 1;

export const Percent = z.number().min(0).max(100);

/** By option id. */
export const Chances = z.record(z.string(), Percent);
export type Chances = z.infer<typeof Chances>;

export const Option = z.object({
  id: z.string(),
  label: z.string(),
  description: z.string(),
  /** The seats that proposed it. Empty for the user's own options. */
  proposedBy: z.array(z.string()),
});
export type Option = z.infer<typeof Option>;

export const Seat = z.object({ id: z.string(), name: z.string(), model: z.string() });
export type Seat = z.infer<typeof Seat>;

export const Ballot = z.object({
  seat: z.string(),
  pick: z.string(),
  confidence: Percent,
  reason: z.string(),
  chances: Chances,
});
export type Ballot = z.infer<typeof Ballot>;

export const Tally = z.object({
  ballots: z.number(),
  /** Every option, the leader first. */
  rows: z.array(
    z.object({
      option: z.string(),
      votes: z.number(),
      summedConfidence: z.number(),
      /** The median of the chances given, or null when nobody gave one. */
      chance: Percent.nullable(),
      estimates: z.number(),
    }),
  ),
  /** Null when the count is tied. */
  winner: z.string().nullable(),
  decidedBy: z.enum(["votes", "confidence", "tie"]),
  tied: z.array(z.string()),
});
export type Tally = z.infer<typeof Tally>;

export const Citation = z.object({
  source: z.string(),
  quote: z.string(),
  /** What the author takes it to show. */
  point: z.string(),
  /** Such as "page 3" or "line 12". Null when code did not find the words: then it is no citation. */
  place: z.string().nullable(),
});
export type Citation = z.infer<typeof Citation>;

export const Dropped = z.object({
  step: z.string(),
  model: z.string(),
  cause: z.enum(["invalid", "refused", "rejected", "unreachable", "budget"]),
  reason: z.string(),
});
export type Dropped = z.infer<typeof Dropped>;

/** A position or ballot that lost, in its author's own words. */
export const Dissent = z.object({
  seat: z.string(),
  /** `earlier-position` is one that its author gave up when the council went deeper. */
  source: z.enum(["position", "earlier-position", "ballot"]),
  pick: z.string(),
  confidence: Percent,
  words: z.string(),
  arguments: z.array(z.string()),
});
export type Dissent = z.infer<typeof Dissent>;

export const Leaning = z.object({
  /** The user's words that the council did not see. */
  withheld: z.array(z.string()),
  /** The option that they favour, if it is a listed one. */
  option: z.string().nullable(),
  /** Null when `option` is. */
  councilAgreed: z.boolean().nullable(),
});
export type Leaning = z.infer<typeof Leaning>;

const Spend = z.object({
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cachedTokens: z.number(),
  /** Calls whose tokens nobody reported. They are in `calls` and in no other figure. */
  unknownCalls: z.number(),
  /** Null when a model's price is unknown. */
  costUsd: z.number().nullable(),
});
export type Spend = z.infer<typeof Spend>;

export const Usage = Spend.extend({
  /** The tokens were worked out from the length of the text. */
  estimated: z.boolean(),
  steps: z.array(Spend.extend({ step: z.string() })),
  stages: z.array(Spend.extend({ stage: z.string() })).optional(),
  /** `seat` is a seat's id, `chair`, `clerk`, or for a role such as the prosecutor's the stage in which it speaks. */
  seats: z.array(Spend.extend({ seat: z.string() })).optional(),
});
export type Usage = z.infer<typeof Usage>;

export const Research = z.object({
  seat: z.string(),
  queries: z.array(z.string()),
  /** Where the queries led in the documents. */
  passages: z.array(z.object({ source: z.string(), place: z.string() })),
  searchedWeb: z.boolean(),
  /** `confirmed` means that the provider's search really returned that address. */
  web: z.array(z.object({ finding: z.string(), url: z.string(), confirmed: z.boolean() })),
});
export type Research = z.infer<typeof Research>;

export const Evidence = z.object({
  documents: z.array(z.object({ name: z.string(), characters: z.number() })),
  skipped: z.array(z.object({ name: z.string(), reason: z.string() })),
  /** What each reader received. A reader is a step key. */
  given: z.array(
    z.object({
      reader: z.string(),
      /** Every document in full. Then `parts` is empty. */
      whole: z.boolean(),
      parts: z.array(z.object({ source: z.string(), characters: z.number(), places: z.array(z.string()) })),
    }),
  ),
  research: z.array(Research),
});
export type Evidence = z.infer<typeof Evidence>;

/** What the library adds to whatever a protocol found. */
export const Envelope = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  id: z.string(),
  /** RFC 3339. */
  startedAt: z.string(),
  finishedAt: z.string(),
  seed: z.number(),
  /** With `host`, the isolation of the seats rested on the host. */
  driver: z.enum(["direct", "host"]),
  /** Every model that answered. */
  models: z.array(z.string()),
  /** The trial model answered, so this shows the process and is not advice. */
  trial: z.boolean(),
  /** The run that this one revisits. */
  revisits: z.string().nullable(),
  dropped: z.array(Dropped),
  /** Parts of a prompt that did not fit the model's window. */
  omitted: z.array(z.object({ step: z.string(), parts: z.array(z.string()) })),
  usage: Usage,
  files: z.object({ report: z.string().nullable(), transcript: z.string().nullable() }),
});
export type Envelope = z.infer<typeof Envelope>;
