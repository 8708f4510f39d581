import { join } from "node:path";
import { expect, test } from "vitest";
import {
  convene,
  deleteRun,
  exportJournal,
  followUp,
  getDecision,
  getRun,
  importJournal,
  recordOutcome,
  resume,
} from "../../src/index.js";
import { failure } from "../../src/testing.js";
import { DECISION, scratch } from "../support/council.js";
import { decide, modelWith, readIn } from "./helpers.js";

/** A model that answers one stage only once it is released. */
function heldAt(stage) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const { model, prompts } = modelWith({ [stage]: () => released });
  const reached = () => expect.poll(() => prompts(stage).length, { timeout: 30_000 }).toBeGreaterThan(0);
  return { model, prompts, release, reached };
}

async function copy(from, to) {
  return importJournal((await exportJournal("all.jsonl", from)).file, to);
}

test("a follow-up under way is not paid for twice, and its run cannot be deleted", async () => {
  const place = scratch();
  const { id } = await decide(place);
  const { model, prompts, release, reached } = heldAt("follow-up");
  const first = followUp(id, "Why?", { ...place, model });
  await reached();
  await expect(followUp(id, "Why?", { ...place, model })).rejects.toThrow("under way");
  await expect(deleteRun(id, place)).rejects.toThrow("under way");
  release();
  expect(await first).toMatchObject({ id, status: "done" });
  expect(prompts()).toHaveLength(1);
});

test("a host cannot take over a run that is running", async () => {
  const place = scratch();
  const { model, release, reached } = heldAt("advise");
  let id = "";
  const onEvent = (event) => {
    if (event.type === "started") id = event.id;
  };
  const running = convene(DECISION, { ...place, model, mode: "quick", onEvent });
  await reached();
  await expect(resume(id, { ...place, model: "host:x" })).rejects.toThrow("under way");
  release();
  expect((await running).status).toBe("done");
});

test("a stop that was put right is not given as the reason for the next", async () => {
  const place = scratch();
  const { id } = await decide(place, DECISION, { advise: () => failure("credit") });
  expect((await getRun(id, place)).stop.cause).toBe("credit");
  const { model } = modelWith({ advise: () => undefined });
  const onEvent = (event) => {
    if (event.type === "answered") throw new Error("The process fails.");
  };
  await expect(resume(id, { ...place, model, onEvent })).rejects.toThrow("The process fails.");
  expect(await getRun(id, place)).toMatchObject({ status: "stopped", stop: null });
});

test("two exports to one file leave a whole one", async () => {
  const place = scratch();
  const { id } = await decide(place);
  await Promise.all([1, 2, 3, 4].map(() => exportJournal(join(place.cwd, "all.jsonl"), place)));
  expect(JSON.parse(readIn(place, "all.jsonl")).run.id).toBe(id);
});

test("an import does not answer one journal's follow-up with the other's, and keeps the outcome", async () => {
  const [here, there] = [scratch(), scratch()];
  const { id } = await decide(there);
  await copy(there, here);
  await followUp(id, "Why?", { ...here, model: "host:x" });
  await followUp(id, "When?", { ...there, model: modelWith().model });
  await recordOutcome(id, { ...there, note: "It shipped." });
  expect(await copy(there, here)).toMatchObject({ extended: 0, conflicts: [id] });
  expect(await getDecision(id, here)).toMatchObject({
    followUps: [{ question: "Why?", answer: null }],
    outcome: { note: "It shipped." },
  });
});

test("an import leaves a run that went on differently here as it is", async () => {
  const [here, there] = [scratch(), scratch()];
  const { id } = await decide(there, DECISION, { advise: () => failure("credit") });
  await copy(there, here);
  await resume(id, { ...there, model: modelWith().model });
  await resume(id, {
    ...here,
    model: modelWith({ advise: { summary: "Ours." }, "chair/consensus": () => failure("credit") }).model,
  });
  const before = await getRun(id, here);
  expect((await copy(there, here)).conflicts).toEqual([id]);
  expect(await getRun(id, here)).toEqual({ ...before, status: "stopped" });
});
