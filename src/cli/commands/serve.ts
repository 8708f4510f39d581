import type { Command } from "commander";
import type { ServeOptions } from "../../server/serve.js";
import { dollars, type JsonFlag, repeatable, wholeNumber, withJson } from "../flags.js";
import { printJson, say, stopOnInterrupt, warn } from "../io.js";

type ServeFlags = JsonFlag &
  Omit<ServeOptions, "budget" | "dailyLimit"> & { budget?: number | "none"; dailyLimit?: number | "none" };

export function addServeCommands(program: Command): void {
  withJson(
    program
      .command("serve")
      .description("serve the web app and the HTTP API, and print a link that signs you in")
      .option("--port <n>", "the port, or 0 for any free one (default: 4747)", wholeNumber)
      .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
      .option("--origin <url>", "the address that users open, such as https://council.example.org")
      .option("--model <id>", "the model that sits when a request names none (repeatable)", repeatable)
      .option("--chair-model <id>", "the model that frames and chairs (default: the first --model)")
      .option("--allow-model <id>", "another model that a request may name (repeatable)", repeatable)
      .option("--institution <path>", "a file or folder to offer (repeatable; default: the examples)", repeatable)
      .option("--allow-research", "let a request turn on the providers' web search")
      .option("--budget <usd>", "the most that one run may cost; none lifts a configured budget", dollars)
      .option("--daily-limit <usd>", "the most that all runs may cost in 24 hours", dollars)
      .option("--rate-limit <n>", "requests a minute for each token (default: 600)", wholeNumber)
      .option("--no-worker", 'on PostgreSQL, leave the queue to "council worker"'),
  ).action(serveUntilStopped);

  const token = program.command("token").description("make, list and revoke the tokens that a server accepts");
  const tokens = () => import("../../library/access/tokens.js");

  withJson(token.command("create <name>").description("make a token, which is shown only this once")).action(
    async (name: string, { json }: JsonFlag) => {
      const made = await (await tokens()).createToken(name);
      if (json) return printJson(made);
      await warn(`The token of ${made.name} follows. Keep it now: only its hash is stored.`);
      await say(made.token);
    },
  );

  withJson(token.command("list").description("list the tokens' names")).action(async ({ json }: JsonFlag) => {
    const all = await (await tokens()).listTokens();
    if (json) return printJson(all);
    const lines = all.map(({ name, createdAt }) => `${createdAt.slice(0, 10)}  ${name}`);
    await say(lines.join("\n") || 'There are no tokens. "council token create NAME" makes one.');
  });

  withJson(token.command("revoke <name>").description("end a token, with its sessions and streams")).action(
    async (name: string, { json }: JsonFlag) => {
      const revoked = await (await tokens()).revokeToken(name);
      return json ? printJson(revoked) : say(`Revoked ${revoked.name}.`);
    },
  );
}

async function serveUntilStopped({ json, budget, dailyLimit, ...flags }: ServeFlags): Promise<void> {
  const signal = stopOnInterrupt();
  const { serve } = await import("../../server/serve.js");
  await serve({
    ...flags,
    budget: budget === "none" ? null : budget,
    dailyLimit: dailyLimit === "none" ? undefined : dailyLimit,
    signal,
    onListening: ({ url, link, models }) =>
      json
        ? printJson({ url, link, models })
        : void say(
            `Open this link to sign in. It works once, within an hour:\n\n  ${link}\n\nModels: ${models.join(", ")}`,
          ),
  });
}
