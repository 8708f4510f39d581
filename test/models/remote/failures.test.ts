import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { NO_TOKENS } from "../../../src/core/model.js";
import { openRemoteModel, REMOTE_PROVIDERS } from "../../../src/models/remote/index.js";
import { startWireServer, WIRE_KEY } from "../../support/wire-server.js";
import { connect, context, NAMES, question, serve } from "./helpers.js";

const anthropic = (type: string, message: string) => ({ type: "error", error: { type, message } });
const openai = (code: string | number | null, message: string) => ({ error: { message, code } });
const google = (status: string, message: string, details: unknown[] = []) => ({ error: { message, status, details } });
const quota = (quotaId: string) =>
  google("RESOURCE_EXHAUSTED", "You exceeded your current quota, please check your plan and billing details.", [
    { violations: [{ quotaId }] },
    { retryDelay: "33s" },
  ]);

const REMEDIES = {
  key: /Set \w+_API_KEY/,
  credit: /Add credit/,
  model: /mistyped or retired|ollama pull qwen3:8b|smaller model/,
  window: /contextTokens/,
  "rate-limit": /Wait/,
  outage: /Try again/,
  rejected: /another model/,
};

test.each([
  ["anthropic", "key", 401, anthropic("authentication_error", "invalid x-api-key")],
  ["anthropic", "credit", 400, anthropic("invalid_request_error", "Your credit balance is too low to access the API.")],
  ["anthropic", "model", 404, anthropic("not_found_error", "model: claude-sonet")],
  [
    "anthropic",
    "window",
    400,
    anthropic("invalid_request_error", "prompt is too long: 210000 tokens > 200000 maximum"),
  ],
  ["anthropic", "rate-limit", 529, anthropic("overloaded_error", "Overloaded")],
  [
    "anthropic",
    "credit",
    429,
    { error: { type: "rate_limit_error", details: { error_code: "enforced_spend_limit_reached" } } },
  ],
  ["openai", "credit", 429, openai("credit_balance_exhausted", "No credits are left.")],
  ["openai", "credit", 429, openai("project_spend_limit_exceeded", "The project is over its limit.")],
  ["openai", "credit", 429, openai("organization_usage_limit_exceeded", "The organization is over its limit.")],
  ["openai", "key", 401, openai("invalid_api_key", "Incorrect API key provided: sk-proj-****abcd.")],
  ["openai", "credit", 429, openai("insufficient_quota", "You exceeded your current quota.")],
  ["openai", "model", 404, openai("model_not_found", "The model `gpt-9` does not exist or you do not have access.")],
  ["openai", "model", 400, openai("model_not_found", "The requested model 'gpt-9' does not exist.")],
  ["openai", "window", 400, openai("context_length_exceeded", "Your input exceeds the context window of this model.")],
  [
    "openai",
    "window",
    429,
    openai("rate_limit_exceeded", "Request too large for gpt-4o: Limit 30000, Requested 41000"),
  ],
  ["openai", "outage", 500, openai(null, "The server had an error while processing your request.")],
  ["google", "key", 400, google("INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.")],
  ["google", "credit", 429, google("RESOURCE_EXHAUSTED", "Your prepayment credits are depleted.")],
  ["google", "credit", 429, quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier")],
  ["google", "rate-limit", 429, quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier")],
  ["google", "model", 404, google("NOT_FOUND", "models/gemini-9 is not found for API version v1beta")],
  ["google", "window", 400, google("INVALID_ARGUMENT", "The input token count (1200000) exceeds the maximum")],
  ["openrouter", "key", 401, openai(401, "User not found.")],
  ["openrouter", "credit", 402, openai(402, "This request requires more credits, or fewer max_tokens.")],
  ["openrouter", "model", 400, openai(400, "acme/x is not a valid model ID")],
  ["openrouter", "model", 404, openai(404, "No endpoints found for acme/x.")],
  ["openrouter", "window", 400, openai(400, "This endpoint's maximum context length is 8192 tokens.")],
  ["ollama", "model", 404, { error: "model 'qwen3:8b' not found" }],
  ["ollama", "model", 500, { error: "model requires more system memory (9 GiB) than is available (4 GiB)" }],
  ["ollama", "window", 400, { error: "the input length exceeds the context length" }],
  ["compatible", "key", 401, { error: "Unauthorized" }],
  ["compatible", "credit", 402, openai("invalid_request_error", "Insufficient Balance")],
  ["compatible", "model", 404, { object: "error", message: "The model `served` does not exist.", code: 404 }],
  ["compatible", "window", 400, openai(400, "the request exceeds the available context size, try increasing it")],
  ["compatible", "rejected", 400, openai(400, "Conversation roles must alternate")],
] as const)("%s reports %s on status %i, with a remedy and no retry", async (provider, kind, status, body) => {
  const { model, requests } = await connect(provider, () => ({ status, body }));
  const failure = await model.call(question());
  expect(failure).toMatchObject({ ok: false, kind, usage: NO_TOKENS, message: expect.stringMatching(REMEDIES[kind]) });
  expect(failure).toMatchObject({ message: expect.stringContaining(`${provider}:${NAMES[provider]}: `) });
  expect(requests).toHaveLength(1);
});

describe.each(REMOTE_PROVIDERS)("%s", (provider) => {
  test("passes on Retry-After, in seconds or as a date", async () => {
    const { model } = await connect(provider, ({ step }) => ({
      status: 429,
      body: {},
      headers: { "retry-after": step === "seconds" ? "90" : new Date(Date.now() + 3_600_000).toUTCString() },
    }));
    expect(await model.call(question({ step: "seconds" }))).toMatchObject({ kind: "rate-limit", retryAfterMs: 90_000 });
    expect(await model.call(question())).toMatchObject({ retryAfterMs: expect.closeTo(3_600_000, -5) });
  });

  test.each(["reset", "end", "silence"] as const)("counts a stream's %s as unknown spend", async (breaks) => {
    const env = breaks === "silence" ? { COUNCIL_IDLE_SECONDS: "0.2" } : {};
    const { model } = await connect(provider, () => ({ text: '{"reason":"half"}', breaks }), { env });
    const failure = await model.call(question());
    expect(failure).toMatchObject({ ok: false, kind: "outage", usage: null });
    expect(JSON.stringify(failure).includes("silent for 0.2 s")).toBe(breaks === "silence");
  });

  test("fails on status 200 with an error body", async () => {
    const { model } = await connect(provider, () => ({ status: 200, body: openai(502, "Upstream fell over") }));
    expect(await model.call(question())).toMatchObject({
      ok: false,
      kind: "outage",
      message: expect.stringContaining("(Upstream fell over)"),
    });
  });

  test("reads an error event in mid-stream", async () => {
    const error = anthropic("overloaded_error", "Overloaded");
    const { model } = await connect(provider, () => ({ text: "{}", breaks: { error } }));
    expect(await model.call(question())).toMatchObject({ ok: false, kind: "rate-limit", usage: null });
  });

  test("returns when the call is cancelled", async () => {
    const stop = new AbortController();
    const { model, requests } = await connect(provider, () => new Promise(() => stop.abort()));
    expect(await model.call(question({ signal: stop.signal }))).toMatchObject({ ok: false, usage: null });
    expect(await model.call(question({ signal: stop.signal }))).toMatchObject({ ok: false });
    expect(requests).toHaveLength(1);
  });

  test("keeps keys and terminal escapes out of its message", async () => {
    const said = `Bad \u001b[31m${WIRE_KEY} or sk-proj-ab****cd ${"x".repeat(270)}${WIRE_KEY}`;
    const { model } = await connect(provider, () => ({ status: 401, body: openai(401, said) }));
    const failure = JSON.stringify(await model.call(question()));
    expect(failure).toContain("Bad [key] or [key]");
    expect(failure).not.toMatch(/wire-|u001b/);
  });

  test("does not follow a redirect with the key", async () => {
    const elsewhere = await serve(() => "{}");
    const headers = { location: `${elsewhere.url}/v1/messages` };
    const { model } = await connect(provider, () => ({ status: 307, body: {}, headers }));
    expect(await model.call(question())).toMatchObject({ kind: "model", message: expect.stringMatching(/_URL|_HOST/) });
    expect(elsewhere.requests).toEqual([]);
  });
});

test.each([
  ["/gw/s3cr3t-t0ken/v1", "No POST /gw/s3cr3t-t0ken/v1/chat", "No POST [key]/chat"],
  ["/gw/hush/v1", "No POST /gw/hush/v1/chat", "No POST [key]/chat"],
  ["/gateway/s3cr3t%2Bt0ken/v1", "The gateway has no s3cr3t+t0ken", "The gateway has no [key]"],
  ["/deployments/gpt-4o", "gpt-4o has no deployments", "gpt-4o has no deployments"],
  ["/api/v1", "No POST /api/v1/chat", "No POST /api/v1/chat"],
])("quotes a server at %s without any secret in that path", async (path, said, quoted) => {
  const gateway = createServer((_, response) => response.writeHead(400).end(JSON.stringify(openai(400, said))));
  await once(gateway.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => gateway.close().closeAllConnections());
  const COUNCIL_BASE_URL = `http://127.0.0.1:${(gateway.address() as AddressInfo).port}${path}`;
  const model = await openRemoteModel("compatible", "gpt-4o", context({ COUNCIL_BASE_URL }));
  expect(await model.call(question())).toMatchObject({ message: expect.stringContaining(`(${quoted})`) });
});

test("takes Google's delay from the body", async () => {
  const { model } = await connect("google", () => ({ status: 429, body: quota("RequestsPerMinute") }));
  expect(await model.call(question())).toMatchObject({ retryAfterMs: 33_000 });
});

test("a filter that stops the prompt is a refusal", async () => {
  const { model } = await connect("compatible", () => ({ status: 400, body: openai("content_filter", "Filtered.") }));
  expect(await model.call(question())).toEqual({ ok: true, text: "", finish: "refusal", usage: NO_TOKENS });
});

test("says how to start an Ollama that is down", async () => {
  const server = await startWireServer(() => "{}");
  await server.close();
  const model = await openRemoteModel("ollama", "qwen3:8b", context(server.env));
  expect(await model.check?.(question())).toMatchObject({
    kind: "outage",
    usage: NO_TOKENS,
    message: expect.stringContaining("ollama serve"),
  });
});

test("OpenRouter's 402 for too much in flight is a wait, not an empty account", async () => {
  const body = {
    error: { code: 402, message: "Try later.", metadata: { limit_source: "openrouter_in_flight_budget" } },
  };
  const { model } = await connect("openrouter", () => ({ status: 402, body, headers: { "retry-after": "7" } }));
  expect(await model.call(question())).toMatchObject({ kind: "rate-limit", retryAfterMs: 7_000 });
});
