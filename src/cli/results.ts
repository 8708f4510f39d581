import { paragraphs } from "../core/prompt.js";
import type { RunRecord } from "../core/record/index.js";
import type { HostRequest } from "../core/run.js";
import type { CommonOptions, ConveneOptions, RunResult } from "../library/options.js";
import type { JsonFlag } from "./flags.js";
import { askUser, EXIT, isInteractive, printJson, say, screen, stopOnInterrupt, warn } from "./io.js";

type Live = Pick<CommonOptions, "signal" | "onEvent"> & Pick<ConveneOptions, "clarify">;

/** Does work that calls models, with progress on stderr, Ctrl-C and questions at a terminal. */
export async function withProgress<Result>(work: (live: Live) => Promise<Result>): Promise<Result> {
  const { showProgress } = await import("./progress.js");
  const progress = showProgress(process.stderr);
  const clarify = async (questions: string[]): Promise<string[]> => {
    await progress.pause();
    await warn("\nThe council needs a little more to go on. Press Enter to skip a question.");
    return askUser(questions);
  };
  try {
    return await work({
      signal: stopOnInterrupt(),
      onEvent: (event) => progress.onEvent(event),
      ...(isInteractive() && { clarify }),
    });
  } finally {
    await progress.pause();
  }
}

export async function printRecord(record: RunRecord): Promise<void> {
  const { renderVerdict } = await import("../views/terminal.js");
  const { renderMoved } = await import("../views/journal/moved.js");
  const parts = [renderVerdict(record, screen()), renderMoved(record, screen())].map((part) => part.trimEnd());
  process.stdout.write(`${paragraphs(...parts)}\n`);
}

export function describeWaiting(id: string, requests: readonly HostRequest[]): string {
  return [
    `Run ${id} is waiting for its host to answer, each in a fresh context:`,
    ...requests.map(({ step }) => `  ${step}`),
    `That context reads it with:   council next ${id} --step STEP`,
    `and answers it with:          council submit ${id} STEP FILE`,
  ].join("\n");
}

export async function printResult(result: RunResult, { json }: JsonFlag): Promise<void> {
  if (result.status === "stopped") {
    if (json) printJson(result);
    await warn(`${result.stop.message}\nEvery finished step is kept. To go on: council resume ${result.id}`);
    process.exitCode = EXIT.stopped;
  } else if (result.status === "waiting") {
    if (json) printJson(result);
    else await say(describeWaiting(result.id, result.requests));
  } else {
    if (!json && result.status === "done") {
      const { renderSpend } = await import("../views/spend-table.js");
      await warn(`\n${renderSpend(result.record)}\n`);
    }
    // A host reads `requests` until the end, so it is there even when empty.
    if (json) printJson({ ...result.record, ...(result.record.driver === "host" && { requests: [] }) });
    else await printRecord(result.record);
    if (result.status === "declined") process.exitCode = EXIT.declined;
  }
}
