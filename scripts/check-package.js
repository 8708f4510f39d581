// Installs the packed tarball and the committed tree elsewhere, and holds a council with each.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const scratch = mkdtempSync(join(tmpdir(), "council-package-"));
const run = (cwd, command, args, env = process.env) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

const PROGRAM = `
import { createRequire } from "node:module";
import { convene } from "decision-council";
import { scriptedModel } from "decision-council/testing";
createRequire(import.meta.url)("decision-council/record.schema.json");
const { id } = await convene("Build or buy?", { model: scriptedModel(), options: ["Build", "Buy"], mode: "deep" });
console.log(id);
`;

function check(name, source) {
  const project = mkdtempSync(join(scratch, `${name}-`));
  writeFileSync(join(project, "package.json"), '{ "private": true }');
  writeFileSync(join(project, "program.mjs"), PROGRAM);
  run(project, "npm", ["install", "--no-audit", "--no-fund", "--loglevel=error", source]);
  const env = { PATH: process.env.PATH, COUNCIL_HOME: join(project, "home") };
  const id = run(project, process.execPath, ["program.mjs"], env).trim();
  const record = JSON.parse(run(project, join("node_modules", ".bin", "council"), ["show", id, "--json"], env));
  assert.equal(record.reviews.length, 5);
  assert.ok(existsSync(record.files.report));
  rmSync(project, { recursive: true });
  console.log(`Installed from the ${name}, the package holds a council.`);
}

try {
  run(".", "npm", ["pack", "--loglevel=error", "--pack-destination", scratch]);
  check("tarball", join(scratch, readdirSync(scratch)[0]));
  check("repository", `git+${pathToFileURL(process.cwd())}`);
} finally {
  rmSync(scratch, { recursive: true });
}
