import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { convene, resume } from "../../../src/index.js";
import { defaultModels, openModel } from "../../../src/models/index.js";
import { DECISION, scratch } from "../../support/council.js";
import { fakeClaude } from "../../support/fake-claude.js";

const SCHEMA = { type: "object", properties: { pick: { enum: ["A"] } } };

async function opened(behaviour = {}, { id = "claude-code:sonnet", env = {} } = {}) {
  const claude = fakeClaude(scratch().cwd, behaviour);
  const model = await openModel(id, { env: { ...claude.env, ...env }, settings: {} });
  const call = (more = {}) =>
    model.call({
      system: "Be brief.",
      shared: "Shared. ",
      own: "Own.",
      schema: SCHEMA,
      signal: new AbortController().signal,
      ...more,
    });
  return { call, calls: claude.calls };
}

describe("a call", () => {
  it("is isolated, keeps its text off the command line and reports the client's usage", async () => {
    const { call, calls } = await opened();
    const own = `@secrets.txt $(id) ${"長".repeat(100_000)}`;
    expect(await call({ own })).toEqual({
      ...{ ok: true, text: '{"pick":"A"}', finish: "stop" },
      usage: { input: 123, output: 50, cacheRead: 20, cacheWrite: 3, estimated: false },
    });
    const [{ args, env, files, cwd, system, prompt }] = calls();
    expect({ system, prompt, files }).toEqual({ system: "Be brief.", prompt: `Shared. ${own}`, files: [] });
    expect(args.join("|")).toContain("--safe-mode|--tools||--strict-mcp-config|--disable-slash-commands");
    expect(args.join()).not.toMatch(/brief|Shared/);
    expect(env.CLAUDE_CODE_DISABLE_ATTACHMENTS).toBe("1");
    expect(env.CLAUDE_CODE_PROMPT_CACHE_TTL).toBe("5m");
    expect(existsSync(cwd)).toBe(false);
  });

  it.each([
    ["key", null, "Not logged in · Please run /login", /claude auth login/],
    ["credit", 400, "Credit balance is too low", /Add credit/],
    ["model", 404, "There's an issue with the selected model (x).", /claude-code:sonnet\.$/],
    ["window", 400, "Prompt is too long", /contextTokens/],
    ["rate-limit", 429, "API Error: Request rejected (429)", /shortly/],
    ["outage", 529, "API Error: 529 Overloaded.", /Overloaded/],
    ["rejected", 400, "API Error: 400 bad schema for sk-0123456789", /bad schema for \[key\]/],
  ])("fails as %s though the client says success", async (kind, api_error_status, result, message) => {
    const env = { ANTHROPIC_API_KEY: "sk-0123456789" };
    const { call } = await opened({ result: { is_error: true, api_error_status, result } }, { env });
    expect(await call()).toMatchObject({ ok: false, kind, message: expect.stringMatching(message) });
  });

  it.each([
    [
      { structured_output: null, result: "Plain words." },
      { text: "Plain words.", finish: "stop" },
    ],
    [{ is_error: true, stop_reason: "refusal" }, { finish: "refusal" }],
    [{ is_error: true, api_error: "max_output_tokens" }, { finish: "length" }],
    [{ usage: null }, { usage: null }],
  ])("reads the result %j", async (result, reply) => {
    expect(await (await opened({ result })).call()).toMatchObject({ ok: true, ...reply });
  });

  it("tells the user to update a client that lacks a flag", async () => {
    const { call } = await opened({ stderr: "error: unknown option '--safe-mode'" });
    expect(await call()).toMatchObject({ kind: "model", message: expect.stringContaining("claude update") });
  });

  it("runs five children at most, and kills them on abort without starting the rest", async () => {
    const { call, calls } = await opened({ hang: true });
    const stop = new AbortController();
    const results = Promise.all(Array.from({ length: 8 }, () => call({ signal: stop.signal })));
    await expect.poll(() => calls().length, { timeout: 30_000 }).toBe(5);
    stop.abort();
    expect((await results).map(({ ok }) => ok)).toEqual(Array(8).fill(false));
    expect(calls()).toHaveLength(5);
    for (const { pid } of calls()) expect(() => process.kill(pid, 0)).toThrow("ESRCH");
  });
});

describe("opening", () => {
  it("says when claude is missing or logged out, and refuses a name that is a flag", async () => {
    await expect(opened({}, { env: { PATH: scratch().cwd } })).rejects.toThrow("not on the PATH");
    await expect(opened({ loggedIn: false })).rejects.toThrow("not logged in");
    await expect(opened({}, { id: "claude-code:--help" })).rejects.toThrow("names no model");
  });

  it("cannot recurse from a child's environment", async () => {
    const { call, calls } = await opened();
    await call();
    const [{ env }] = calls();
    await expect(opened({}, { env })).rejects.toThrow("inside another council");
    expect((await defaultModels(env)).ids[0]).toMatch(/^local:/);
  });

  it("is the default after keys and before the embedded model", async () => {
    const first = async (behaviour, more = {}) =>
      (await defaultModels({ ...fakeClaude(scratch().cwd, behaviour).env, ...more })).ids[0];
    expect(await first({}, { OPENAI_API_KEY: "key" })).toMatch(/^openai:/);
    expect(await first({}, { COUNCIL_FALLBACK_MODEL: "host:agent" })).toBe("claude-code:sonnet");
    expect(await first({ loggedIn: false })).toMatch(/^local:/);
    expect(await first({ loggedIn: false }, { COUNCIL_FALLBACK_MODEL: "host:agent" })).toBe("host:agent");
  });
});

it("stops at once at a plan's limit, and resumes after it", async () => {
  const place = scratch();
  const result = { is_error: true, api_error_status: 429, result: "You've hit your limit · resets 4pm" };
  const { env, calls } = fakeClaude(place.cwd, { result });
  const run = await convene(DECISION, { ...place, env, mode: "quick" });
  expect(run.stop).toMatchObject({ cause: "rate-limit", message: expect.stringContaining("resets 4pm") });
  expect(calls()).toHaveLength(1);
  fakeClaude(place.cwd);
  expect((await resume(run.id, { ...place, env })).record).toMatchObject({
    status: "done",
    models: ["claude-code:sonnet"],
  });
});
