import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { COMMAND } from "./council.js";

/** The official client on the built command. Its PATH is the scratch folder, so that no `claude` is in sight. */
export async function connect({ cwd, home, env }, args = [COMMAND, "mcp"]) {
  const client = new Client({ name: "test", version: "1" });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args,
    cwd,
    env: { HOME: cwd, PATH: cwd, COUNCIL_HOME: home, ...env },
  });
  await client.connect(transport);
  onTestFinished(() => client.close());

  /** `text` is all the pages joined, and `pages` is each result as the model would get it. */
  const call = async (name, input = {}, options = {}) => {
    const results = [await client.callTool({ name, arguments: input }, options)];
    for (;;) {
      const cursor = /cursor "(.+)"/.exec(results.at(-1).content[1]?.text)?.[1];
      if (!cursor) break;
      results.push(await client.callTool({ name: "council_more", arguments: { cursor } }));
    }
    const text = results.map(({ content }) => content[0].text).join("");
    const [, id, status] = /^id: (.+)\nstatus: (.+)/.exec(text) ?? [];
    const pages = results.map(({ content }) => content.map((part) => part.text).join("\n"));
    return { text, id, status, pages, isError: results[0].isError === true };
  };
  const settle = async (id) => {
    const result = await call("council_wait", { id });
    return result.status === "running" ? settle(id) : result;
  };
  return { client, transport, call, settle };
}
