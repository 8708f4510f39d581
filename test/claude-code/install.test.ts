import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { command, scratch } from "../support/council.js";
import { connect } from "../support/mcp.js";

const inRepository = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

function user() {
  const place = scratch();
  const skills = join(place.cwd, ".claude", "skills");
  const run = (verb) => command([verb, "claude-code"], { ...place, env: { HOME: place.cwd } });
  return { place, skills, folder: join(skills, "claude-council"), run };
}

it("installs a server that has every tool that the skill names, twice over, and leaves nothing behind", async () => {
  const { place, skills, folder, run } = user();
  expect([(await run("install")).code, (await run("install")).code]).toEqual([0, 0]);
  const { mcpServers } = JSON.parse(readFileSync(join(folder, ".claude-plugin/plugin.json"), "utf8"));
  const { client } = await connect(place, mcpServers.council.args);
  const tools = (await client.listTools()).tools.map(({ name }) => name);
  const named = readFileSync(join(folder, "SKILL.md"), "utf8").match(/(?<=`)council_[a-z_]+/g);
  expect([...tools, "council_set_up"]).toEqual(expect.arrayContaining(named));
  expect(tools.filter((name) => !inRepository("docs/mcp.md").includes(name))).toEqual([]);
  await run("uninstall");
  expect(readdirSync(skills)).toEqual([]);
});

it("neither replaces nor removes another skill of the same name", async () => {
  const { folder, run } = user();
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "SKILL.md"), "Mine.");
  expect(await run("install")).toMatchObject({ code: 2, stderr: expect.stringContaining("nothing was written") });
  await run("uninstall");
  expect([readdirSync(folder), readFileSync(join(folder, "SKILL.md"), "utf8")]).toEqual([["SKILL.md"], "Mine."]);
});

it("keeps what the user edited or added", async () => {
  const { folder, run } = user();
  await run("install");
  appendFileSync(join(folder, "SKILL.md"), "My own rule.");
  writeFileSync(join(folder, "notes.md"), "");
  expect((await run("uninstall")).stdout).toContain("Kept");
  expect(readdirSync(folder).sort()).toEqual(["SKILL.md", "notes.md"]);
});

it("gives the plugin the package's version, by which Claude Code finds updates", () => {
  const [plugin, manifest] = [".claude-plugin/plugin.json", "package.json"].map((path) =>
    JSON.parse(inRepository(path)),
  );
  expect(plugin.version).toBe(manifest.version);
});
