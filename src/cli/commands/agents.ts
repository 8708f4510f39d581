import type { Command } from "commander";

export function addAgentCommands(program: Command): void {
  program
    .command("mcp")
    .description("serve the council's tools to an agent, over standard input and output")
    .option("--project <dir>", "where relative paths start (default: the folder that the client started it in)")
    .action(async ({ project }: { project?: string }) => {
      const { serve } = await import("../../mcp/server.js");
      serve(program.version() ?? "", project);
    });
}
