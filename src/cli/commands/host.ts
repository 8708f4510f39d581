import type { Command } from "commander";
import { InputError } from "../../core/errors.js";
import { EVALUATION_PREFIX } from "../../eval/trial.js";
import type { Submission } from "../../library/host.js";
import { type JsonFlag, withJson } from "../flags.js";
import { EXIT, printJson, readHostAnswer, say, warn } from "../io.js";
import { printResult } from "../results.js";

async function printSubmission(submission: Submission, fault: string | null, { json }: JsonFlag): Promise<void> {
  const { run, step, outcome, problems } = submission;
  // Only the names: the other requests are not for whoever answered this one.
  const waiting = run.status === "waiting" ? run.requests.map((request) => request.step) : [];
  const stop = run.status === "stopped" ? run.stop : undefined;
  if (json) printJson({ id: run.id, status: run.status, step, outcome, problems, waiting, stop });
  if (fault) {
    await warn(fault);
    process.exitCode = EXIT.usage;
  } else if (!json) {
    const now = waiting.length > 0 ? `waits for ${waiting.join(", ")}` : `is ${run.status}: council next ${run.id}`;
    await say(`${outcome === "repeated" ? "Already had" : "Accepted"} ${step}. Run ${run.id} ${now}`);
  }
  if (stop) {
    await warn(`${stop.message}\nTo go on: council next ${run.id}`);
    process.exitCode ??= EXIT.stopped;
  }
}

export function addHostCommands(program: Command): void {
  withJson(program.command("next").description("list the requests that a run on host:<name> is waiting for"))
    .argument("[id]", "default: the latest run that waits")
    .option("--step <step>", "print this one request in full")
    .option("--out <dir>", "for an evaluation: as in council eval next")
    .action(async (id: string | undefined, flags: JsonFlag & { step?: string; out?: string }) => {
      if (id?.startsWith(EVALUATION_PREFIX)) return (await import("../evaluation.js")).printBatches(id, flags);
      const { next, requestAsText, requestFor } = await import("../../library/host.js");
      const result = await next(id);
      if (flags.step === undefined) return printResult(result, flags);
      const request = requestFor(result, flags.step);
      if (flags.json) printJson({ ...result, requests: [request] });
      else await say(requestAsText(request));
    });

  withJson(program.command("submit").description("give the host's answer to one request"))
    .argument("<id>")
    .argument("<step>", "for an evaluation, a file of answers instead: as in council eval submit")
    .argument("[file]", "the answer as JSON, or - to read it from standard input")
    .option("--refused", "record that the model refused this step, instead of an answer")
    .action(async (id: string, step: string, file: string | undefined, flags: JsonFlag & { refused?: boolean }) => {
      if (id.startsWith(EVALUATION_PREFIX)) {
        return (await import("../evaluation.js")).printReceipts(id, file ? [step, file] : [step], flags);
      }
      if (file === undefined && !flags.refused)
        throw new InputError("Name the file that holds the answer, or - for standard input.");
      const { faultIn, submit } = await import("../../library/host.js");
      const answer = file ? await readHostAnswer(file) : "";
      const submission = await submit(id, step, answer, { refused: flags.refused });
      await printSubmission(submission, faultIn(submission), flags);
    });
}
