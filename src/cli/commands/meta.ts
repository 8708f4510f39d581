import type { Command } from "commander";
import { type JsonFlag, withJson } from "../flags.js";
import { printJson, say, screen } from "../io.js";

export function addMeta(program: Command): void {
  withJson(program.command("meta").description("score past councils against their outcomes"))
    .option("--out <dir>", "the folder for the page with charts")
    .action(async ({ json, out }: JsonFlag & { out?: string }) => {
      const { meta, writeMetaPage } = await import("../../library/journal/meta.js");
      const figures = await meta();
      if (json) {
        printJson({ ...figures, page: out === undefined ? null : await writeMetaPage(figures, { out }) });
        return;
      }
      const { renderMeta } = await import("../../views/meta/terminal.js");
      process.stdout.write(renderMeta(figures, screen()));
      await say(`\nWith charts: ${await writeMetaPage(figures, { out })}`);
    });
}
