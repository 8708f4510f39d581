import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { exportJournal, importJournal, listRuns, recordOutcome } from "../../src/index.js";
import { failure } from "../../src/testing.js";
import { decide, fileIn, readIn, SKILL_LINES } from "../journal/helpers.js";
import { conformance, QUESTIONS, runOf, storeAt } from "../store/conformance.js";
import { command, DECISION, scratch } from "../support/council.js";
import { PASSWORD, query, startPostgres } from "./support/postgres.mjs";

let postgres = null;
beforeAll(async () => {
  postgres = await startPostgres();
}, 120_000);
afterAll(() => postgres?.close());

const newPlace = async () => ({ ...scratch(), env: { COUNCIL_DATABASE_URL: await postgres.newDatabase() } });

test("several processes can make one new store, and keep nothing on their own disk", async () => {
  const place = await newPlace();
  const results = await Promise.all([1, 2, 3, 4].map(() => command(["list", "--json"], place)));
  expect(results.map(({ code, stdout }) => [code, JSON.parse(stdout)])).toEqual(Array(4).fill([0, []]));
  expect(readdirSync(place.cwd)).toEqual([]);
});

test("a local journal moves over whole", async () => {
  const [local, team] = [scratch(), await newPlace()];
  const { id } = await decide(local, `${DECISION} 😀`);
  await recordOutcome(id, { ...local, result: "partial", note: "Late." });
  await decide(local, DECISION, { advise: () => failure("credit") });
  await importJournal(fileIn(local, "skill.jsonl", SKILL_LINES.join("\n")), local);
  await (await storeAt(local)).createRun(runOf("asked", { askedBy: "ann" }), []);
  const { file, runs } = await exportJournal("all.jsonl", local);
  expect(await importJournal(file, team)).toMatchObject({ added: runs, damaged: [] });
  expect(await importJournal(file, team)).toMatchObject({ known: runs });
  await exportJournal("all.jsonl", team);
  expect(readIn(team, "all.jsonl")).toBe(readIn(local, "all.jsonl"));
  expect(await listRuns(team)).toContainEqual(expect.objectContaining({ askedBy: "ann" }));
});

test("both databases rank a search alike", async () => {
  const stores = [await storeAt(scratch()), await storeAt(await newPlace())];
  const texts = Object.values(QUESTIONS);
  const mixed = texts.flatMap((one, index) => texts.slice(index).map((other) => `${one} ${other}`));
  for (const store of stores) {
    for (const [index, question] of mixed.entries()) await store.createRun(runOf(`r${index}`, { question }), []);
  }
  for (const text of texts) {
    const [local, team] = await Promise.all(stores.map((store) => store.search(text, { limit: 20 })));
    expect(local.length).toBeGreaterThan(5);
    expect(team).toEqual(local);
  }
});

test("a project's own journal stays out of the team's", async () => {
  const team = await newPlace();
  const project = { ...scratch(), env: team.env };
  writeFileSync(join(project.cwd, "council.yaml"), "journal: project\n");
  await decide(project);
  expect([(await listRuns(project)).length, await listRuns(team)]).toEqual([1, []]);
  expect(existsSync(join(project.home, "projects"))).toBe(true);
});

test("a store from a newer release is refused untouched", async () => {
  const place = await newPlace();
  const url = place.env.COUNCIL_DATABASE_URL;
  await listRuns(place);
  await query(url, "update council.version set version = 99");
  await expect(decide(place)).rejects.toThrow(/version 99.*Upgrade/);
  expect(await query(url, "select version, (select count(*)::int from council.runs) from council.version")).toEqual([
    { version: 99, count: 0 },
  ]);
});

describe("conformance", () => conformance(newPlace));

test("a database that cannot be used is named with the remedy, and never with its password", async () => {
  const place = await newPlace();
  const url = place.env.COUNCIL_DATABASE_URL;
  const problemWith = async (COUNCIL_DATABASE_URL) => {
    const error = await listRuns({ ...place, env: { COUNCIL_DATABASE_URL } }).catch((thrown) => thrown);
    expect(error.stack).not.toContain(PASSWORD);
    return error.message;
  };
  expect(await problemWith(url.replace(PASSWORD, `${PASSWORD}x`))).toMatch(/Check the user and the password/);
  expect(await problemWith(`${url}x`)).toMatch(/Create the database/);
  expect(await problemWith(url.replace("postgres:", "mysql:"))).toMatch(/must look like/);
  await postgres.stop();
  expect(await problemWith(url).finally(postgres.start)).toMatch(/127\.0\.0\.1.*ECONNREFUSED.*server is up/);
});
