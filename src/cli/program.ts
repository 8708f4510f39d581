import { createRequire } from "node:module";
import { Command } from "commander";
import { addAgentCommands } from "./commands/agents.js";
import { addAsk } from "./commands/ask.js";
import { addCommitteeCommands } from "./commands/committee.js";
import { addDoctor } from "./commands/doctor.js";
import { addEvalCommands } from "./commands/eval.js";
import { addHostCommands } from "./commands/host.js";
import { addJournalCommands } from "./commands/journal.js";
import { addRunCommands } from "./commands/runs.js";
import { addServeCommands } from "./commands/serve.js";
import { addWorker } from "./commands/worker.js";

/** Commands load the library only when they run, so that `--help` and the small ones start quickly. */
export function buildProgram(): Command {
  const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };
  const program = new Command("council")
    .description(
      'Put a hard decision before a council of language models.\n\n  council "Should we build or buy our billing system?"',
    )
    .version(version)
    .exitOverride()
    .showHelpAfterError("Add --help to see how it is used.");
  addAsk(program);
  addCommitteeCommands(program);
  addRunCommands(program);
  addJournalCommands(program);
  addHostCommands(program);
  addEvalCommands(program);
  addAgentCommands(program);
  addServeCommands(program);
  addWorker(program);
  addDoctor(program);
  return program;
}
