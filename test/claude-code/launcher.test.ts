import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { COMMAND, scratch } from "../support/council.js";
import { connect } from "../support/mcp.js";

/** A copy of the launcher whose set-up is this script, and whose command is the built one. */
async function launch(setUp) {
  const place = scratch();
  const inCopy = (path) => join(place.cwd, path);
  cpSync(new URL("../../scripts/plugin", import.meta.url), inCopy("scripts/plugin"), { recursive: true });
  mkdirSync(inCopy("dist/cli"), { recursive: true });
  writeFileSync(inCopy("package.json"), '{ "type": "module" }');
  writeFileSync(inCopy("scripts/set-up.js"), setUp);
  writeFileSync(inCopy("dist/cli/main.js"), `import ${JSON.stringify(pathToFileURL(COMMAND).href)};`);
  const mcp = await connect({ ...place, env: { MCP_TIMEOUT: "200" } }, [inCopy("scripts/plugin/serve.js")]);
  const tools = async () => (await mcp.client.listTools()).tools.map(({ name }) => name);
  return { ...mcp, tools, finish: () => writeFileSync(inCopy("go"), "") };
}

it("connects while the install goes on, and then hands over to the real server", async () => {
  const mcp = await launch(`import fs from "node:fs";
    setInterval(() => fs.existsSync("go") && process.exit(), 20);
    setTimeout(() => process.exit(1), 50_000);`);
  const changed = new Promise((resolve) =>
    mcp.client.setNotificationHandler("notifications/tools/list_changed", resolve),
  );
  expect(await mcp.tools()).toEqual(["council_set_up"]);
  const waiting = mcp.call("council_set_up");
  mcp.finish();
  await changed;
  expect(await mcp.tools()).toContain("council_start");
  expect((await waiting).text).toContain("ready");
  expect((await mcp.call("council_list")).text).toBe("There are no runs yet.");
});

it("tells the agent why an install failed", async () => {
  const mcp = await launch('console.error("npm error ENOTFOUND"); process.exit(1);');
  expect(await mcp.call("council_set_up")).toMatchObject({ isError: true, text: expect.stringContaining("ENOTFOUND") });
});
