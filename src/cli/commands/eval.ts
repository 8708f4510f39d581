import type { Command } from "commander";
import { ARMS, CHECKS, EXPERIMENTS } from "../../eval/trial.js";
import type { EvaluationOptions } from "../../library/evaluation/design.js";
import type { NextFlags } from "../evaluation.js";
import {
  type JsonFlag,
  type RunFlags,
  repeatable,
  runOptionsFrom,
  wholeNumber,
  withJson,
  withRunFlags,
} from "../flags.js";
import { printJson, say } from "../io.js";
import { addEvalMake } from "./eval-make.js";
import { addEvalScore } from "./eval-score.js";
import { printRuns } from "./runs.js";

interface EvalFlags extends RunFlags, Pick<EvaluationOptions, "probe" | "samples" | "limit" | "seed" | "concurrency"> {
  arm?: EvaluationOptions["arms"];
  experiment?: EvaluationOptions["experiments"];
  steadiness?: EvaluationOptions["steadiness"];
  lens?: string[];
  queue?: boolean;
  dryRun?: boolean;
}

function names(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(",").filter((name) => name.trim())];
}

async function run(file: string, flags: EvalFlags): Promise<void> {
  const { arm, experiment, steadiness, probe, samples, limit, seed, concurrency, lens } = flags;
  const options = {
    ...runOptionsFrom(flags),
    ...{ arms: arm, experiments: experiment, steadiness, probe, samples, limit, seed, concurrency, lenses: lens },
  };
  const { evaluate, previewEvaluation, queueEvaluation } = await import("../../library/evaluation/index.js");
  const { printDryRun, printEvaluation, withTally } = await import("../evaluation.js");
  if (flags.dryRun) return printDryRun(await previewEvaluation(file, options), flags);
  if (flags.queue) {
    const id = await queueEvaluation(file, options);
    if (flags.json) return printJson({ id, status: "queued" });
    return say(`Evaluation ${id} is with the workers. Once "council eval list" shows it done: council resume ${id}`);
  }
  await printEvaluation(await withTally((live) => evaluate(file, { ...options, ...live })), flags);
}

export function addEvalCommands(program: Command): void {
  const group = program.command("eval").description("measure whether a council helps, on questions of your own");

  const running = group
    .command("run")
    .description("put a file of questions to each arm; the same command again resumes it")
    .argument("<file>", "JSON Lines or CSV")
    .option("--arm <names>", `${ARMS.join(", ")} (default: one-call, vote, standard)`, names)
    .option("--experiment <names>", EXPERIMENTS.join(", "), names)
    .option("--steadiness <names>", `${CHECKS.join(", ")} (default: all, where no answer is known)`, names)
    .option("--probe", "also ask without the context, to find memorised or guessable answers")
    .option("--samples <n>", "samples for the resampled arm (default: what the council's tokens buy)", wholeNumber)
    .option("--limit <n>", "only the first n questions", wholeNumber)
    .option("--seed <n>", "another seed asks everything afresh (default: 1)", wholeNumber)
    .option("--concurrency <n>", "questions under way at once (default: 4)", wholeNumber)
    .option("--dry-run", "estimate what it would take, and send nothing")
    .option("--queue", "leave it to a team's workers (needs COUNCIL_DATABASE_URL)")
    .option("--lens <file>", "add or replace a lens (repeatable)", repeatable);
  withRunFlags(running).action(run);

  addEvalMake(group);
  addEvalScore(group);

  withJson(group.command("next").description("print what an evaluation on host:<name> waits for, as JSON Lines"))
    .argument("[id]", "default: the latest evaluation that waits")
    .option("--size <n>", "the most requests in a batch (default: 20)", wholeNumber)
    .option("--out <dir>", "write each batch to a file of its own in this new folder")
    .action(async (id: string | undefined, flags: NextFlags) =>
      (await import("../evaluation.js")).printBatches(id, flags),
    );

  withJson(group.command("submit").description("give the host's answers, as JSON Lines of step and answer"))
    .argument("<id>")
    .argument("<files...>", "or - for standard input")
    .action(async (id: string, files: string[], flags: JsonFlag) =>
      (await import("../evaluation.js")).printReceipts(id, files, flags),
    );

  withJson(group.command("list").description("list evaluations, the newest first")).action(
    async ({ json }: JsonFlag) => {
      const evaluations = await (await import("../../library/evaluation/index.js")).listEvaluations();
      if (json) printJson(evaluations);
      else await printRuns(evaluations, "No evaluations yet. Start one with: council eval run FILE");
    },
  );

  withJson(group.command("delete").description("remove an evaluation's questions, answers and files"))
    .argument("<id>")
    .action(async (prefix: string, { json }: JsonFlag) => {
      const id = await (await import("../../library/evaluation/index.js")).deleteEvaluation(prefix);
      if (json) printJson({ id });
      else await say(`Deleted ${id}.`);
    });
}
