import { z } from "zod";
import { ModeChoice } from "../../library/config-file.js";
import { ADVISORS_ARGUMENT, MATTER_ARGUMENTS, RUN_ARGUMENTS } from "../arguments.js";
import { launch } from "../jobs/launch.js";
import { RunId, type Toolbox } from "../tool.js";

export function addRevisitTools(tools: Toolbox): void {
  tools.add(
    "council_revisit",
    {
      title: "Revisit a decision",
      description:
        "Holds a new council on an earlier decision, with its documents and models, and shows what moved. " +
        "Follow it with council_wait.",
      input: {
        id: RunId,
        changes: z.string().optional().describe("What has changed, in the user's words. Without it: one mode deeper."),
        mode: ModeChoice.optional().describe("Only if the user named one."),
        ...MATTER_ARGUMENTS,
        history: z.boolean().optional().describe("false recalls no other past decision."),
        advisors: ADVISORS_ARGUMENT,
        ...RUN_ARGUMENTS,
      },
      effect: "asks",
    },
    ({ id, dryRun, ...options }, call) => launch(call, dryRun ? "previewRevisit" : "revisit", id, options),
  );

  tools.add(
    "council_follow_up",
    {
      title: "Ask about a verdict",
      description: "Asks the chair or one advisor of a finished council a question, with the record in hand.",
      input: {
        id: RunId,
        question: z.string().describe("The user's own words."),
        seat: z.string().optional().describe("An advisor, such as red-team. The chair by default."),
        model: z.string().optional().describe("By default the one that sat in that seat. host:agent calls no model."),
        budget: RUN_ARGUMENTS.budget,
      },
      effect: "asks",
    },
    ({ id, question, ...options }, call) => launch(call, "followUp", id, question, options),
  );
}
