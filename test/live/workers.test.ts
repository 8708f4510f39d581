import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { cancel, getRun, listRuns } from "../../src/index.js";
import { listEvaluations } from "../../src/library/evaluation/index.js";
import { placeholderAnswer } from "../../src/testing.js";
import { fileIn } from "../journal/helpers.js";
import { storeAt } from "../store/conformance.js";
import { gate, queued, statusOf, until } from "../store/queued.js";
import { command, DECISION, scratch } from "../support/council.js";
import { provider } from "../support/provider.js";
import { PASSWORD, startPostgres } from "./support/postgres.mjs";

const MODEL = "compatible:served";
const MARKER = "xylophone-marker";

let postgres = null;
beforeAll(async () => {
  postgres = await startPostgres();
}, 120_000);
afterAll(() => postgres?.close());

/** A queued run whose three advisors have been asked by a worker, and answer when `held` opens. */
async function runInFlight(...flags) {
  const held = gate();
  const { place, steps } = await provider(({ step }) => (step.startsWith("advise") ? held.opened : undefined));
  place.env = { ...place.env, COUNCIL_DATABASE_URL: await postgres.newDatabase() };
  const startWorker = (...more) => {
    const worker = command(["worker", ...more], { ...scratch(), env: place.env });
    onTestFinished(() => worker.child.kill("SIGKILL"));
    return worker;
  };
  await storeAt(place);
  const id = await queued(place, MODEL, { decision: `${DECISION} ${MARKER}` });
  const worker = startWorker(...flags);
  const calls = (stage) => steps().filter((step) => step.startsWith(stage)).length;
  await until(() => calls("advise")).toBe(3);
  return { id, place, held, worker, startWorker, calls };
}

test("a worker that falls silent loses its run to another, and can do no more with it when it wakes", async () => {
  const { id, place, held, worker, startWorker, calls } = await runInFlight();
  worker.child.kill("SIGSTOP");
  held.open();
  startWorker();
  await statusOf(id, place).toBe("done");
  const { log } = await getRun(id, place);
  worker.child.kill("SIGCONT");
  worker.child.kill("SIGTERM");
  const { code, stderr } = await worker;
  expect([code, stderr]).toEqual([0, expect.stringContaining("run handed over")]);
  expect([calls("frame"), calls("advise"), calls("chair")]).toEqual([1, 6, 1]);
  expect((await getRun(id, place)).log).toEqual(log);
});

test("answers that arrive while the database is down are stored when it is back", async () => {
  const { id, place, held, worker, calls } = await runInFlight();
  let logged = "";
  worker.child.stderr.on("data", (text) => {
    logged += text;
  });
  await postgres.stop("immediate");
  held.open();
  await expect(getRun(id, place)).rejects.toThrow("server is up");
  await until(() => logged).toContain("store is unavailable");
  await postgres.start();
  await until(() => logged).toContain("store is back");
  await statusOf(id, place).toBe("done");
  expect([calls("advise"), calls("chair")]).toEqual([3, 1]);
  worker.child.kill("SIGTERM");
  const { stderr } = await worker;
  const messages = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).msg);
  expect(messages).toEqual(expect.arrayContaining(["store is unavailable", "store is back", "run ended"]));
  expect(stderr).not.toMatch(new RegExp(`${MARKER}|${PASSWORD}`));
});

test("SIGTERM waits for the calls in flight, and another worker goes on from their answers", async () => {
  const { id, place, held, worker, startWorker, calls } = await runInFlight("--drain", "0");
  worker.child.stderr.on("data", (text) => text.includes("draining") && setTimeout(held.open, 200));
  worker.child.kill("SIGTERM");
  expect([(await worker).code, (await getRun(id, place)).status, calls("chair")]).toEqual([0, "queued", 0]);
  startWorker();
  await statusOf(id, place).toBe("done");
  expect([calls("advise"), calls("chair")]).toEqual([3, 1]);
});

test("a run on a worker is cancelled from elsewhere, and cannot be resumed beside it", async () => {
  const { id, place } = await runInFlight();
  expect(await command(["resume", id], place)).toMatchObject({ code: 2, stderr: expect.stringContaining("under way") });
  expect(await cancel(id, place)).toBe(true);
  await until(() => getRun(id, place)).toMatchObject({ status: "stopped", stop: { cause: "cancelled" } });
});

test("a worker takes an evaluation, which stays out of the journal", async () => {
  const { place, steps } = await provider(({ schema }) => schema && JSON.stringify(placeholderAnswer(schema)));
  place.env = { ...place.env, COUNCIL_DATABASE_URL: await postgres.newDatabase() };
  const question = { id: "q1", question: "Which is larger?", options: ["Two", "Three"], answer: "Three" };
  const file = fileIn(place, "questions.jsonl", JSON.stringify(question));
  const args = ["eval", "run", file, "--model", MODEL, "--arm", "one-call", "--queue", "--json"];
  const { id } = JSON.parse((await command(args, place)).stdout);
  expect(await listEvaluations(place)).toMatchObject([{ id, status: "queued" }]);
  const worker = command(["worker"], place);
  onTestFinished(() => worker.child.kill("SIGKILL"));
  await until(() => steps().filter((step) => step !== "check")).not.toEqual([]);
  worker.child.kill("SIGTERM");
  expect((await worker).stderr).toContain(`"run":"${id}","status":"done"`);
  expect(await listEvaluations(place)).toMatchObject([{ id, status: "done" }]);
  expect(await listRuns(place)).toEqual([]);
});
