import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { costOf } from "../../src/core/model.js";
import { convene, conveneCommittee, preview, previewCommittee, resume } from "../../src/index.js";
import { scriptedModel } from "../../src/testing.js";
import { command, council, DECISION, scratch, script } from "../support/council.js";
import { provider } from "../support/provider.js";

const price = { input: 3, output: 15, cacheWrite: 3.75 };
const BOARD = join(import.meta.dirname, "../../examples/institutions/credit-union-board.yaml");
const UNSURE = { "chair/consensus": { confidence: 20 } };

/** A model that keeps its own bill. `usageOf` says what a call takes, and whether it is lost or spoilt. */
function billing(usageOf, answers = {}) {
  const inner = scriptedModel(script(answers), { price });
  const bill = { usd: 0, tokens: 0, atOnce: 0, steps: [] };
  let open = 0;
  const call = async (call) => {
    const { input, output, fate } = usageOf(call, Buffer.byteLength(call.system + call.shared + call.own));
    const usage = { input, output, cacheRead: 0, cacheWrite: input, estimated: false };
    bill.usd += costOf(usage, price);
    bill.tokens += input + output;
    bill.steps.push(call.step);
    bill.atOnce = Math.max(bill.atOnce, ++open);
    await setTimeout(1);
    open--;
    if (fate === "lost") return { ok: false, kind: "outage", message: "Lost.", retryAfterMs: 0, usage: null };
    return { ...(await inner.call(call)), ...(fate === "spoilt" && { text: "{}" }), usage };
  };
  return { model: { ...inner, call }, bill };
}

const ordinary = (_call, bytes) => ({ input: Math.ceil(bytes / 3.4), output: 1_500 });

test("no run passes its ceiling, though every byte is a token and every answer fills its room", async () => {
  const ends = new Set();
  const fates = fc.array(fc.constantFrom("ok", "ok", "ok", "ok", "lost", "spoilt"), { minLength: 7 });
  const kinds = fc.constantFrom("auto", "quick", "standard", "deep", "staged", "rounds");
  await fc.assert(
    fc.asyncProperty(kinds, fc.integer({ min: 30, max: 300 }), fc.boolean(), fates, async (kind, cents, usd, fate) => {
      let calls = 0;
      const worst = (call, bytes) => ({
        input: bytes,
        output: call.maxOutputTokens,
        fate: fate[calls++ % fate.length],
      });
      const { model, bill } = billing(worst, UNSURE);
      const limit = usd ? cents / 100 : cents * 1_500;
      const options = { ...scratch(), model, [usd ? "budget" : "maxTokens"]: limit };
      const first = await (kind === "staged" || kind === "rounds"
        ? conveneCommittee(BOARD, "支店を閉じるべきか？", { ...options, protocol: kind })
        : convene("請求システムを作り直すべきか？", { ...options, mode: kind }));
      const { status } = await resume(first.id, options);
      expect(usd ? bill.usd : bill.tokens).toBeLessThanOrEqual(limit);
      if (calls > 0) ends.add(status);
    }),
    { seed: 10, numRuns: 30 },
  );
  expect([...ends].sort()).toEqual(["done", "stopped"]);
});

test.each(["quick", "standard", "deep"])(
  "%s finishes whole and in parallel on 1.5 times its estimate",
  async (mode) => {
    const { model, bill } = billing(ordinary);
    const options = { ...scratch(), model, mode };
    const { estimate } = await preview(DECISION, options);
    const events = [];
    const onEvent = (event) => events.push(event);
    const { record } = await convene(DECISION, { ...options, onEvent, budget: 1.5 * estimate.costUsd.high });
    expect(record.dropped).toEqual([]);
    expect(bill.atOnce).toBeGreaterThanOrEqual(mode === "quick" ? 2 : 5);
    expect(events[1]).toEqual({ type: "estimate", estimate });
    for (const figure of ["calls", "costUsd"]) {
      expect(record.usage[figure]).toBeGreaterThanOrEqual(estimate[figure].low);
      expect(record.usage[figure]).toBeLessThanOrEqual(estimate[figure].high);
      for (const parts of [record.usage.stages, record.usage.seats])
        expect(parts.reduce((total, part) => total + part[figure], 0)).toBeCloseTo(record.usage[figure], 4);
    }
  },
);

