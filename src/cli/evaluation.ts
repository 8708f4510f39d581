import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createLogUpdate } from "log-update";
import { InputError } from "../core/errors.js";
import type { RunEvent } from "../core/events.js";
import { inertJson } from "../core/json.js";
import { type Batch, inBatches } from "../eval/arms/batches.js";
import { readTextFile } from "../evidence/text.js";
import type { EvaluationResult } from "../library/evaluation/advance.js";
import { Count } from "../library/evaluation/design.js";
import { nextInBulk, submitInBulk } from "../library/evaluation/host.js";
import { resumeEvaluation } from "../library/evaluation/index.js";
import type { EvaluationPreview } from "../library/evaluation/plan.js";
import { ensureWritable } from "../library/files.js";
import type { CommonOptions } from "../library/options.js";
import { checked } from "../library/yaml-file.js";
import { evaluationText } from "../views/evaluation/terminal.js";
import { counted } from "../views/meta/wording.js";
import { describeEstimate } from "../views/spend.js";
import { oneLine, plain } from "../views/text.js";
import { type JsonFlag, type RunFlags, runOptionsFrom } from "./flags.js";
import { EXIT, printJson, readStdin, say, screen, stopOnInterrupt, warn } from "./io.js";

/** How an evaluation looks at the command line. */

const MOST_SUBMITTED_CHARACTERS = 50_000_000;
const USUAL_BATCH = 20;

/** One line that is kept up to date at a terminal, and a line for each question anywhere else. */
export async function withTally(work: (live: CommonOptions) => Promise<EvaluationResult>): Promise<EvaluationResult> {
  const update = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : null;
  const tally = { standing: "Starting", calls: 0, costUsd: 0 };
  const line = (): string =>
    `${tally.standing}; ${counted(tally.calls, "new call")}${tally.costUsd > 0 ? `, $${tally.costUsd.toFixed(2)}` : ""}`;
  const print = (text: string): void => {
    update?.clear();
    process.stderr.write(`${oneLine(plain(text))}\n`);
  };
  const onEvent = (event: RunEvent): void => {
    if (event.type === "started") print(`Evaluation ${event.id}. If it stops, the same command goes on with it.`);
    if (event.type === "estimate") print(describeEstimate(event.estimate));
    if (event.type === "waiting") print(`Waiting ${Math.ceil(event.milliseconds / 1000)} s: ${event.reason}`);
    if (event.type === "replied") {
      tally.calls++;
      tally.costUsd += event.costUsd ?? 0;
    }
    if (event.type === "notice" && !event.topic) print(event.message);
    else if (event.type === "notice") {
      tally.standing = oneLine(plain(event.message));
      if (!update && tally.calls > 0) print(line());
    }
    update?.(line());
  };
  return work({ signal: stopOnInterrupt(), onEvent }).finally(() => update?.clear());
}

export async function printDryRun(preview: EvaluationPreview, { json }: JsonFlag): Promise<void> {
  if (json) return printJson(preview);
  const { questions, arms, models, estimate } = preview;
  await say(
    `Dry run: nothing was sent.\n${describeEstimate(estimate)}\n` +
      `Questions: ${questions}\nArms: ${arms.join(", ")}\nModels: ${models.join(", ")}`,
  );
}

export async function printEvaluation(result: EvaluationResult, { json }: JsonFlag): Promise<void> {
  const { id } = result;
  if (result.status === "waiting") {
    // The requests may run to many megabytes, so only `next` prints them.
    if (json) return printJson({ id, status: result.status, waiting: result.requests.length });
    return say(
      `Evaluation ${id} is waiting for its host to answer ${result.requests.length} requests.\n` +
        `Get them in batches with:   council eval next ${id} --out DIR\n` +
        `and answer them with:       council eval submit ${id} FILE`,
    );
  }
  if (json) printJson(result);
  else if (result.figures) process.stdout.write(`${evaluationText(result.figures, screen()).trimEnd()}\n`);
  if (result.status === "stopped") {
    const partial = result.figures ? "The figures are those of the questions finished so far. " : "";
    const whole =
      result.stop.cause === "budget" ? 'That is for the next step. "eval run --dry-run" estimates them all.\n' : "";
    await warn(`${result.stop.message}\n${whole}${partial}Every finished step is kept. To go on: council resume ${id}`);
    process.exitCode = EXIT.stopped;
  } else if (!json) await say(`\nPage: ${result.files.report}\nEvery answer: ${result.files.trials}`);
}

export async function printResumed(id: string, flags: RunFlags): Promise<void> {
  await printEvaluation(await withTally((live) => resumeEvaluation(id, { ...runOptionsFrom(flags), ...live })), flags);
}

const asLines = ({ name, requests }: Batch): string =>
  requests.map((request) => `${inertJson({ batch: name, ...request })}\n`).join("");

export interface NextFlags extends JsonFlag {
  size?: number;
  out?: string;
}

/** Standard output holds JSON Lines and nothing else, so that it is empty once nothing waits. */
export async function printBatches(
  id: string | undefined,
  { size = USUAL_BATCH, out, json }: NextFlags,
): Promise<void> {
  const most = checked("size", Count, size);
  const result = await nextInBulk(id);
  const batches = result.status === "waiting" ? inBatches(result.requests, most) : [];
  if (result.status === "stopped") return printEvaluation(result, { json });
  if (result.status === "done") await warn(`Nothing waits. For the figures: council resume ${result.id}`);
  if (out === undefined) {
    if (json) return printJson({ id: result.id, status: result.status, batches });
    for (const batch of batches) process.stdout.write(asLines(batch));
    return;
  }
  await ensureWritable(out);
  if ((await readdir(out)).length > 0) {
    throw new InputError(`${out} is not empty, and old batches would be taken for new ones. Name a new folder.`);
  }
  const files = batches.map(({ name }) => join(out, `${name}.jsonl`));
  for (const [index, batch] of batches.entries()) await writeFile(files[index] ?? "", asLines(batch));
  if (json) printJson({ id: result.id, status: result.status, files });
  else if (files.length > 0) await say(files.join("\n"));
}

export async function printReceipts(id: string, files: readonly string[], { json }: JsonFlag): Promise<void> {
  const texts = await Promise.all(
    files.map((file) =>
      file === "-" ? readStdin(MOST_SUBMITTED_CHARACTERS) : readTextFile(file, MOST_SUBMITTED_CHARACTERS),
    ),
  );
  const { receipts, evaluation } = await submitInBulk(id, texts.map((text) => text.trimEnd()).join("\n"));
  const faults = receipts.filter(({ problems }) => problems.length > 0);
  const waiting = evaluation.status === "waiting" ? evaluation.requests.length : 0;
  if (json) printJson({ id: evaluation.id, status: evaluation.status, waiting, receipts });
  else {
    for (const { line, step, outcome, problems } of faults)
      await warn(`${step ?? `Line ${line}`} is ${outcome}: ${problems.join(" ")}`);
    await say(`Took ${receipts.length - faults.length} of ${receipts.length} answers.`);
    await printEvaluation(evaluation, {});
  }
  if (faults.length > 0) process.exitCode = EXIT.usage;
}
