import { expect, test } from "vitest";
import { InputError } from "../../../src/core/errors.js";
import { modelsFromKeys, openRemoteModel, type RemoteProvider } from "../../../src/models/remote/index.js";
import { endpointOf } from "../../../src/models/remote/providers.js";
import { connect, context, question } from "./helpers.js";

test.each([
  ["anthropic", {}, "ANTHROPIC_API_KEY"],
  ["openai", { OPENAI_API_KEY: "  " }, "OPENAI_API_KEY"],
  ["google", {}, "GEMINI_API_KEY"],
  ["openrouter", {}, "OPENROUTER_API_KEY"],
  ["compatible", {}, "COUNCIL_BASE_URL"],
  ["compatible", { COUNCIL_BASE_URL: "localhost:8080" }, "http://"],
  ["compatible", { COUNCIL_BASE_URL: "http://me:secret@localhost" }, "password"],
  ["openai", { OPENAI_API_KEY: "secret\nsecret" }, "Copy it again"],
  ["openai", { OPENAI_API_KEY: "secret", COUNCIL_IDLE_SECONDS: "soon" }, "COUNCIL_IDLE_SECONDS"],
] as const)("%s with %j names the remedy", async (provider, env, remedy) => {
  const error = await openRemoteModel(provider, "any", context(env)).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(remedy);
  expect(error.message).not.toContain("secret");
});

// Read, not called: these addresses are not the test's own.
test.each([
  ["", "http://127.0.0.1:11434"],
  ["0.0.0.0", "http://127.0.0.1:11434"],
  [":8000", "http://127.0.0.1:8000"],
  ["box", "http://box:11434"],
  ['"box:8000/"', "http://box:8000"],
  ["::", "http://[::1]:11434"],
  ["[::1]:8000", "http://[::1]:8000"],
  ["http://0.0.0.0:8000/v1", "http://127.0.0.1:8000"],
  ["https://box.example/ollama/", "https://box.example/ollama"],
])("OLLAMA_HOST=%s is %s", (OLLAMA_HOST, url) => {
  expect(endpointOf("ollama", "any", { OLLAMA_HOST }).url).toBe(url);
});

test.each([
  ["anthropic", "ANTHROPIC_BASE_URL", "/"],
  ["google", "GOOGLE_GENERATIVE_AI_BASE_URL", ""],
  ["compatible", "COUNCIL_BASE_URL", "/v1/chat/completions"],
] as const)("%s takes its address as people write it", async (provider, variable, path) => {
  const { server, model: usual } = await connect(provider, () => "{}");
  const env = { ...server.env, [variable]: ` ${server.url}${path} `, COUNCIL_API_KEY: undefined };
  const model = await openRemoteModel(provider, usual.id.slice(provider.length + 1), context(env));
  expect(await model.call(question())).toMatchObject({ ok: true });
  expect(server.requests[0].headers.authorization).toBeUndefined();
});

test("keys give one model of each family", () => {
  const ids = (env: Record<string, string>) => modelsFromKeys(env).map(({ id }) => id.replace(/[^:/]+$/, ""));
  expect(ids({ OPENAI_API_KEY: "", COUNCIL_API_KEY: "k" })).toEqual([]);
  expect(modelsFromKeys({ GEMINI_API_KEY: "k" })).toMatchObject([{ variable: "GEMINI_API_KEY" }]);
  expect(ids({ OPENROUTER_API_KEY: "k" })).toEqual([
    "openrouter:anthropic/",
    "openrouter:openai/",
    "openrouter:google/",
  ]);
  expect(ids({ OPENROUTER_API_KEY: "k", OPENAI_API_KEY: "k" })).toEqual([
    "openai:",
    "openrouter:anthropic/",
    "openrouter:google/",
  ]);
});

test("every default model has a known price and window", async () => {
  const direct = { ANTHROPIC_API_KEY: "k", OPENAI_API_KEY: "k", GEMINI_API_KEY: "k" };
  const defaults = [...modelsFromKeys(direct), ...modelsFromKeys({ OPENROUTER_API_KEY: "k" })];
  expect(defaults).toHaveLength(6);
  for (const { id } of defaults) {
    const [provider, name] = id.split(":");
    const { model } = await connect(provider as RemoteProvider, () => "{}", { name });
    expect(model.price?.output, id).toBeGreaterThan(0);
    expect(model.contextTokens, id).toBeGreaterThan(200_000);
  }
});

test("price and window come from the settings, the server or a default, and an unknown price is not zero", async () => {
  const open = async (provider: RemoteProvider, options = {}) => (await connect(provider, () => "{}", options)).model;
  const settings = { contextTokens: 9000, price: { input: 1, output: 2 } };
  expect(await open("anthropic", { settings })).toMatchObject({ ...settings, maxOutputTokens: 4500 });
  expect(await open("openai", { name: "unheard-of" })).toMatchObject({ price: null, contextTokens: 128_000 });
  expect(await open("compatible", { name: "gpt-4o", facts: { contextTokens: 6000 } })).toMatchObject({
    price: null,
    contextTokens: 6000,
  });
  expect((await open("ollama")).price).toEqual({ input: 0, output: 0 });
});
