import { z } from "zod";
import { OutcomeResult } from "../core/journal.js";
import { CommitteeProtocol } from "../core/record/committee.js";
import { Percent } from "../core/record/common.js";
import { Mode } from "../core/record/council.js";
import type { Upload } from "../evidence/uploads.js";

/** What a request may say. The objects are strict, so no field reaches the library that is not listed here. */

const ModelId = z.string().max(300).describe("One of the models in /api/choices");

const seating = {
  models: z.array(ModelId).max(30).describe("The seats take these in turn"),
  chairModel: ModelId,
};

const spending = {
  budget: z.number().nonnegative().describe("US dollars, up to the operator's budget for a run"),
  maxTokens: z.int().positive(),
};

export const PickRequest = z.strictObject({
  pick: z.string().max(1_000).describe("An option's id or label"),
  chance: Percent.describe("The chance that this option works out, from 0 to 100"),
  chances: z.record(z.string().max(10), Percent).optional().describe("The same for other options, by id"),
});
export type PickRequest = z.infer<typeof PickRequest>;

const council = {
  mode: z.enum(["auto", ...Mode.options]),
  advisors: z.enum(["fixed", "chosen"]),
  science: z.boolean(),
  history: z.boolean().describe("With false, the journal has no part in this council"),
};

const anyRun = {
  ...seating,
  ...spending,
  options: z.array(z.string()).max(100),
  research: z.boolean().describe("Let the seats search the web, if the operator allows it"),
  seed: z.int(),
};

export const StartRequest = z
  .strictObject({
    ...anyRun,
    ...council,
    force: z.boolean().describe("Never declined by triage"),
    institution: z.string().max(200).describe("The id of one in /api/choices, for a committee's meeting"),
    protocol: CommitteeProtocol,
    rounds: z.int(),
    ownPick: PickRequest.describe("Your own pick among `options`, which no seat is shown"),
  })
  .partial()
  .extend({ question: z.string().describe("The decision, in your own words") });

export const RevisitRequest = z
  .strictObject({ ...anyRun, ...council, changes: z.string().describe("Without it, the council goes one mode deeper") })
  .partial();

interface WithDocuments {
  documents?: Upload[];
}
export type StartRequest = z.infer<typeof StartRequest> & WithDocuments;
export type RevisitRequest = z.infer<typeof RevisitRequest> & WithDocuments;

export const ResumeRequest = z.strictObject({ ...seating, ...spending }).partial();
export type ResumeRequest = z.infer<typeof ResumeRequest>;

export const FollowUpRequest = z.strictObject({
  question: z.string(),
  seat: z.string().max(100).optional().describe("An advisor's id. The chair answers if there is none"),
  model: ModelId.optional(),
  budget: spending.budget.optional().describe("US dollars for this answer, up to the operator's budget"),
});
export type FollowUpRequest = z.infer<typeof FollowUpRequest>;

const numbers = (what: string) => z.array(z.int()).max(100).describe(`${what}, by their number from 1`);

export const OutcomeRequest = z
  .strictObject({
    result: OutcomeResult,
    chose: z.string().describe('An option\'s id or label, "advised", or another course in your own words'),
    note: z.string(),
    held: numbers("Assumptions that held"),
    failed: numbers("Assumptions that failed"),
    fired: numbers("Circuit breakers that fired"),
    notFired: numbers("Circuit breakers that did not"),
  })
  .partial();
export type OutcomeRequest = z.infer<typeof OutcomeRequest>;
