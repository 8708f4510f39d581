import { createAnthropic } from "@ai-sdk/anthropic";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { REMOTE_PROVIDERS, type SdkModel, sdkModelId, wrapSdkModel } from "../../../src/models/remote/index.js";
import { WIRE_KEY } from "../../support/wire-server.js";
import { connect, context, NAMES, question, serve } from "./helpers.js";

describe.each(REMOTE_PROVIDERS)("%s", (provider) => {
  test("streams the raw answer with its usage, and leaves the reasoning out", async () => {
    const text = '```json\n{"reason":"日本語 🙂"}\n```';
    const usage = { input: 900, output: 40, cached: 600 };
    const { model, requests } = await connect(provider, () => ({ text, reasoning: "Private.", usage }));
    expect(await model.call(question())).toEqual({
      ok: true,
      text,
      finish: "stop",
      usage: { input: 900, output: 40, cacheRead: 600, cacheWrite: 0, estimated: false },
    });
    expect(requests).toMatchObject([
      {
        model: NAMES[provider],
        step: "advise:red-team",
        system: "You advise.",
        prompt: expect.stringMatching(/^The brief\. Your part\./),
        schema: { required: ["reason", "chance", "ranking"], properties: { ranking: { items: { enum: ["A", "B"] } } } },
        headers: { "x-council-run": "run-1" },
      },
    ]);
    const body = JSON.stringify(requests[0].body);
    expect(body).toMatch(/:4000\b/);
    expect(body).not.toMatch(/temperature|search|"tools"|"plugins"/i);
  });

  test("takes its key from the given environment alone", async () => {
    onTestFinished(() => void vi.unstubAllEnvs());
    const decoy = await serve(() => "{}");
    for (const [name, value] of Object.entries(decoy.env)) vi.stubEnv(name, value.replace(WIRE_KEY, "decoy-key"));
    const { model, requests } = await connect(provider, () => "{}");
    await model.call(question());
    expect(decoy.requests).toEqual([]);
    expect(JSON.stringify(requests[0].headers).includes(WIRE_KEY)).toBe(provider !== "ollama");
  });

  test("reports missing usage as unknown, and an answer cut at the limit", async () => {
    const { model } = await connect(provider, () => ({ text: "", reasoning: "Hm.", finish: "length", usage: null }));
    expect(await model.call(question())).toEqual({ ok: true, text: "", finish: "length", usage: null });
  });

  test("carries any step key in a header", async () => {
    const step = "advise:法務 100%\r\nX: y/2";
    const { model, requests } = await connect(provider, () => "{}");
    await model.call(question({ step }));
    expect(decodeURIComponent(requests[0].step)).toBe(step);
  });

  test("opens without a call, and checks with one short call", async () => {
    const { model, requests } = await connect(provider, () => "OK");
    expect(requests).toEqual([]);
    expect(await model.check?.(question())).toMatchObject({ ok: true });
    expect(requests).toMatchObject([{ schema: undefined, prompt: "Reply with the word OK." }]);
    expect(JSON.stringify(requests[0].body)).toMatch(/:16\b/);
  });
});

const WITH_FILTERS = REMOTE_PROVIDERS.filter((provider) => provider !== "ollama");

test.each(WITH_FILTERS)("%s reports a refusal", async (provider) => {
  const { model } = await connect(provider, () => ({ text: "I cannot help.", finish: "refusal" }));
  expect(await model.call(question())).toMatchObject({ ok: true, finish: "refusal" });
});

test.each(["openai", "openrouter", "compatible"] as const)("%s gets a schema fit for strict mode", async (provider) => {
  const { model, requests } = await connect(provider, () => "{}");
  await model.call(
    question({ schema: { type: "object", properties: { uniqueItems: { type: "array", uniqueItems: true } } } }),
  );
  expect(requests[0].schema).toEqual({
    type: "object",
    properties: { uniqueItems: { type: "array" } },
    additionalProperties: false,
  });
});

test("OpenAI is told not to keep the exchange", async () => {
  const { model, requests } = await connect("openai", () => "{}");
  await model.call(question());
  expect(requests[0].body.store).toBe(false);
});

test.each([
  ["anthropic", { tools: [{ type: "web_search_20250305", max_uses: 5 }] }, false],
  ["openai", { tools: [{ type: "web_search" }], max_tool_calls: 5 }, true],
  ["google", { tools: [{ googleSearch: {} }] }, false],
  ["openrouter", { plugins: [{ id: "web" }] }, false],
] as const)("%s searches when asked, and returns its sources", async (provider, body, keepsSchema) => {
  const source = { url: "https://example.org/rents", title: "Rents" };
  const { model, requests } = await connect(provider, () => ({ text: "{}", sources: [source, source] }));
  expect(model.searchesWeb).toBe(true);
  expect(await model.call(question({ webSearch: true }))).toMatchObject({
    text: "{}",
    sources: [source],
    usage: { searches: 1 },
  });
  expect(requests[0].body).toMatchObject(body);
  expect(requests[0].schema !== undefined).toBe(keepsSchema);
  expect(requests[0].prompt.includes('"ranking"')).toBe(!keepsSchema);
});

test("reads a server that answers in one piece", async () => {
  const body = { choices: [{ message: { role: "assistant", content: "{}" }, finish_reason: "stop" }], usage: null };
  const { model } = await connect("compatible", () => ({ status: 200, body }));
  expect(await model.call(question())).toEqual({ ok: true, text: "{}", finish: "stop", usage: null });
});

describe("a library user's own model", () => {
  test("is named, priced and called", async () => {
    const server = await serve(({ step }) => (step === "bad" ? { status: 401, body: {} } : "{}"));
    const own = createAnthropic({ apiKey: WIRE_KEY, baseURL: `${server.url}/v1` })("claude-haiku-4-5");
    const model = await wrapSdkModel(own, context({}));
    expect(sdkModelId(own)).toBe("anthropic:claude-haiku-4-5");
    expect(model).toMatchObject({ id: sdkModelId(own), price: { input: 1, output: 5 }, searchesWeb: false });
    expect(await model.call(question())).toMatchObject({ ok: true, text: "{}" });
    expect(await model.call(question({ step: "bad" }))).toMatchObject({ ok: false, kind: "key" });
  });

  const older = (doStream: unknown) =>
    ({ specificationVersion: "v2", provider: "house.chat", modelId: "gpt-4o", doStream }) as SdkModel;

  test("may follow the SDK's previous specification", async () => {
    const parts = [
      { type: "text-delta", id: "1", delta: "{}" },
      { type: "finish", finishReason: "stop", usage: { inputTokens: 9, outputTokens: 2 } },
    ];
    const model = await wrapSdkModel(
      older(async () => ({ stream: ReadableStream.from(parts) })),
      context({}),
    );
    expect(model.price).toBeNull();
    expect(await model.call(question())).toMatchObject({ text: "{}", finish: "stop", usage: { input: 9, output: 2 } });
  });

  test("is given up even if it ignores the signal", async () => {
    const model = await wrapSdkModel(
      older(() => new Promise(() => {})),
      context({ COUNCIL_IDLE_SECONDS: "0.05" }),
    );
    expect(await model.call(question())).toMatchObject({ ok: false, kind: "outage", usage: null });
  });
});
