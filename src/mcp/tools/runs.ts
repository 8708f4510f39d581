import { writeFile } from "node:fs/promises";
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { ModeChoice } from "../../library/config-file.js";
import { cancelLease } from "../../library/lease.js";
import { getRun, listRuns } from "../../library/runs.js";
import { withWorkspace } from "../../library/workspace.js";
import { ADVISORS_ARGUMENT, MATTER_ARGUMENTS, RUN_ARGUMENTS, texts } from "../arguments.js";
import { describeResult, describeRuns, refuseIfImported } from "../describe.js";
import { follow, jobFolder, LONGEST_WAIT_SECONDS, standingOf } from "../jobs/follow.js";
import { stopFile } from "../jobs/job-file.js";
import { launch } from "../jobs/launch.js";
import { RunId, type Toolbox } from "../tool.js";

const CANCEL_WAIT_SECONDS = 15;

export function addRunTools(tools: Toolbox): void {
  tools.add(
    "council_start",
    {
      title: "Hold a council",
      description:
        "Puts a hard decision before a council: independent advisors, blind review, counted ballots and a verdict that " +
        "keeps its dissent. It takes minutes and runs in the background, so follow it with council_wait. " +
        "Not for coding or factual questions.",
      input: {
        decision: z
          .string()
          .describe("The user's own words, verbatim, then the facts that you know. Add no opinion of your own."),
        mode: ModeChoice.optional().describe("Only if the user named one. By default the stakes decide."),
        ...MATTER_ARGUMENTS,
        science: z.boolean().optional().describe("Add decision science to a standard council."),
        force: z.boolean().optional().describe("Hold a council even if triage would decline."),
        history: z.boolean().optional().describe("false recalls no past decision."),
        lenses: texts("Lens files, which add or replace advisors."),
        advisors: ADVISORS_ARGUMENT,
        ...RUN_ARGUMENTS,
      },
      effect: "asks",
    },
    ({ decision, dryRun, ...options }, call) => launch(call, dryRun ? "preview" : "convene", decision, options),
  );

  tools.add(
    "council_wait",
    {
      title: "Wait for a run",
      description:
        "Waits for a run, and returns its short verdict, or its progress if it is still running: then call it again.",
      input: {
        id: RunId,
        seconds: z
          .number()
          .min(0)
          .default(LONGEST_WAIT_SECONDS)
          .describe(`0 returns at once. More than ${LONGEST_WAIT_SECONDS} counts as ${LONGEST_WAIT_SECONDS}.`),
      },
      effect: "reads",
    },
    ({ id, seconds }, call) => follow(call, id, { seconds }),
  );

  tools.add(
    "council_cancel",
    {
      title: "Stop a run",
      description: "Stops a run. Its answers are kept, and council_resume goes on with it.",
      input: { id: RunId },
      effect: "writes",
    },
    async ({ id }, call) => {
      await withWorkspace(call.place, async (workspace) => {
        const { job, run } = await standingOf(workspace, id);
        if (job?.ended === false) await writeFile(stopFile(await jobFolder(call.place), job), "");
        if (run) await cancelLease(workspace.store, run.id);
      });
      return follow(call, id, { seconds: CANCEL_WAIT_SECONDS });
    },
  );

  tools.add(
    "council_resume",
    {
      title: "Go on with a run",
      description: "Goes on with a run that stopped, on other models if you name them. No answer is asked for twice.",
      input: {
        id: RunId,
        fork: z.boolean().optional().describe("Go on in a new run that keeps every step whose request still matches."),
        ...RUN_ARGUMENTS,
      },
      effect: "asks",
    },
    async ({ id, ...options }, call) => {
      const { busy, run } = await withWorkspace(call.place, (workspace) => standingOf(workspace, id));
      // No worker may ever come for a queued run, so it can be taken up here.
      if (busy && run?.status !== "queued")
        throw new InputError(`${id} is still running. Call council_wait, or council_cancel first.`);
      return launch(call, "resume", run?.id ?? id, options);
    },
  );

  tools.add(
    "council_read",
    {
      title: "Read a finished run",
      description: "Reads a finished run's short verdict, its whole transcript or its record as JSON.",
      input: { id: RunId, part: z.enum(["verdict", "transcript", "record"]).default("transcript") },
      effect: "reads",
    },
    async ({ id: prefix, part }, { place }) => {
      const run = await getRun(prefix, place);
      refuseIfImported(run);
      const { id, status, record, log } = run;
      if (!record)
        throw new InputError(`Run ${id} is ${status}, and has no verdict yet. council_wait says what to do.`);
      if (part === "record") return JSON.stringify(record);
      if (part === "verdict" || record.status === "declined") return describeResult({ id, record });
      const { renderTranscript } = await import("../../views/transcript.js");
      return renderTranscript(record, log);
    },
  );

  tools.add(
    "council_list",
    {
      title: "List runs",
      description: "Lists runs, the newest first, each with its id, status and recommendation.",
      input: { limit: z.int().min(1).max(1000).default(20) },
      effect: "reads",
    },
    async ({ limit }, { place }) => describeRuns(await listRuns({ ...place, limit })) || "There are no runs yet.",
  );

  tools.add(
    "council_more",
    {
      title: "Read the next page",
      description: "Returns the next page of a long result.",
      input: { cursor: z.string().describe("As given at the end of the page before.") },
      effect: "reads",
    },
    async ({ cursor }) => tools.pages.at(cursor),
  );
}
