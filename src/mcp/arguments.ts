import { z } from "zod";

/** A lone text stands for a list of one, as agents often send it. */
export function texts(description: string): z.ZodType<string[] | undefined> {
  const listed = (value: unknown): unknown => (typeof value === "string" ? [value] : value);
  return z.preprocess(listed, z.array(z.string())).optional().describe(description);
}

/** The arguments of every tool that calls models, named as the library's options are. */
export const RUN_ARGUMENTS = {
  model: texts(
    "provider:model ids, which the seats take in turn. Leave it out for the user's default. " +
      "host:agent calls no model: your sub-agents answer the steps.",
  ),
  chairModel: z.string().optional().describe("The model that frames and chairs."),
  seatModels: z.record(z.string(), z.string()).optional().describe("A model for a seat, by the seat's id."),
  budget: z
    .number()
    .nullable()
    .optional()
    .describe(
      "US dollars. The run stops before a call that could pass it. null lifts a budget, only if the user says so.",
    ),
  maxTokens: z
    .number()
    .nullable()
    .optional()
    .describe("A cap on the run's tokens, for models without a price too. null lifts it, only if the user says so."),
  out: z.string().optional().describe("The folder for the report and the transcript."),
};

export const ADVISORS_ARGUMENT = z
  .enum(["fixed", "chosen"])
  .optional()
  .describe("Only if the user asks. chosen seats advisors by the kind of decision, in place of the fixed five.");

/** What a council and a committee both take. */
export const MATTER_ARGUMENTS = {
  options: texts("The options to weigh, only if the user listed them."),
  context: texts("Files, folders or globs for the seats to read."),
  research: z.boolean().optional().describe("Let each seat search the documents, and the web where its model can."),
  seed: z.number().optional().describe("Fixes the order in which reviewers see positions."),
  dryRun: z.boolean().optional().describe("List what would be sent, and where, without sending it."),
};
