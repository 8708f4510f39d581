import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { expect, test } from "vitest";
import { convene, resume } from "../../src/index.js";
import { DECISION } from "../support/council.js";
import { provider } from "../support/provider.js";
import { WIRE_KEY } from "../support/wire-server.js";

const QUICK = { mode: "quick", model: "anthropic:claude-sonnet-4-5" };
const error = (status, type, message, headers = {}) => ({
  status,
  headers,
  body: { type: "error", error: { type, message } },
});

test.each([
  "anthropic:claude-sonnet-4-5",
  "openai:gpt-5",
  "google:gemini-2.5-pro",
  "openrouter:a/b",
  "ollama:big",
  "compatible:served",
])("%s holds a Deep council, and every call can be traced", async (model) => {
  const { server, place } = await provider();
  const { id, record } = await convene(DECISION, { ...place, model, mode: "deep" });
  expect([record.dropped, record.usage.calls, record.models]).toEqual([[], 18, [model]]);
  expect(server.requests.filter(({ schema }) => !schema?.properties)).toEqual([]);
  expect(new Set(server.requests.map(({ headers }) => headers["x-council-run"]))).toEqual(new Set([id]));
  expect(server.requests.map(({ step }) => step).toSorted()).toEqual(record.usage.steps.map(({ step }) => step));
});

test("any AI SDK model can take the seats", async () => {
  const { server, place } = await provider();
  const sdk = createOpenAICompatible({
    name: "mine",
    baseURL: server.env.COUNCIL_BASE_URL,
    supportsStructuredOutputs: true,
  });
  const { record } = await convene(DECISION, { ...place, env: {}, mode: "quick", model: sdk("big") });
  expect(record.models).toEqual(["mine:big"]);
});

test("with no model named, the keys spread the seats over families, which is said before anything is sent", async () => {
  const { server, place } = await provider();
  const heard = [];
  const onEvent = (event) => heard.push([event.type, event.message, server.requests.length]);
  const { record } = await convene(DECISION, { ...place, mode: "quick", onEvent });
  expect(record.seats.map(({ model }) => model.split(":")[0])).toEqual(["anthropic", "openai", "google"]);
  expect(heard[0]).toEqual(["notice", expect.stringMatching(/ANTHROPIC_API_KEY.*anthropic:/), 0]);
});

test.each([
  ["key", error(401, "authentication_error", `invalid x-api-key ${WIRE_KEY}`)],
  ["credit", error(400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API.")],
  ["model", error(404, "not_found_error", "model: claude-sonet")],
])("a fault in one seat's %s is found before any seat is paid for, and not retried", async (cause, fault) => {
  const { place, steps } = await provider(({ format }) => (format === "anthropic" ? fault : undefined));
  const { stop } = await convene(DECISION, {
    ...place,
    mode: "quick",
    model: ["openai:gpt-5", "anthropic:claude-sonet"],
  });
  expect(stop).toMatchObject({ cause, message: expect.stringContaining("anthropic:claude-sonet") });
  expect(steps().filter((step) => step !== "frame")).toEqual(["check"]);
  expect(stop.message + readFileSync(join(place.home, "council.db"), "latin1")).not.toContain(WIRE_KEY);
});

test("a Retry-After holds back every seat on that provider, and the wait is shown", async () => {
  const arrivals = {};
  const { place } = await provider(async ({ step }) => {
    arrivals[step] = Date.now();
    if (step === "advise/red-team") return error(429, "rate_limit_error", "Slow down", { "retry-after": "1" });
    if (step !== "advise/executor") return undefined;
    await told;
    return "not JSON, so this seat calls again";
  });
  const waits = [];
  let tell = () => {};
  const told = new Promise((resolve) => {
    tell = resolve;
  });
  const onEvent = (event) => event.type === "waiting" && waits.push(event.milliseconds) && tell();
  const { record } = await convene(DECISION, { ...place, ...QUICK, onEvent });
  expect([record.dropped, waits]).toEqual([[], [1000]]);
  for (const step of ["advise/red-team/2", "advise/executor/2"]) {
    expect(arrivals[step] - arrivals["advise/red-team"]).toBeGreaterThanOrEqual(1000);
  }
});

test("a wait of 90 seconds is taken as told, and can be interrupted", async () => {
  const { place, steps } = await provider(({ step }) =>
    step === "frame" ? error(529, "overloaded_error", "Busy", { "retry-after": "90" }) : undefined,
  );
  const abort = new AbortController();
  const onEvent = (event) => event.type === "waiting" && abort.abort(event.milliseconds);
  const { id, stop } = await convene(DECISION, { ...place, ...QUICK, signal: abort.signal, onEvent });
  expect([abort.signal.reason, stop.cause, steps()]).toEqual([90_000, "cancelled", ["frame"]]);
  expect((await resume(id, place)).status).toBe("done");
});

test.each([
  ["a reset connection", { text: "{}{}", breaks: "reset" }],
  ["a silent stream", { text: "{}{}", breaks: "silence" }],
  ["an error under status 200", { status: 200, body: { error: { message: "Upstream failed" } } }],
])("%s is retried, and counts as unknown spend", async (_, fault) => {
  const { place } = await provider(({ step }) => (step === "advise/executor" ? fault : undefined));
  const env = { ...place.env, COUNCIL_IDLE_SECONDS: "3" };
  const { record } = await convene(DECISION, { ...place, env, mode: "quick", model: "openrouter:a/b" });
  expect(record).toMatchObject({ dropped: [], usage: { calls: 6, unknownCalls: 1 } });
});

test("an answer cut off at the token limit is asked for again with more room", async () => {
  const { server, place } = await provider(({ step }) =>
    step === "frame" ? { text: '{"triage": "dec', finish: "length" } : undefined,
  );
  expect((await convene(DECISION, { ...place, ...QUICK })).status).toBe("done");
  const [first, second] = server.requests;
  expect([second.step, second.body.max_tokens]).toEqual(["frame/2", first.body.max_tokens * 2]);
});
