import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import Database from "libsql";
import { expect, test } from "vitest";
import { exportJournal, getDecision, getRun, listRuns, resume, searchJournal } from "../../src/index.js";
import { openSqliteStore } from "../../src/store/sqlite.js";
import { failure } from "../../src/testing.js";
import { decide, modelWith, readIn } from "../journal/helpers.js";
import { COMMAND, DECISION, scratch } from "../support/council.js";
import { provider } from "../support/provider.js";
import { gate, until } from "./queued.js";

const fileOf = ({ home }) => join(home, "council.db");
const fixture = (name) => gunzipSync(readFileSync(new URL(`fixtures/${name}.gz`, import.meta.url)));
const linesOf = (text) =>
  `${text}`
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

// Both fixtures were written by the last build with one migration, on a scripted model. Never make them again.
test("a store of version 1 opens whole", async () => {
  const place = scratch();
  mkdirSync(place.home);
  writeFileSync(fileOf(place), fixture("version-1.db"));
  const [done, stopped] = linesOf(fixture("version-1.jsonl"));
  await exportJournal("all.jsonl", place);
  expect(linesOf(readIn(place, "all.jsonl"))).toEqual([done, stopped]);
  expect((await getDecision(done.run.id, place)).outcome).toMatchObject({ result: "success", note: "The rent fell." });
  expect([await searchJournal("rent", place), await searchJournal("租约", place)]).toEqual([[done.run], [stopped.run]]);
  expect((await getRun(stopped.run.id, place)).stop.cause).toBe("credit");
  expect((await decide(place)).status).toBe("done");
});

test("a store from a newer release is refused untouched", async () => {
  const place = scratch();
  await listRuns(place);
  const database = new Database(fileOf(place));
  database.exec("pragma user_version = 99");
  database.close();
  const before = readFileSync(fileOf(place));
  await expect(decide(place)).rejects.toThrow(/version 99.*Upgrade/);
  expect(readFileSync(fileOf(place)).equals(before)).toBe(true);
});

test("a locked store says so, and works once it is free", async () => {
  const place = scratch();
  const store = await openSqliteStore(fileOf(place), 20);
  const other = new Database(fileOf(place));
  other.exec("begin exclusive");
  await expect(store.takeTurn("critic")).rejects.toThrow(/locked.*Another program holds it/);
  await expect(store.listRuns({ limit: 1 })).rejects.toThrow(/locked/);
  await expect(store.cancel("any")).rejects.toThrow(/locked/);
  other.exec("rollback; begin; select * from runs");
  await expect(store.takeTurn("critic")).rejects.toThrow(/locked.*Another program holds it/);
  other.exec("rollback");
  expect(await store.takeTurn("critic")).toBe(0);
  other.exec("begin exclusive; rollback");
  other.close();
  await store.close();
});

test("a store that is damaged past its first page says so", async () => {
  const place = scratch();
  await decide(place);
  writeFileSync(fileOf(place), readFileSync(fileOf(place)).fill(0x55, 4096, 8192));
  await expect(listRuns(place)).rejects.toThrow(/damaged.*backup/);
});

test.skipIf(process.platform === "win32")("a disk that fills mid-run loses nothing that was stored", async () => {
  const { place, steps } = await provider(undefined, {
    "chair/consensus": { recommendation: "Rebuild. ".repeat(20_000) },
  });
  await listRuns(place);
  const blocks = Math.ceil((statSync(fileOf(place)).size + 100_000) / 512);
  const args = [COMMAND, DECISION, "--mode", "quick", "--model", "compatible:served"];
  const limited = ["-c", `ulimit -f ${blocks} && exec "$@"`, "sh", process.execPath, ...args];
  const options = { cwd: place.cwd, env: { ...place.env, COUNCIL_HOME: place.home } };
  const { code, stderr } = await promisify(execFile)("/bin/sh", limited, options).catch((error) => error);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/cannot be used: (disk I\/O|.*full).*disk's space.*council resume/),
  ]);
  expect(steps()).toContain("chair/consensus");
  const { model } = modelWith();
  expect((await resume(undefined, { ...place, model })).status).toBe("done");
  expect(model.calls.map(({ step }) => step)).toEqual(["chair/consensus/2"]);
});

test("a report folder that cannot be written costs no call, at the start or at the end", async () => {
  const place = scratch();
  const out = join(place.cwd, "reports");
  // A file in the folder's place stops root too, which permissions do not.
  const spoil = () => {
    rmSync(out, { recursive: true });
    writeFileSync(out, "");
  };
  await expect(decide(place, DECISION, { advise: spoil }, { out })).rejects.toThrow(/Nothing is lost.*--out/);
  const { model } = modelWith();
  await expect(resume(undefined, { ...place, model })).rejects.toThrow(/Name another folder/);
  expect((await resume(undefined, { ...place, model, out: "elsewhere" })).status).toBe("done");
  expect(model.calls).toEqual([]);
});

test("of two resumes at once, one is told to wait and no step is asked twice", async () => {
  const [place, held, refusals] = [scratch(), gate(), []];
  const { id } = await decide(place, DECISION, { "chair/consensus": () => failure("credit") });
  const { model } = modelWith({ "chair/consensus": () => held.opened });
  const both = [1, 2].map(() => resume(id, { ...place, model }).catch((error) => void refusals.push(error.message)));
  await until(() => refusals).toEqual([expect.stringContaining("already under way")]);
  held.open();
  expect((await Promise.all(both)).filter(Boolean)).toMatchObject([{ status: "done" }]);
  expect(model.calls).toHaveLength(1);
});
