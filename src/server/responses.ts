import { z } from "zod";
import { JournalEntry, Outcome, OwnPick } from "../core/journal.js";
import { RunRecord } from "../core/record/index.js";

export const RunStatus = z.enum(["queued", "running", "waiting", "stopped", "done", "declined"]);

export const isUnderWay = (status: z.infer<typeof RunStatus>): boolean => status === "queued" || status === "running";

export const RunItem = z.object({
  id: z.string(),
  protocol: z.string(),
  question: z.string(),
  startedAt: z.string(),
  status: RunStatus,
  headline: z.string().nullable().describe("The recommendation in a line. Null while the run is sealed"),
  askedBy: z.string().nullable(),
  sealed: z.boolean().describe("You asked this, and have neither noted your own pick nor been shown the verdict"),
});
export type RunItem = z.infer<typeof RunItem>;

export const RunPage = z.object({
  runs: z.array(RunItem),
  next: z.string().nullable().describe("Pass it as `cursor` for the next page"),
});
export type RunPage = z.infer<typeof RunPage>;

export const FollowUp = z.object({
  step: z.string(),
  askedAt: z.string(),
  seat: z.string().nullable(),
  name: z.string(),
  model: z.string(),
  question: z.string(),
  answer: z.string().nullable(),
});

export const RunView = RunItem.extend({
  stop: z.object({ cause: z.string(), message: z.string() }).nullable(),
  options: z.array(z.object({ id: z.string(), label: z.string() })).describe("Those to pick from, as known so far"),
  ownPick: OwnPick.nullable(),
  record: RunRecord.nullable().describe("Null until the run has finished. Its files are addresses in this API"),
  entry: JournalEntry.nullable(),
  outcome: Outcome.nullable().describe("Where things stand, with every correction applied"),
  outcomes: z.array(Outcome),
  followUps: z.array(FollowUp),
}).meta({ id: "Run" });
export type RunView = z.infer<typeof RunView>;

export const Choices = z.object({
  models: z.array(z.string()),
  defaultModels: z.array(z.string()),
  institutions: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      description: z.string(),
      maxMembers: z.number(),
      members: z.array(z.object({ id: z.string(), name: z.string(), role: z.string() })),
    }),
  ),
  research: z.boolean(),
  limits: z.object({
    bodyBytes: z.number(),
    documents: z.number(),
    requestsPerMinute: z.number(),
    budgetUsd: z.number().nullable(),
    dailyUsd: z.number().nullable(),
  }),
});
export type Choices = z.infer<typeof Choices>;

/** A step in a run's progress. It holds nothing that a model or a user wrote. */
export const Progress = z.object({
  type: z.enum(["asked", "replied", "failed", "waiting", "faulted", "answered", "dropped", "reopened", "stopped"]),
  at: z.string(),
  step: z.string().optional(),
  attempt: z.number().optional(),
  model: z.string().optional(),
  milliseconds: z.number().optional(),
  tokens: z.number().optional(),
  costUsd: z.number().nullable().optional(),
  cause: z.string().optional(),
});
export type Progress = z.infer<typeof Progress>;

const Range = z.object({ low: z.number(), high: z.number() });

export const Preview = z.object({
  question: z.string(),
  options: z.array(z.string()),
  protocol: z.string(),
  mode: z.string().nullable(),
  seated: z.number(),
  candidates: z.number(),
  recipients: z.array(
    z.object({
      model: z.string(),
      seats: z.array(z.string()),
      destination: z.string().nullable(),
      problem: z.string().nullable(),
    }),
  ),
  documents: z.array(
    z.object({ name: z.string(), characters: z.number(), tokens: z.number(), readers: z.array(z.string()) }),
  ),
  skipped: z.array(z.object({ name: z.string(), reason: z.string() })),
  history: z.array(z.object({ id: z.string(), decision: z.string() })),
  webSearch: z.boolean(),
  estimate: z.object({ calls: Range, tokens: Range, costUsd: Range.nullable(), unpriced: z.array(z.string()) }),
  budgetNote: z.string().nullable(),
});

export const DueReview = JournalEntry.pick({
  id: true,
  decision: true,
  recommendation: true,
  successTest: true,
  breakers: true,
}).extend({ reviewDate: z.string(), daysOverdue: z.number().describe("Negative while the date is still to come") });

const Figure = z.object({ value: z.number(), low: z.number(), high: z.number(), n: z.number() });
const Score = z.object({ brier: Figure, bias: Figure });

/** The parts that most clients want. The response has more. */
export const Meta = z.object({
  counts: z.record(z.string(), z.number()),
  findings: z.array(z.object({ type: z.string() })),
  pooled: Score.nullable(),
  forecasters: z.array(Score.extend({ seat: z.string(), name: z.string(), role: z.string() })),
});
