import type { Command } from "commander";
import { InputError } from "../../core/errors.js";
import { paragraphs } from "../../core/prompt.js";
import type { DraftResult } from "../../library/committee/draft.js";
import type { CommitteeOptions } from "../../library/committee/meet.js";
import {
  type JsonFlag,
  type RunFlags,
  repeatable,
  runOptionsFrom,
  wholeNumber,
  withJson,
  withRunFlags,
} from "../flags.js";
import { EXIT, printJson, readHostAnswer, say, warn } from "../io.js";
import { printPreview } from "../preview.js";
import { printResult, withProgress } from "../results.js";
import { textFrom } from "./ask.js";

interface CommitteeFlags
  extends RunFlags,
    Pick<CommitteeOptions, "protocol" | "rounds" | "driftThreshold" | "context" | "research" | "seed"> {
  option?: string[];
  dryRun?: boolean;
}

function addMeeting(program: Command): void {
  const command = program
    .command("committee")
    .description("ask an institution, such as a board or a hiring panel, what it would decide")
    .argument("<file>", 'the institution, in YAML; "council draft" writes one')
    .argument("<question...>", "in quotes, or - to read it from standard input")
    .option("--protocol <protocol>", "staged or rounds (default: staged)")
    .option("--rounds <n>", "how often each member writes under rounds (default: 2)", wholeNumber)
    .option("--drift-threshold <n>", "ask again above this drift score; 100 checks nothing (default: 50)", wholeNumber)
    .option("--option <text>", "an option to weigh (repeatable)", repeatable)
    .option("--context <path>", "a file, folder or glob for every member to read (repeatable)", repeatable)
    .option("--research", "let each member search their documents, and the web where their provider can")
    .option("--seed <n>", "fix the order in which the critic and the voters see positions", wholeNumber)
    .option("--dry-run", "list who would get what, and where, without sending it");
  withRunFlags(command).action(async (file: string, words: string[], flags: CommitteeFlags) => {
    const { protocol, rounds, driftThreshold, option, context, research, seed } = flags;
    const options = {
      ...runOptionsFrom(flags),
      protocol,
      rounds,
      driftThreshold,
      options: option,
      context,
      research,
      seed,
    };
    const question = await textFrom(words);
    const { conveneCommittee, previewCommittee } = await import("../../library/committee/meet.js");
    if (flags.dryRun) return printPreview(await previewCommittee(file, question, options), flags);
    await printResult(await withProgress((live) => conveneCommittee(file, question, { ...options, ...live })), flags);
  });
}

async function printDraft(result: DraftResult, { json }: JsonFlag): Promise<void> {
  if (json) printJson(result);
  if (result.status === "stopped") {
    await warn(`${result.stop.message}\nNo file was written.`);
    process.exitCode = EXIT.stopped;
  } else if (json) {
    return;
  } else if (result.status === "done") {
    await say(`Wrote ${result.file}. Read and edit it, then put a question to it with "council committee".`);
  } else {
    const asked = result.requests.flatMap(({ system, prompt, schema }) => [system, prompt, JSON.stringify(schema)]);
    await say(paragraphs(...asked, "Give the answer by repeating this command with --answer FILE."));
  }
}

function addDraft(program: Command): void {
  withJson(program.command("draft").description("draft an institution's file from a description, for you to edit"))
    .argument("<file>", "the YAML file to write, which must not exist yet")
    .argument("<description...>", "in quotes, or - to read it from standard input")
    .option("--model <id>", "provider:model; host:<name> prints the request instead")
    .option("--answer <file>", "the host's answer to that request, or - to read it from standard input")
    .action(async (file: string, words: string[], flags: JsonFlag & { model?: string; answer?: string }) => {
      if (flags.answer === "-" && words.join(" ") === "-")
        throw new InputError("Standard input can hold the description or the answer. Put the answer in a file.");
      const description = await textFrom(words);
      const { draftInstitution } = await import("../../library/committee/draft.js");
      const options = {
        model: flags.model,
        answer: flags.answer === undefined ? undefined : await readHostAnswer(flags.answer),
      };
      await printDraft(
        await withProgress((live) => draftInstitution(file, description, { ...options, ...live })),
        flags,
      );
    });
}

export function addCommitteeCommands(program: Command): void {
  addMeeting(program);
  addDraft(program);
}
