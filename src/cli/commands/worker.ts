import type { Command } from "commander";
import { wholeNumber } from "../flags.js";
import { stopOnInterrupt } from "../io.js";

export function addWorker(program: Command): void {
  program
    .command("worker")
    .description("advance a team's queued runs and evaluations (needs COUNCIL_DATABASE_URL)")
    .option("--concurrency <number>", "how many runs to advance at once", wholeNumber, 8)
    .option(
      "--drain <seconds>",
      "after SIGTERM, how long runs may go on before they return to the queue",
      wholeNumber,
      10,
    )
    .action(async ({ concurrency, drain }: { concurrency: number; drain: number }) => {
      // On a large machine V8 lets the heap grow to four times what is in use before it collects.
      (await import("node:v8")).setFlagsFromString("--heap-growing-percent=30");
      const signal = stopOnInterrupt();
      const { work } = await import("../../library/dispatch/work.js");
      await work({ signal, concurrency, drainSeconds: drain });
    });
}
