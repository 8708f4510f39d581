import type { Command } from "commander";
import { localDate } from "../../core/dates.js";
import { entriesOf } from "../../core/log.js";
import { lines } from "../../core/prompt.js";
import type { RunSummary } from "../../core/store.js";
import { EVALUATION_PREFIX } from "../../eval/trial.js";
import type { RunDetail } from "../../library/runs.js";
import { type JsonFlag, type RunFlags, runOptionsFrom, wholeNumber, withJson, withRunFlags } from "../flags.js";
import { printJson, say, screen } from "../io.js";
import { printRecord, printResult, withProgress } from "../results.js";

export async function printRuns(runs: readonly RunSummary[], none: string): Promise<void> {
  const { shorten } = await import("../../views/shorten.js");
  const brief = (text: string, indent: number): string => shorten(text, Math.max(20, screen().width - indent));
  const idWidth = runs.reduce((widest, { id }) => Math.max(widest, id.length), 0);
  const rows = runs.map(({ id, startedAt, status, question, headline }) => {
    const lead = `${id.padEnd(idWidth)}  ${localDate(new Date(startedAt))}  ${status.padEnd(8)}  `;
    return lines(lead + brief(question, lead.length), status === "done" && headline && `  → ${brief(headline, 4)}`);
  });
  await say(rows.join("\n") || none);
}

function describeUnfinished({ id, status, question, stop, log }: RunDetail): string {
  const answered = entriesOf(log, "answered").map(({ step }) => step);
  return lines(
    `Run ${id} is ${status}.`,
    question,
    `Answered so far: ${answered.join(", ") || "nothing"}`,
    stop?.message,
    status !== "running" && `To go on: council ${status === "waiting" ? "next" : "resume"} ${id}`,
  );
}

/** As JSON it is the record, with what the journal adds under `journal`. */
async function printDecision({ log: _, stop: __, record, ...summary }: RunDetail, { json }: JsonFlag): Promise<void> {
  const { getDecision } = await import("../../library/journal/decisions.js");
  const journal = await getDecision(summary.id);
  if (json) return printJson({ ...(record ?? summary), journal });
  const { describeImported, describeSince } = await import("../../views/journal/text.js");
  if (record) await printRecord(record);
  else await say(describeImported(journal.entry));
  await say(`\n${describeSince(journal, journal.followUps)}`);
}

export function addRunCommands(program: Command): void {
  const resuming = program
    .command("resume")
    .description("go on with a run that stopped")
    .argument("[id]", "default: the latest unfinished run");
  withRunFlags(resuming)
    .option("--fork", "go on in a new run that keeps every step whose request still matches")
    .action(async (id: string | undefined, flags: RunFlags & { fork?: boolean }) => {
      if (id?.startsWith(EVALUATION_PREFIX)) return (await import("../evaluation.js")).printResumed(id, flags);
      const { resume } = await import("../../library/resume.js");
      await printResult(
        await withProgress((live) => resume(id, { ...runOptionsFrom(flags), fork: flags.fork, ...live })),
        flags,
      );
    });

  withJson(program.command("list").description("list runs, the newest first"))
    .option("--limit <n>", "how many", wholeNumber, 20)
    .action(async ({ json, limit }: JsonFlag & { limit: number }) => {
      const { listRuns } = await import("../../library/runs.js");
      const runs = await listRuns({ limit });
      if (json) printJson(runs);
      else await printRuns(runs, 'No runs yet. Start one with: council "your decision"');
    });

  withJson(program.command("show").description("show a run's verdict and outcome, or how far it has got"))
    .argument("<id>")
    .option("--summary", "print the verdict with its reasons as Markdown, for an agent to relay")
    .action(async (id: string, { json, summary }: JsonFlag & { summary?: boolean }) => {
      const { getRun } = await import("../../library/runs.js");
      const run = await getRun(id);
      const { log: _, record, ...standing } = run;
      if (record && summary && !json) await say((await import("../../views/summary.js")).renderSummary(record));
      else if (run.status === "done") await printDecision(run, { json });
      else if (json) printJson(record ?? standing);
      else if (record) await printRecord(record);
      else await say(describeUnfinished(run));
    });

  withJson(program.command("report").description("write a run's report and transcript again").argument("<id>"))
    .option("--out <dir>", "the folder to write them to")
    .action(async (id: string, { json, out }: JsonFlag & { out?: string }) => {
      const { writeReport } = await import("../../library/runs.js");
      const files = await writeReport(id, { out });
      if (json) printJson(files);
      else await say(lines(files.report, files.transcript));
    });
}