test("a run with no ceiling is given its estimate too, once", async () => {
  const events = [];
  await council({}, { mode: "quick", onEvent: (event) => events.push(event) });
  expect(events.filter(({ type }) => type === "estimate")).toMatchObject([{ estimate: { calls: { low: 5 } } }]);
});

test("the estimate holds the size of the example runs", async () => {
  const options = { ...scratch(), model: "host:agent" };
  const deep = (await preview(DECISION, { ...options, mode: "deep" })).estimate;
  const meeting = (await previewCommittee(BOARD, "Should we close the branch?", options)).estimate;
  for (const [{ tokens, costUsd }, real] of [
    [deep, 92_608 + 14_363],
    [meeting, 94_398 + 9_381],
  ]) {
    expect([tokens.low < real, real < tokens.high, tokens.high < 2 * real, costUsd]).toEqual([true, true, true, null]);
  }
});

test("a mode that does not fit is refused before any call, and the budget that it names is enough", async () => {
  const { id, stop, steps, place, model } = await council({}, { budget: 0.3, modelOptions: { price } });
  expect(steps).toEqual([]);
  expect(stop.message).toContain("--mode quick would fit");
  const budget = Number(/--budget ([\d.]+) or more/.exec(stop.message)[1]);
  expect((await resume(id, { ...place, model, budget })).record.dropped).toEqual([]);
});

test("optional steps give way before the chair does, and the verdict says so", async () => {
  const { model } = billing((call, bytes) => ({ ...ordinary(call, bytes), output: 2_400 }));
  const { record } = await convene(DECISION, { ...scratch(), model, mode: "deep", budget: 0.75 });
  expect(record.status).toBe("done");
  expect(record.dropped).toContainEqual(expect.objectContaining({ step: "prosecute", cause: "budget" }));
});

test("auto takes a mode that fits, says so, and keeps to it when resumed with more", async () => {
  const notices = [];
  const stopping = new AbortController();
  const onEvent = ({ message, step }) => (step === "advise/executor" ? stopping.abort() : notices.push(message));
  const options = { mode: "auto", budget: 0.35, modelOptions: { price }, onEvent, signal: stopping.signal };
  const { id, status, place, model } = await council(
    { advise: { confidence: 80 }, chair: { confidence: 80 } },
    options,
  );
  expect([status, notices.join()]).toEqual(["stopped", expect.stringMatching(/Standard does not fit.*quick mode/)]);
  expect((await resume(id, { ...place, model, budget: 50 })).record.mode).toBe("quick");
});

test.each([
  [0.8, "standard", "deep"],
  [5, "deep", null],
])("with $%d an unsure council ends in %s", async (budget, mode, deeperMode) => {
  const { record } = await council(UNSURE, { mode: "auto", budget, modelOptions: { price } });
  expect(record).toMatchObject({ mode, verdict: { deeperMode } });
});

test("a project's file cannot make a model free", async () => {
  const { place, steps } = await provider();
  const free = "{ price: { input: 0, output: 0 } }";
  mkdirSync(place.home);
  writeFileSync(
    join(place.cwd, "council.yaml"),
    `models: { "anthropic:claude-sonnet-4-5": ${free}, "anthropic:new": ${free} }`,
  );
  const ask = (model) => convene(DECISION, { ...place, model, budget: 0.01 });
  expect((await ask("anthropic:claude-sonnet-4-5")).stop.cause).toBe("budget");
  await expect(ask("anthropic:new")).rejects.toThrow(/price of anthropic:new is unknown/);
  expect(steps()).toEqual([]);
});

test("with no price the cost is unknown, and a token ceiling serves", async () => {
  const { place } = await provider();
  const stopped = await command(
    [DECISION, "--model", "anthropic:new", "--mode", "quick", "--max-tokens", "2,000"],
    place,
  );
  expect(stopped).toMatchObject({ code: 1, stderr: expect.stringMatching(/cost is unknown.*needs --max-tokens \d+/s) });
  const { code, stderr } = await command(["resume", "--max-tokens", "100000"], place);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/Stage .*Cached.*Seat .*\nRed Team [^\n]*unknown/s)]);
  expect(stderr).not.toContain("$");
});
