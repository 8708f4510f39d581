import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { convene, getRun } from "../../src/index.js";
import { createToken, revokeToken } from "../../src/library/access/tokens.js";
import { command, DECISION } from "../support/council.js";
import { eventsIn, expectProblem, gate, MODEL, provider, QUICK, send, served } from "./support.js";

const cookieOf = ({ headers }) => ({ cookie: headers["set-cookie"][0].split(";")[0] });

test("the printed link signs in once, and nothing is open to a stranger", async () => {
  const { url, link, logs } = await served();
  const code = new URL(link).searchParams.get("token");
  expectProblem(await send(`${url}/api/runs`), 401, "unauthorized");
  expectProblem(await send(`${url}/api/runs`, { headers: { authorization: `Bearer ${code}` } }), 401, "unauthorized");
  const page = await send(`${url}/journal`);
  expect(page.status).toBe(401);
  expect(page.headers["content-security-policy"]).toMatch(/^default-src 'none'(?!.*unsafe)/);

  const signedIn = await send(link);
  expect([signedIn.status, signedIn.headers.location]).toEqual([303, "/"]);
  expect(signedIn.headers["set-cookie"][0]).toMatch(/HttpOnly; SameSite=Lax/);
  expect((await send(`${url}/api/runs`, { headers: cookieOf(signedIn) })).status).toBe(200);
  expect((await send(link)).status).toBe(401);
  expect(logs.join("")).not.toContain(code);
});

test("a token is stored as a hash, and revoking it ends its sessions and streams", async () => {
  const { url, token, get, post, place, logs } = await served({ fault: gate().fault });
  expect(readFileSync(join(place.home, "council.db"), "latin1")).not.toContain(token);
  await expect(createToken("Ana", place)).rejects.toThrow(/already/);
  const form = { "content-type": "application/x-www-form-urlencoded" };
  const headers = cookieOf(await send(`${url}/sign-in`, { body: `token=${token}`, headers: form }));
  const { id } = (await post("/api/runs", QUICK)).json;
  const stream = send(`${url}/api/runs/${id}/events`, { headers });
  await vi.waitUntil(() => logs.some((line) => line.includes("events")), 10_000);
  await revokeToken("ana", place);
  const ended = await stream;
  expect([ended.status, eventsIn(ended.text).some(({ event }) => event === "end")]).toEqual([200, false]);
  expectProblem(await get("/api/runs"), 401, "unauthorized");
  expectProblem(await send(`${url}/api/runs`, { headers }), 401, "unauthorized");
});

test("another host's name and another site's request are refused", async () => {
  const { url, get, post } = await served({ origin: "https://council.example" });
  expectProblem(await get("/api/runs", { headers: { host: "other.example" } }), 403, "unknown-host");
  for (const headers of [{ origin: "http://127.0.0.1:1" }, { origin: "null" }, { "sec-fetch-site": "cross-site" }]) {
    expectProblem(await post("/api/estimate", QUICK, headers), 403, "foreign-origin");
  }
  for (const headers of [{ origin: url }, { host: "council.example", origin: "https://council.example" }]) {
    expect((await post("/api/estimate", QUICK, headers)).status).toBe(200);
  }
});

test("a request names no file, and no model, institution or research that is not offered", async () => {
  const { get, post, wire, place } = await served({ allowModel: ["openai:gpt-4o"] });
  const file = join(place.cwd, "own.yaml");
  for (const field of [{ context: [file] }, { lenses: [file] }, { out: place.cwd }, { env: {} }, { seatModels: {} }]) {
    expectProblem(await post("/api/runs", { ...QUICK, ...field }), 422, "invalid");
  }
  const models = ["openai:gpt-5", "host:me", `local:${file}.gguf`].map((id) => ({ models: [id] }));
  for (const field of [...models, { chairModel: "openai:gpt-5" }, { research: true }]) {
    expectProblem(await post("/api/runs", { ...QUICK, ...field }), 403, "not-allowed");
  }
  expectProblem(await post("/api/runs", { question: DECISION, institution: file }), 403, "not-allowed");
  expect(wire.steps()).toEqual([]);

  const [{ id: institution }] = (await get("/api/choices")).json.institutions;
  const meeting = await post("/api/estimate", { question: DECISION, institution, models: ["openai:gpt-4o"] });
  expect(meeting.json).toMatchObject({ protocol: "staged", recipients: [{ model: "openai:gpt-4o" }] });
});

