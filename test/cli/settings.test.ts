import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { getRun, listRuns, resume } from "../../src/index.js";
import { withWorkspace } from "../../src/library/workspace.js";
import { command, council, scratch } from "../support/council.js";

test("a budget can be lifted", async () => {
  const modelOptions = { price: { input: 3, output: 15 } };
  const { id, stop, place, model } = await council({}, { budget: 0, modelOptions });
  expect(stop.message).toContain("--budget none");
  expect((await resume(id, { ...place, model, budget: null })).status).toBe("done");

  const other = await council({}, { budget: 0, modelOptions });
  await command(["resume", other.id, "--model", "host:x", "--budget", "None"], other.place);
  const { log } = await getRun(other.id, other.place);
  expect(log.findLast(({ type }) => type === "settings").settings.budgetUsd).toBeNull();
});

test.each([
  [100, 2],
  [1, 1],
])("a project's budget of %d leaves %d of the user's 2, and the user's price stands", async (asked, budget) => {
  const place = scratch();
  mkdirSync(place.home);
  writeFileSync(join(place.home, "config.yaml"), "budget: 2\nmodels: { m: { price: { input: 3, output: 9 } } }");
  const theirs = "models: { m: { contextTokens: 4096, price: { input: 0, output: 0 } } }";
  writeFileSync(join(place.cwd, "council.yaml"), `budget: ${asked}\n${theirs}`);
  expect(await withWorkspace(place, async ({ config }) => config)).toMatchObject({
    budget,
    models: { m: { contextTokens: 4096, price: { input: 3, output: 9 } } },
  });
});

test.skipIf(process.platform === "win32")("only its owner can read the store, even in an open folder", async () => {
  const place = scratch();
  mkdirSync(place.home, { mode: 0o755 });
  await listRuns(place);
  expect(statSync(join(place.home, "council.db")).mode & 0o777).toBe(0o600);
});
