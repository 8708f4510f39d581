import { Argument, type Command } from "commander";
import { listed, paragraphs } from "../../core/prompt.js";
import { type JsonFlag, withJson } from "../flags.js";
import { printJson, say } from "../io.js";

const client = (): Argument => new Argument("<client>").choices(["claude-code"]);

export function addAgentCommands(program: Command): void {
  program
    .command("mcp")
    .description("serve the council's tools to an agent, over standard input and output")
    .option("--project <dir>", "where relative paths start (default: the folder that the client started it in)")
    .action(async ({ project }: { project?: string }) => {
      const { serve } = await import("../../mcp/server.js");
      serve(program.version() ?? "", project);
    });

  withJson(program.command("install").description("add /claude-council and its tools to Claude Code"))
    .addArgument(client())
    .action(async (_client: string, { json }: JsonFlag) => {
      const { install } = await import("./claude-code-install.js");
      const installed = await install();
      if (json) printJson(installed);
      else
        await say(
          `Installed in ${installed.folder}\nStart Claude Code afresh, and try: /claude-council <your decision>`,
        );
    });

  withJson(program.command("uninstall").description("remove what install wrote, and keep your runs"))
    .addArgument(client())
    .action(async (_client: string, { json }: JsonFlag) => {
      const { uninstall } = await import("./claude-code-install.js");
      const { removed, kept } = await uninstall();
      const report = paragraphs(listed("Removed", removed), listed("Kept, because you edited it", kept));
      if (json) printJson({ removed, kept });
      else await say(report || 'Nothing from "council install claude-code" was found.');
    });
}