test("a member's model must be allowed too, and a local model is offered without its folder", async () => {
  const wire = await provider();
  const { cwd } = wire.place;
  const member = (id, model) => ({ id, name: id, role: "Votes", persona: "Plain", model });
  const members = [member("one", "openai:gpt-5"), member("two", "openai:gpt-4o")];
  writeFileSync(join(cwd, "club.yaml"), JSON.stringify({ name: "Club", members }));
  const allowModel = ["openai:gpt-4o", `local:${join(cwd, "small.gguf")}`];
  const { get, post } = await served({ wire, allowModel, institution: [cwd] });
  expect((await get("/api/choices")).json.models).toEqual([MODEL, "openai:gpt-4o", "local:small.gguf"]);
  const { json } = await post("/api/estimate", { question: DECISION, institution: "club" });
  expect(json.recipients.map(({ model }) => model)).toEqual([MODEL, "openai:gpt-4o"]);
});

test("a run from elsewhere brings no model in through a resume, a revisit or a follow-up", async () => {
  const { post, events, wire, place } = await served();
  const elsewhere = (options) => convene(DECISION, { ...place, model: "openai:gpt-5", mode: "quick", ...options });
  const [done, stopped] = [await elsewhere(), await elsewhere({ budget: 0 })];
  const before = wire.steps().length;
  expectProblem(await post(`/api/runs/${stopped.id}/resume`), 403, "not-allowed");
  expectProblem(await post(`/api/runs/${done.id}/revisits`), 403, "not-allowed");
  expectProblem(await post(`/api/runs/${done.id}/follow-ups`, { question: "Why?" }), 403, "not-allowed");
  expect(wire.steps()).toHaveLength(before);
  await post(`/api/runs/${stopped.id}/resume`, { models: [MODEL], budget: 50 });
  expect((await events(stopped.id)).at(-1).status).toBe("done");
});

test("size, nesting, rate and failed sign-ins are limited", async () => {
  const { url, get, post, clientFor } = await served({ rateLimit: 3 });
  expectProblem(await post("/api/runs", "", { "content-length": String(26 * 2 ** 20) }), 413, "too-large");
  const chunked = { "transfer-encoding": "chunked" };
  expectProblem(await post("/api/runs/a/outcomes", { note: "x".repeat(2 ** 20) }, chunked), 413, "too-large");
  expectProblem(await post("/api/runs", "[".repeat(1000)), 413, "too-large");
  const limited = await get("/api/runs");
  expectProblem(limited, 429, "rate-limit");
  expect(Number(limited.headers["retry-after"])).toBeGreaterThan(0);

  const guess = () => send(`${url}/api/runs`, { headers: { authorization: "Bearer wrong" } });
  const guesses = await Promise.all(Array.from({ length: 21 }, guess));
  expect(guesses.filter(({ status }) => status === 429)).toHaveLength(1);
  const brackets = { question: `Is "${"[".repeat(100)}" a good name?` };
  expect((await (await clientFor("ben")).post("/api/estimate", brackets)).status).toBe(200);
});

test("a stranger gets no room for an upload", async () => {
  const { url, post } = await served();
  const headers = { "content-type": "multipart/form-data; boundary=x", "content-length": String(2 * 2 ** 20) };
  for (const path of ["/assets/x", "/openapi.json"]) {
    expect((await send(url + path, { body: "", headers })).status).toBe(413);
  }
  const documents = [{ name: "long.txt", text: "word ".repeat(300_000) }];
  expect((await post("/api/estimate", { ...QUICK, documents })).status).toBe(200);
});

