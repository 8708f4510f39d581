import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { PassThrough } from "node:stream";
import { text as textOf } from "node:stream/consumers";
import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { OutcomeResult, SKILL } from "../../core/journal.js";
import { lines, paragraphs } from "../../core/prompt.js";
import { getDecision, recordOutcome, searchJournal } from "../../library/journal/decisions.js";
import { deleteRun } from "../../library/journal/delete.js";
import { dueReviews, writeCalendar } from "../../library/journal/due.js";
import { exportJournal } from "../../library/journal/export.js";
import { importJournal } from "../../library/journal/import.js";
import { meta, writeMetaPage } from "../../library/journal/meta.js";
import * as said from "../../views/journal/text.js";
import { describeRuns } from "../describe.js";
import { RunId, type Toolbox } from "../tool.js";
import { addRevisitTools } from "./journal-revisit.js";

const numbers = (what: string) => z.array(z.int()).optional().describe(`${what}, as council_decision numbers them.`);

/** An agent names the file, and may not know what is in it. */
function newFile(cwd: string, name: string): string {
  const file = resolve(cwd, name);
  if (existsSync(file)) throw new InputError(`${file} exists already. Name a new file.`);
  return file;
}

function addReading(tools: Toolbox): void {
  tools.add(
    "council_search",
    {
      title: "Search past decisions",
      description:
        "Finds past runs by the words of their question, verdict or outcome. It knows no synonyms: add some.",
      input: { text: z.string(), limit: z.int().optional().describe("10 by default.") },
      effect: "reads",
    },
    async ({ text, limit }, { place }) =>
      describeRuns(await searchJournal(text, { ...place, limit })) || "No run has those words.",
  );

  tools.add(
    "council_decision",
    {
      title: "Read a journal entry",
      description: "A past decision's options, numbered assumptions and breakers, outcome and follow-up answers.",
      input: { id: RunId },
      effect: "reads",
    },
    async ({ id }, { place }) => {
      const decision = await getDecision(id, place);
      const { entry } = decision;
      const lead = lines(`id: ${entry.id}`, entry.decision, `Advice: ${entry.recommendation}`);
      return paragraphs(
        entry.source === SKILL ? said.describeImported(entry) : lead,
        said.describeSince(decision, decision.followUps),
      );
    },
  );

  tools.add(
    "council_due",
    {
      title: "List due reviews",
      description: "Decisions whose review date has come, with their success test and breakers.",
      input: {
        all: z.boolean().optional().describe("Also those whose date is still to come."),
        calendar: z.string().optional().describe("A new .ics file to write every open review to."),
      },
      effect: "writes",
    },
    async ({ all, calendar }, { place }) =>
      calendar === undefined
        ? said.describeDue(await dueReviews({ ...place, all }))
        : said.describeCalendar(await writeCalendar(newFile(place.cwd, calendar), place)),
  );

  tools.add(
    "council_meta",
    {
      title: "Score past councils",
      description: "How forecasts, advisors, dissent and assumptions have fared against recorded outcomes.",
      input: {},
      effect: "writes",
    },
    async (_, { place }) => {
      const { renderMetaSummary } = await import("../../views/meta/summary.js");
      const figures = await meta(place);
      return paragraphs(renderMetaSummary(figures).trim(), `With charts: ${await writeMetaPage(figures, place)}`);
    },
  );
}

function addKeeping(tools: Toolbox): void {
  tools.add(
    "council_outcome",
    {
      title: "Record an outcome",
      description:
        "Records what happened after a decision. A note is enough. Give only what the user said, and never guess the " +
        "result or the choice. Recording again corrects what it names.",
      input: {
        id: RunId,
        note: z.string().optional().describe("The user's own words."),
        result: OutcomeResult.optional().describe("void if it cannot be judged."),
        chose: z.string().optional().describe('An option\'s letter, "advised", or "other: what was done instead".'),
        held: numbers("Assumptions that held"),
        failed: numbers("Assumptions that failed"),
        fired: numbers("Breakers that fired"),
        notFired: numbers("Breakers that did not"),
      },
      effect: "writes",
    },
    async ({ id, ...report }, { place }) =>
      said.describeRecorded(await recordOutcome(id, { ...report, ...place }), { result: '"result"', chose: '"chose"' }),
  );

  tools.add(
    "council_export",
    {
      title: "Export the journal",
      description:
        "Writes the journal to a new file as JSON Lines or CSV, or gives one run as a decision record (adr).",
      input: {
        file: z.string().optional().describe("Needed for all but an adr."),
        format: z.enum(["jsonl", "csv", "adr"]).optional().describe("By default the file's ending decides."),
        id: RunId.optional(),
      },
      effect: "writes",
    },
    async ({ file, format, id }, { place }) => {
      if (file !== undefined)
        return said.describeExport(await exportJournal(newFile(place.cwd, file), { ...place, format, id }));
      if (format !== "adr") throw new InputError('Name the "file" to write.');
      const stream = new PassThrough();
      const text = textOf(stream);
      await exportJournal(stream, { ...place, format, id }).finally(() => stream.end());
      return text;
    },
  );

  tools.add(
    "council_import",
    {
      title: "Import a journal",
      description: "Reads an export, or the claude-council skill's council-log.jsonl. Importing twice adds nothing.",
      input: { file: z.string() },
      effect: "writes",
    },
    async ({ file }, { place }) => {
      const summary = await importJournal(file, place);
      return lines(said.describeImport(summary), said.describeDamage(summary.damaged));
    },
  );

  tools.add(
    "council_delete",
    {
      title: "Delete a run",
      description: "Removes a run, its outcomes and its reports for good. Only when the user has asked for that.",
      input: { id: RunId },
      effect: "destroys",
    },
    async ({ id }, { place }) => said.describeDeletion(await deleteRun(id, place)),
  );
}

export function addJournalTools(tools: Toolbox): void {
  addReading(tools);
  addKeeping(tools);
  addRevisitTools(tools);
}
