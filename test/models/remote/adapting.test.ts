import { describe, expect, test } from "vitest";
import { REMOTE_PROVIDERS } from "../../../src/models/remote/index.js";
import { connect, question, SCHEMA } from "./helpers.js";

const refuse = (message: string, status = 400) => ({ status, body: { error: { message } } });

const SCHEMA_ERRORS = {
  anthropic: refuse("The compiled grammar is too large. Simplify your tool schemas."),
  openai: refuse("Invalid parameter: 'text.format' of type 'json_schema' is not supported with this model."),
  google: refuse("The specified schema produces a constraint that has too many states for serving."),
  openrouter: refuse("No endpoints found that can handle the requested parameters.", 404),
  ollama: refuse("invalid JSON schema in format", 500),
  compatible: refuse("This response_format type is unavailable now"),
};

test.each(REMOTE_PROVIDERS)("%s moves a rejected schema into the prompt, once for the run", async (provider) => {
  const { model, requests } = await connect(provider, ({ schema }) => (schema ? SCHEMA_ERRORS[provider] : "{}"));
  expect(await Promise.all([model.call(question()), model.call(question())])).toMatchObject([
    { ok: true },
    { ok: true },
  ]);
  const before = requests.length;
  await model.call(question());
  expect(requests.slice(before)).toMatchObject([{ schema: undefined, prompt: expect.stringContaining('"ranking"') }]);
});

test("drops or renames each field that a server rejects", async () => {
  const { model, requests } = await connect("compatible", ({ body }) => {
    if (body.stream_options) {
      return {
        status: 422,
        body: { detail: [{ loc: ["body", "stream_options"], msg: "Not permitted", input: body }] },
      };
    }
    if (body.max_tokens) return refuse("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
    return "{}";
  });
  expect(await model.call(question())).toMatchObject({ ok: true });
  await model.call(question());
  expect(requests).toHaveLength(4);
  expect(requests[3].body).toMatchObject({ max_completion_tokens: 4000, response_format: { type: "json_schema" } });
});

test("learns a model's output limit", async () => {
  const tooMany = refuse("max_tokens: 20000 > 8192, which is the maximum allowed for claude-x-20241022");
  const { model, requests } = await connect("anthropic", ({ body }) => (body.max_tokens > 8192 ? tooMany : "{}"));
  expect(await model.call(question({ maxOutputTokens: 20_000 }))).toMatchObject({ ok: true });
  expect(requests.map(({ body }) => body.max_tokens)).toEqual([20_000, 8192]);
  expect(model.maxOutputTokens).toBe(8192);
});

test("gives up when adapting does not help", async () => {
  const { model, requests } = await connect("compatible", () => refuse("max_tokens is not allowed"));
  expect(await model.call(question())).toMatchObject({ ok: false, kind: "rejected" });
  expect(requests).toHaveLength(3);
});

test("falls back to chat completions behind an OpenAI gateway that has nothing else", async () => {
  const { model, requests } = await connect("openai", ({ format }) =>
    format === "chat" ? "{}" : refuse("Not Found", 404),
  );
  expect(await model.call(question())).toMatchObject({ ok: true });
  await model.call(question());
  expect(requests.map(({ format }) => format)).toEqual(["responses", "chat", "chat"]);
});

describe.each(["ollama", "compatible"] as const)("%s and a silent cut", (provider) => {
  // About 8,000 tokens.
  const shared = "The lease runs until the spring, and rents have risen. ".repeat(650);
  const counting = (counts: number[], prompt = shared) =>
    connect(provider, () => ({ text: "{}", usage: { input: counts.shift() ?? 0, output: 5 } })).then(
      ({ model }) =>
        () =>
          model.call(question({ shared: prompt })),
    );

  test.each([2048, 4095, 3000])("a count of %i is a cut, and is paid for", async (input) => {
    const ask = await counting([input]);
    expect(await ask()).toMatchObject({ ok: false, kind: "window", usage: { input } });
  });

  test("a frugal tokenizer, a cached prefix and a window just filled are not", async () => {
    const ask = await counting([6000, 1500, 12, 8190]);
    for (let calls = 0; calls < 4; calls++) expect(await ask()).toMatchObject({ ok: true });
  });

  test("nor is a table full of padding", async () => {
    const ask = await counting([2500], `| rent${" ".repeat(60)}|${"-".repeat(60)}|\n`.repeat(400));
    expect(await ask()).toMatchObject({ ok: true });
  });
});

describe("Ollama's window", () => {
  test.each([
    [131_072, undefined, 16_384],
    [8192, undefined, 8192],
    [131_072, 65_536, 65_536],
    [8192, 65_536, 8192],
  ])("trained on %i with the setting %s is %i", async (trained, setting, expected) => {
    const options = { facts: { contextTokens: trained }, settings: { contextTokens: setting } };
    const { model, requests } = await connect("ollama", () => "{}", options);
    await model.call(question());
    expect(model.contextTokens).toBe(expected);
    expect(requests[0].body).toMatchObject({ options: { num_ctx: expected }, truncate: false, format: SCHEMA });
  });
});

test("only a tiny model's strings and lists are bounded", async () => {
  const list = (minItems: number) => ({ type: "array", minItems, items: { type: "string" } });
  const pick = { type: "string", enum: ["A"] };
  const schema = { type: "object", properties: { few: list(0), many: list(5), pick } };
  const { model, requests } = await connect("ollama", () => "{}", { facts: { parameters: 135e6 } });
  await model.call(question({ schema }));
  expect(requests[0].schema?.properties).toEqual({
    few: { ...list(0), maxItems: 2, items: { type: "string", minLength: 1, maxLength: expect.any(Number) } },
    many: { ...list(5), maxItems: 5, items: { type: "string", minLength: 1, maxLength: expect.any(Number) } },
    pick,
  });
  expect(schema.properties.few).toEqual(list(0));
});

test("a tiny model can give only a number in range and a ranking without repeats", async () => {
  const share = { type: "number", minimum: 0, maximum: 1 };
  const schema = { type: "object", properties: { share, ranking: SCHEMA.properties.ranking } };
  const { model, requests } = await connect("ollama", () => "{}", { facts: { parameters: 135e6 } });
  await model.call(question({ schema }));
  expect(requests[0].schema?.properties).toEqual({
    share: { enum: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1] },
    ranking: {
      enum: [
        ["A", "B"],
        ["B", "A"],
      ],
    },
  });
});
