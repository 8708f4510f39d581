import type { Command } from "commander";
import type { ExportOptions } from "../../library/journal/export.js";
import { type JsonFlag, withJson } from "../flags.js";
import { printJson, say, warn } from "../io.js";

export function addArchiveCommands(program: Command): void {
  withJson(
    program.command("export").description("write the journal as JSON Lines or CSV, or one run as a decision record"),
  )
    .argument("[id]", "only this run")
    .option("--format <format>", "jsonl, json, csv or adr (default: by the file's ending, or jsonl)")
    .option("--out <file>", "default: standard output")
    .action(async (id: string | undefined, flags: JsonFlag & Pick<ExportOptions, "format"> & { out?: string }) => {
      const { exportJournal } = await import("../../library/journal/export.js");
      const { json, out, format } = flags;
      if (out === undefined) {
        if (json && format && format !== "json")
          program.error(`--json prints JSON, not ${format}. Leave it out, or add --out.`);
        await exportJournal(process.stdout, { id, format: json ? "json" : format }).catch((error) => {
          // A reader such as `head` may leave early.
          if (error.code !== "EPIPE") throw error;
        });
        return;
      }
      const { describeExport } = await import("../../views/journal/text.js");
      const written = await exportJournal(out, { id, format });
      if (json) printJson(written);
      else await say(describeExport(written));
    });

  withJson(program.command("import").description("read an export, or the claude-council skill's council-log.jsonl"))
    .argument("<file>")
    .action(async (file: string, { json }: JsonFlag) => {
      const { importJournal } = await import("../../library/journal/import.js");
      const { describeDamage, describeImport } = await import("../../views/journal/text.js");
      const summary = await importJournal(file);
      if (summary.damaged.length > 0) await warn(describeDamage(summary.damaged));
      if (json) printJson(summary);
      else await say(describeImport(summary));
    });

  withJson(program.command("delete").description("remove a run and its reports for good").argument("<id>")).action(
    async (id: string, { json }: JsonFlag) => {
      const { deleteRun } = await import("../../library/journal/delete.js");
      const { describeDeletion } = await import("../../views/journal/text.js");
      const deletion = await deleteRun(id);
      if (json) printJson(deletion);
      else await say(describeDeletion(deletion));
    },
  );
}
