import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { placeholderAnswer } from "../../src/testing.js";
import { command, scratch } from "../support/council.js";
import { questionsIn, read } from "./support.js";

const linesOf = (text) => text.split("\n").filter(Boolean).map(JSON.parse);
const answerTo = (request) => ({
  step: request.step,
  answer: placeholderAnswer(request.schema, { pick: read(request).right }),
});

async function start(place, ...flags) {
  const args = ["eval", "run", questionsIn(place, 3), "--model", "host:test", "--json", ...flags];
  const { id } = JSON.parse((await command(args, place)).stdout);
  const next = async (...more) => linesOf((await command(["eval", "next", id, ...more], place)).stdout);
  const submit = (lines) =>
    command(
      ["eval", "submit", id, "-", "--json"],
      place,
      lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\r\n"),
    );
  return { id, next, submit };
}

test("a host answers in batches that hold one step and each question once", async () => {
  const place = scratch();
  const { id, next, submit } = await start(place, "--arm", "one-call,quick", "--steadiness", "again,reordered");
  let waves = 0;
  for (let requests = await next("--size", "2"); requests.length > 0; requests = await next("--size", "2")) {
    for (const name of new Set(requests.map(({ batch }) => batch))) {
      const batch = requests.filter((request) => request.batch === name).map(read);
      expect(new Set(batch.map(({ step }) => step)).size).toBe(1);
      expect(new Set(batch.map(({ number }) => number)).size).toBe(batch.length);
      expect(batch.length).toBeLessThanOrEqual(2);
    }
    expect((await submit(requests.map(answerTo))).code).toBe(0);
    waves++;
  }
  expect(waves).toBe(3);
  const { figures } = JSON.parse((await command(["resume", id, "--json"], place)).stdout);
  expect(figures).toMatchObject({ hosted: true, arms: [{ score: { accuracy: { value: 1 } } }, { id: "quick" }] });
});

test("a line that cannot be used is named, and costs the others nothing", async () => {
  const place = scratch();
  const { id, next, submit } = await start(place, "--arm", "one-call");
  const [first, second] = (await next()).map(answerTo);
  const wrong = { ...second, answer: { ...second.answer, confidence: 140 } };
  const other = { ...first, answer: { ...first.answer, confidence: 1 } };
  const { code, stdout } = await submit([first, "{ torn", wrong, first, wrong, other, { step: "frame", answer: {} }]);
  expect(code).toBe(2);
  expect(JSON.parse(stdout).receipts.map(({ outcome }) => outcome)).toEqual([
    ...["accepted", "refused", "invalid", "repeated", "repeated", "refused", "refused"],
  ]);
  expect((await next()).map(({ prompt }) => prompt.includes("could not be used"))).toEqual([true, false]);

  await command(["next", id, "--out", "batches"], place);
  expect(readdirSync(join(place.cwd, "batches"))).toEqual(["1-answer-sample-1.jsonl"]);
  expect((await command(["eval", "next", "--out", "batches"], place)).stderr).toContain("is not empty");
});
