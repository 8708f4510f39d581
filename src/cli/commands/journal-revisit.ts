import type { Command } from "commander";
import { lines, paragraphs } from "../../core/prompt.js";
import type { FollowUpResult } from "../../library/journal/follow-up.js";
import { dollars, type JsonFlag, type RunFlags, runOptionsFrom, tokens } from "../flags.js";
import { EXIT, printJson, say, warn } from "../io.js";
import { printPreview } from "../preview.js";
import { describeWaiting, printResult, withProgress } from "../results.js";
import { type CouncilFlags, conveneOptionsFrom, textFrom, withCouncilFlags } from "./ask.js";

async function printFollowUp(result: FollowUpResult, { json }: JsonFlag): Promise<void> {
  if (json) printJson({ requests: [], ...result });
  if (result.status === "stopped") {
    await warn(`${result.stop.message}\nThe question is kept. To go on, give the same command again.`);
    process.exitCode = EXIT.stopped;
  } else if (json) return;
  else if (result.status === "waiting") {
    await say(lines(describeWaiting(result.id, result.requests), "Then the same follow-up command prints the answer."));
  } else {
    const { en } = await import("../../views/wording/en.js");
    await say(paragraphs(result.trial && en.notices.trial, `${result.name}:`, result.answer));
  }
}

export function addRevisitCommands(program: Command): void {
  const revisiting = program
    .command("revisit")
    .description("hold a council on an earlier decision again, and show what moved")
    .argument("<id>")
    .argument("[changes...]", "what has changed, or - to read it from standard input (without it: one mode deeper)");
  withCouncilFlags(revisiting).action(async (id: string, words: string[], flags: CouncilFlags) => {
    const { previewRevisit, revisit } = await import("../../library/journal/revisit.js");
    const options = { ...conveneOptionsFrom(flags), changes: await textFrom(words) };
    if (flags.dryRun) return printPreview(await previewRevisit(id, options), flags);
    await printResult(await withProgress((live) => revisit(id, { ...options, ...live })), flags);
  });

  program
    .command("follow-up")
    .description("ask the chair or one advisor a question about a verdict")
    .argument("<id>")
    .argument("<question...>", "in quotes, or - to read it from standard input")
    .option("--seat <seat>", "an advisor, such as red-team (default: the chair)")
    .option("--model <id>", "provider:model (default: the one that sat in that seat)")
    .option("--budget <usd>", "stop before a call that could cost more than this; none lifts a budget", dollars)
    .option("--max-tokens <n>", "the same for tokens in and out, which needs no price", tokens)
    .option("--json", "print the result as JSON")
    .action(
      async (
        id: string,
        words: string[],
        flags: Pick<RunFlags, "json" | "budget" | "maxTokens"> & { seat?: string; model?: string },
      ) => {
        const { followUp } = await import("../../library/journal/follow-up.js");
        const { seat, model } = flags;
        const { budget, maxTokens } = runOptionsFrom({ budget: flags.budget, maxTokens: flags.maxTokens });
        const question = await textFrom(words);
        await printFollowUp(
          await withProgress((live) => followUp(id, question, { seat, model, budget, maxTokens, ...live })),
          flags,
        );
      },
    );
}
