import { z } from "zod";
import { CommitteeProtocol } from "../../core/record/committee.js";
import { MATTER_ARGUMENTS, RUN_ARGUMENTS } from "../arguments.js";
import { launch } from "../jobs/launch.js";
import type { Toolbox } from "../tool.js";

export function addCommitteeTools(tools: Toolbox): void {
  tools.add(
    "council_committee",
    {
      title: "Hold a committee meeting",
      description:
        "Asks an institution, such as a board or a hiring panel, what it would decide: its members take positions " +
        "alone, one attacks them blind, and all vote. It runs in the background, so follow it with council_wait.",
      input: {
        file: z
          .string()
          .describe(
            "The institution's YAML file, which you may write for the user: name, maxMembers, speaker (an id) and " +
              "members, each with id, name, role, persona and, optionally, research (paths that only they read).",
          ),
        question: z
          .string()
          .describe("The user's own words, verbatim, then the facts that you know. Add no opinion of your own."),
        protocol: CommitteeProtocol.optional().describe("rounds only if the user asks: it has no isolation or vote."),
        rounds: z.number().optional().describe("How often each member writes under rounds."),
        driftThreshold: z.number().optional().describe("0 to 100. An answer further out of character is asked again."),
        ...MATTER_ARGUMENTS,
        ...RUN_ARGUMENTS,
      },
      effect: "asks",
    },
    ({ file, question, dryRun, ...options }, call) =>
      launch(call, dryRun ? "previewCommittee" : "conveneCommittee", file, question, options),
  );
}
