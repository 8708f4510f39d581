import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { measure } from "../../../bench/cache-council.mjs";
import { costOf, NO_TOKENS } from "../../../src/core/model.js";
import { fitToWindow } from "../../../src/engine/fit.js";
import { holdBack } from "../../../src/models/remote/prompt-cache.js";
import { connect, question } from "./helpers.js";

const DOCUMENTS = "The lease ends in May. ".repeat(1_000);
const withDocuments = (changes = {}) =>
  question({ shared: `${DOCUMENTS}The brief. `, commonLength: DOCUMENTS.length, ...changes });

test.each([
  "anthropic:claude-sonnet-5-5",
  "openai:gpt-6.1-sol",
  "google:gemini-3.8-flash",
  "openrouter:openai/gpt-6.1-sol",
])("a council on %s pays for its documents once, and records what the cache served", async (id) => {
  const { readers, fullPrice, read, usage } = await measure(id, { latencyMs: 20 });
  expect(readers).toBeGreaterThanOrEqual(12);
  expect(fullPrice).toBe(1);
  expect(usage).toMatchObject({ cachedTokens: read });
});

test.each(["anthropic:claude-sonnet-5-5", "openai:gpt-6.1-sol"])("%s writes nothing without documents", async (id) => {
  expect(await measure(id, { documents: false, latencyMs: 0 })).toMatchObject({ written: 0 });
});

test.each(["anthropic", "openrouter"] as const)(
  "%s marks the documents, with the schema after them",
  async (provider) => {
    const { model, requests } = await connect(provider, () => "{}");
    await model.call(withDocuments());
    expect(requests[0].schema).toBeUndefined();
    expect(requests[0].body.messages.at(-1).content).toEqual([
      { type: "text", text: DOCUMENTS, cache_control: { type: "ephemeral" } },
      { type: "text", text: expect.stringMatching(/^The brief\. Your part\..*"ranking"/s) },
    ]);
  },
);

test("a step that is asked again, or has one shared part, is not cached", () => {
  const turn = { system: "", schema: {}, own: [], maxOutputTokens: 10, room: 1, attempt: 1 };
  const shared = [{ text: "" }, { text: "Papers" }, { text: "Brief" }];
  const fitted = (changes) => fitToWindow({ ...turn, shared, ...changes }, { contextTokens: 999, maxOutputTokens: 99 });
  expect(fitted({})).toMatchObject({ commonLength: "Papers\n\n".length });
  expect(fitted({ attempt: 2 })).toMatchObject({ commonLength: 0 });
  expect(fitted({ shared: [{ text: "Material" }] })).toMatchObject({ commonLength: 0 });
});

test("a short common part holds no call back", async () => {
  const { model, requests } = await connect("anthropic", async () => {
    await vi.waitUntil(() => requests.length === 3, 5_000);
    return "{}";
  });
  const replies = await Promise.all([1, 2, 3].map(() => model.call(question({ commonLength: 11 }))));
  expect(replies.map(({ ok }) => ok)).toEqual([true, true, true]);
  expect(JSON.stringify(requests[0].body)).not.toContain("cache_control");
});

test.each([
  [500, [false, true, true], 3],
  [429, [false, false, false], 1],
])("after a first call that gets status %i, the held calls end as %j", async (status, outcomes, sent) => {
  const { model, requests } = await connect("anthropic", () => (requests.length === 1 ? { status, body: {} } : "{}"));
  const replies = await Promise.all([1, 2, 3].map(() => model.call(withDocuments())));
  expect(replies.map(({ ok }) => ok)).toEqual(outcomes);
  expect(requests).toHaveLength(sent);
});

test("a held call that is stopped is never sent, and the others go on without a stopped first call", async () => {
  const { model, requests } = await connect("openai", ({ step }) => (step === "0" ? new Promise(() => {}) : "{}"));
  const stops = [0, 1, 2].map(() => new AbortController());
  const calls = stops.map(({ signal }, index) => model.call(withDocuments({ step: `${index}`, signal })));
  await vi.waitUntil(() => requests.length === 1, 5_000);
  await sleep(20);
  stops[1].abort();
  expect(await calls[1]).toMatchObject({ ok: false, usage: NO_TOKENS });
  stops[0].abort();
  expect(await calls[2]).toMatchObject({ ok: true });
  expect(requests.map(({ step }) => step)).toEqual(["0", "2"]);
});

test("a silent first call holds the rest for 30 s at most, and an expired entry is written afresh", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const hold = holdBack("model");
  const send = vi.fn(() => new Promise<never>(() => {}));
  const wave = () => [1, 2].map(() => hold("key", new AbortController().signal, send));
  wave();
  await vi.advanceTimersByTimeAsync(29_000);
  expect(send).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(6 * 60_000);
  expect(send).toHaveBeenCalledTimes(2);
  wave();
  await vi.advanceTimersByTimeAsync(1_000);
  expect(send).toHaveBeenCalledTimes(3);
});

test("a gateway that rejects cache options is asked again without them", async () => {
  const refusal = { status: 400, body: { error: { message: "Unknown parameter: 'prompt_cache_options'." } } };
  const { model, requests } = await connect("openai", ({ body }) =>
    JSON.stringify(body).includes("prompt_cache") ? refusal : "{}",
  );
  expect(await model.call(withDocuments())).toMatchObject({ ok: true });
  expect(await model.call(withDocuments())).toMatchObject({ ok: true });
  expect(requests).toHaveLength(3);
});

test("tokens that a compatible server wrote are counted", async () => {
  const usage = { prompt_tokens: 900, completion_tokens: 4, prompt_tokens_details: { cache_write_tokens: 800 } };
  const body = { choices: [{ message: { content: "{}" } }], usage };
  const { model } = await connect("compatible", () => ({ status: 200, body }));
  expect(await model.call(question())).toMatchObject({ usage: { input: 900, cacheWrite: 800 } });
});

test("prices cover long prompts and searches, and a write never costs less than plain input", async () => {
  const { price } = (await connect("openai", () => "{}")).model;
  const perToken = (input: number) => costOf({ ...NO_TOKENS, input }, price) / input;
  expect(perToken(300_000) / perToken(100_000)).toBeCloseTo(2);
  expect(costOf({ ...NO_TOKENS, searches: 5 }, price)).toBeCloseTo(0.05);
  const gemini = (await connect("openrouter", () => "{}", { name: "google/gemini-3.8-flash" })).model.price;
  expect(gemini.cacheWrite).toBeGreaterThanOrEqual(gemini.input);
});