test("open streams are limited, and a closed one frees its place", async () => {
  const { url, token, post } = await served({ fault: gate("frame").fault });
  const { id } = (await post("/api/runs", QUICK)).json;
  const watch = () => fetch(`${url}/api/runs/${id}/events`, { headers: { authorization: `Bearer ${token}` } });
  const streams = await Promise.all(Array.from({ length: 51 }, watch));
  expect(streams.filter(({ status }) => status === 429)).toHaveLength(1);
  await streams.find(({ ok }) => ok).body.cancel();
  await vi.waitUntil(async () => (await watch()).ok, 10_000);
});

test("parallel starts on two servers keep under the daily limit, and what a run did not spend is freed", async () => {
  const { open, fault } = gate();
  const limits = { budget: 5, dailyLimit: 12 };
  const one = await served({ fault, ...limits });
  const two = await served({ wire: one.wire, as: "ben", ...limits });
  const starts = await Promise.all([one, two, one, two, one, two].map(({ post }) => post("/api/runs", QUICK)));
  const [started, refused] = [202, 429].map((code) => starts.filter(({ status }) => status === code));
  expect([started.length, refused.length]).toEqual([2, 4]);
  expectProblem(refused[0], 429, "spend-limit");
  expect(refused[0].headers["retry-after"]).toMatch(/^\d+$/);
  expectProblem(await one.post("/api/runs", { ...QUICK, budget: 6 }), 403, "not-allowed");
  open();
  for (const { json } of started) await one.events(json.id);
  await one.hold();
  expect((await one.get("/api/runs")).json.runs).toHaveLength(3);
});

test("what was spent counts against the day", async () => {
  const wire = await provider();
  const config = `models: { "${MODEL}": { price: { input: 100, output: 0 } } }`;
  writeFileSync(join(wire.place.cwd, "council.yaml"), config);
  const { hold, post } = await served({ wire, budget: 20, dailyLimit: 20.01 });
  const id = await hold();
  expectProblem(await post("/api/runs", QUICK), 429, "spend-limit");
  const ask = (budget) => post(`/api/runs/${id}/follow-ups`, { question: "Why?", budget });
  expectProblem(await ask(), 429, "spend-limit");
  expectProblem(await ask(21), 403, "not-allowed");
  expect((await ask(5)).status).toBe(200);
  const form = { "content-type": "application/x-www-form-urlencoded" };
  expect((await post(`/runs/${id}/follow-ups`, "question=How", form)).text).toContain('name="budget"');
  expect((await post(`/runs/${id}/follow-ups`, "question=How&budget=5", form)).status).toBe(303);
});

test("a server does not start with a limit that it could not keep", async () => {
  await expect(served({ budget: 1, allowModel: ["openai:unheard-of"] })).rejects.toThrow(/price of openai:unheard-of/);
  await expect(served({ dailyLimit: 5 })).rejects.toThrow(/--budget/);
  await expect(served({ model: ["host:me"] })).rejects.toThrow(/No host/);
});

test("the command prints its link, and SIGTERM leaves a run for the next server", async () => {
  const { open, fault } = gate();
  const wire = await provider(fault);
  const { place, steps } = wire;
  const server = command(["serve", "--port", "0", "--model", MODEL], place);
  onTestFinished(() => server.child.kill());
  const link = /http\S+/.exec((await once(server.child.stdout, "data"))[0])[0];
  const { json } = await send(new URL("/api/runs", link), { body: QUICK, headers: cookieOf(await send(link)) });
  await vi.waitUntil(() => steps().includes("advise/executor"), 10_000);
  server.child.kill("SIGTERM");
  expect((await server).code).toBe(0);
  expect(await getRun(json.id, place)).toMatchObject({ status: "queued", askedBy: "operator" });
  open();
  expect((await (await served({ wire })).events(json.id)).at(-1).status).toBe("done");
});
