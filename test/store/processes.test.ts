import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { getDecision, listRuns, searchJournal } from "../../src/index.js";
import { decide } from "../journal/helpers.js";
import { scratch } from "../support/council.js";

const PROCESSES = 8;
const ROUNDS = 5;
const built = (path) => JSON.stringify(new URL(`../../dist/${path}`, import.meta.url).href);

const WRITER = `
  import { convene, recordOutcome } from ${built("index.js")};
  import { scriptedModel } from ${built("testing.js")};
  import { openSqliteStore } from ${built("store/sqlite.js")};
  const [home, name, shared] = process.argv.slice(1);
  const store = await openSqliteStore(home + "/council.db");
  const turns = [];
  for (let round = 0; round < ${ROUNDS}; round++) {
    turns.push(await store.takeTurn("critic"));
    if (!shared) continue;
    const model = scriptedModel(() => undefined);
    const { id } = await convene("Should we sell the orchard?", { home, model, mode: "quick", force: true });
    await recordOutcome(id, { home, result: "success" });
    await recordOutcome(shared, { home, note: name + "/" + round });
  }
  console.log(JSON.stringify(turns));`;

async function turnsTaken({ cwd, home }, ...rest) {
  const start = (_, name) =>
    promisify(execFile)(process.execPath, ["--input-type=module", "-e", WRITER, home, `${name}`, ...rest], {
      cwd,
      env: {},
    });
  const outputs = await Promise.all(Array.from({ length: PROCESSES }, start));
  return outputs.flatMap(({ stdout }) => JSON.parse(stdout)).sort((a, b) => a - b);
}

const everyTurn = Array.from({ length: PROCESSES * ROUNDS }, (_, turn) => turn);

test("eight processes can make one new store", async () => {
  expect(await turnsTaken(scratch())).toEqual(everyTurn);
}, 120_000);

test("eight processes writing at once lose no run, outcome, search term or turn", async () => {
  const place = scratch();
  const { id } = await decide(place);
  expect(await turnsTaken(place, id)).toEqual(everyTurn);
  const { outcomes } = await getDecision(id, place);
  expect(new Set(outcomes.map(({ note }) => note)).size).toBe(everyTurn.length);
  const found = await searchJournal("orchard", { ...place, limit: 100 });
  expect(found).toHaveLength(everyTurn.length);
  for (const run of found) expect((await getDecision(run.id, place)).outcome.result).toBe("success");
  expect(await listRuns({ ...place, limit: 100 })).toHaveLength(everyTurn.length + 1);
}, 120_000);
