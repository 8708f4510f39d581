import type { Command } from "commander";
import type { ConveneOptions } from "../../library/options.js";
import { type RunFlags, repeatable, runOptionsFrom, wholeNumber, withRunFlags } from "../flags.js";
import { readStdin } from "../io.js";
import { printPreview } from "../preview.js";
import { printResult, withProgress } from "../results.js";

export interface CouncilFlags
  extends RunFlags,
    Pick<ConveneOptions, "mode" | "advisors" | "context" | "research" | "science" | "force" | "seed" | "history"> {
  option?: string[];
  lens?: string[];
  dryRun?: boolean;
}

export function withCouncilFlags(command: Command): Command {
  return withRunFlags(
    command
      .option("--mode <mode>", "auto, quick, standard or deep (default: auto)")
      .option("--option <text>", "an option to weigh (repeatable)", repeatable)
      .option("--context <path>", "a file, folder or glob for the advisors to read (repeatable)", repeatable)
      .option("--research", "let each seat search the documents, and the web where its provider can")
      .option("--science", "add decision science to Standard")
      .option("--lens <file>", "add or replace an advisor (repeatable)", repeatable)
      .option("--advisors <how>", "fixed, or chosen for the kind of decision (default: fixed)")
      .option("--seed <n>", "fix the order in which reviewers see positions", wholeNumber)
      .option("--no-history", "recall no past decisions")
      .option("--force", "hold a council even if triage would decline")
      .option("--dry-run", "list what would be sent, and where, without sending it"),
  );
}

export function conveneOptionsFrom(flags: CouncilFlags): ConveneOptions {
  const { mode, advisors, option, context, research, science, lens, seed, force, history } = flags;
  return {
    ...runOptionsFrom(flags),
    mode,
    options: option,
    context,
    research,
    science,
    lenses: lens,
    advisors,
    seed,
    force,
    history,
  };
}

/** The words of a command's text, or standard input for `-`. */
export async function textFrom(words: string[]): Promise<string> {
  if (words.join(" ") !== "-") return words.join(" ");
  const { MOST_QUESTION_CHARACTERS } = await import("../../library/question.js");
  return readStdin(MOST_QUESTION_CHARACTERS);
}

export function addAsk(program: Command): void {
  const command = program
    .command("ask", { isDefault: true })
    .description("hold a council on a decision (the word ask is optional)")
    .argument(
      "[decision...]",
      'in quotes, or - to read it from standard input; "quick", "standard" or "deep" after it sets the mode',
    );
  withCouncilFlags(command).action(async (words: string[], flags: CouncilFlags) => {
    const [first] = words;
    if (first === undefined) return program.help({ error: true });
    // A mistyped command must not start a paid council.
    if (program.args[0] !== "ask" && /^[a-z][\w-]*$/i.test(first)) {
      if (program.commands.some((known) => known.name() === first)) program.error(`Put the flags after "${first}".`);
      program.error(`There is no command "${first}". If this is a decision, put it in quotes or after "council ask".`);
    }
    const apart = words.length === 2 && /^-$|\s/.test(first) && /^(quick|standard|deep)$/i.test(words[1] ?? "");
    const options = conveneOptionsFrom(apart ? { mode: words[1] as ConveneOptions["mode"], ...flags } : flags);
    const decision = await textFrom(apart ? [first] : words);
    if (flags.dryRun) {
      const { preview } = await import("../../library/preview.js");
      return printPreview(await preview(decision, options), flags);
    }
    const { convene } = await import("../../library/convene.js");
    await printResult(await withProgress((live) => convene(decision, { ...options, ...live })), flags);
  });
}
