import type { Command } from "commander";
import { type JsonFlag, wholeNumber, withJson } from "../flags.js";
import { printJson, say, warn } from "../io.js";
import { addArchiveCommands } from "./journal-archive.js";
import { addOutcome } from "./journal-outcome.js";
import { addRevisitCommands } from "./journal-revisit.js";
import { addMeta } from "./meta.js";
import { printRuns } from "./runs.js";

/** The commands that a person reads the end of. */
const REMINDING = ["ask", "committee", "resume", "list", "show", "search", "outcome", "revisit", "follow-up", "meta"];

async function remind(): Promise<void> {
  const { countDue } = await import("../../library/journal/due.js");
  // The command itself has succeeded, and a reminder is no reason to fail it.
  const due = await countDue().catch(() => 0);
  if (due > 0) await warn(`${due === 1 ? "1 decision is" : `${due} decisions are`} due for review: council due`);
}

function addSearch(program: Command): void {
  withJson(program.command("search").description("find past runs by their words, in any script").argument("<text...>"))
    .option("--limit <n>", "how many", wholeNumber, 10)
    .action(async (words: string[], { json, limit }: JsonFlag & { limit: number }) => {
      const { searchJournal } = await import("../../library/journal/decisions.js");
      const runs = await searchJournal(words.join(" "), { limit });
      if (json) printJson(runs);
      else await printRuns(runs, "No run has those words.");
    });
}

function addDue(program: Command): void {
  withJson(program.command("due").description("list the decisions whose review date has come"))
    .option("--all", "also those whose date is still to come")
    .option("--calendar <file>", "write every open review to an iCalendar file, such as reviews.ics")
    .action(async ({ json, all, calendar }: JsonFlag & { all?: boolean; calendar?: string }) => {
      const { dueReviews, writeCalendar } = await import("../../library/journal/due.js");
      const { describeCalendar, describeDue } = await import("../../views/journal/text.js");
      if (calendar !== undefined) {
        const written = await writeCalendar(calendar);
        return json ? printJson(written) : say(describeCalendar(written));
      }
      const reviews = await dueReviews({ all });
      if (json) printJson(reviews);
      else await say(describeDue(reviews) + (reviews.length > 0 ? "\n\nTo record one: council outcome ID" : ""));
    });
}

export function addJournalCommands(program: Command): void {
  addSearch(program);
  addOutcome(program);
  addDue(program);
  addMeta(program);
  addRevisitCommands(program);
  addArchiveCommands(program);
  program.hook("postAction", (_, command) => (REMINDING.includes(command.name()) ? remind() : undefined));
}
