import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { convene } from "../../src/index.js";
import { scriptedModel } from "../../src/testing.js";
import { DECISION, script } from "../support/council.js";
import { expectProblem, gate, MODEL, QUICK, send, served } from "./support.js";

const fixture = (name) => readFileSync(new URL(`../fixtures/documents/${name}`, import.meta.url)).toString("base64");

test("a run goes from its start to its report, a follow-up, an outcome and a revisit, and no answer names a path", async () => {
  const { get, post, hold, place, logs, token, clientFor, wire } = await served();
  const id = await hold({ documents: [{ name: "notes.txt", text: "The vendor is Zanzibar Ltd." }] });
  expect(wire.server.requests.some(({ prompt }) => prompt.includes("Zanzibar"))).toBe(true);
  const run = await get(`/api/runs/${id.slice(0, 5)}`);
  expect(run.json).toMatchObject({ id, status: "done", askedBy: "ana", record: { mode: "quick" } });
  const [report, transcript] = [await get(run.json.record.files.report), await get(run.json.record.files.transcript)];
  expect(report.text).toContain(/'(sha256-.*)'/.exec(report.headers["content-security-policy"])[1]);
  expect(transcript.text).toContain("Red Team");

  const outcome = await (await clientFor("ben")).post(`/api/runs/${id}/outcomes`, { result: "success", chose: "Buy" });
  expect(outcome.json.outcome).toMatchObject({ result: "success", chose: { option: "B" }, recordedBy: "ben" });
  const found = await get("/api/search?q=billing");
  expect(found.json.runs.map((one) => one.id)).toEqual([id]);
  const again = await get(`/api/runs/${await hold({ changes: "Prices fell." }, `/api/runs/${id}/revisits`)}`);
  expect(again.json.record.revisits).toBe(id);
  const due = await get("/api/due?all=true");
  expect(due.json.reviews.map((review) => review.id)).toEqual([again.json.id]);
  const answer = await post(`/api/runs/${id}/follow-ups`, { question: "What if prices fall?", seat: "red-team" });
  expect(answer.json).toMatchObject({ name: "Red Team", answer: "They will not." });

  for (const { text } of [run, report, transcript, outcome, found, again, due]) expect(text).not.toContain(place.cwd);
  expect(logs.map((line) => JSON.parse(line))).toContainEqual(expect.objectContaining({ route: "/api/search" }));
  expect(logs.join("")).not.toMatch(new RegExp(`billing|Zanzibar|prices|${token}`, "i"));
});

test("a committee meets, and its members' papers are named without their folder", async () => {
  const { get, post, events } = await served();
  const { id } = (await post("/api/runs", { question: DECISION, institution: "credit-union-board" })).json;
  await events(id);
  const { json, text } = await get(`/api/runs/${id}`);
  expect(json).toMatchObject({ status: "done", record: { protocol: "staged" } });
  expect(text).toContain('"briefs/capital.md"');
  expect(text).not.toContain(process.cwd());
});

test("what people and models wrote comes back whole, though it names the server's folder", async () => {
  const { get, post, place } = await served();
  const question = `Should we move ${place.cwd}/billing to S3?`;
  const reason = `Nothing reads ${place.cwd}/ledger.`;
  const model = scriptedModel(script({ review: { reason }, chair: { reasoning: reason } }));
  const { id } = await convene(question, { ...place, model, mode: "standard" });
  for (const view of ["", "/report", "/transcript"]) {
    const { text } = await get(`/api/runs/${id}${view}`);
    for (const words of [question, reason]) expect(text).toContain(words);
  }
  expect((await post("/api/estimate", { question })).json.question).toBe(question);
  expect((await post(`/api/runs/${id}/follow-ups`, { question, model: MODEL })).json.question).toBe(question);
  expect((await post(`/api/runs/${id}/outcomes`, { note: reason })).json.outcome.note).toBe(reason);
});

test("the server's folder is cut from documents' names, model ids and failures", async () => {
  const { get, place } = await served();
  const papers = join(place.cwd, "papers");
  mkdirSync(papers);
  const [source, quote] = [join(papers, "quote.txt"), "The vendor asks forty thousand a year."];
  writeFileSync(source, quote);
  writeFileSync(join(papers, "broken.pdf"), "No PDF");
  const model = scriptedModel(script({ advise: { citations: [{ source, quote, point: "Dear" }] } }));
  const failure = { ok: false, kind: "rejected", message: `Cannot read ${place.cwd}/small.gguf`, usage: null };
  const call = async (asked) => (asked.step === "advise/executor" ? failure : model.call(asked));
  const local = { ...model, id: `own:${place.cwd}/small.gguf`, call };
  const { id } = await convene(DECISION, { ...place, model: local, mode: "standard", context: [papers] });
  for (const view of ["", "/report", "/transcript"]) {
    const { text } = await get(`/api/runs/${id}${view}`);
    for (const name of ["papers/quote.txt", "papers/broken.pdf", "own:small.gguf"]) expect(text).toContain(name);
    expect(text).not.toContain(place.cwd);
  }
});

test("a repeated key gives one run, even in parallel, and is refused with another body", async () => {
  const { get, post, clientFor } = await served();
  const key = { "idempotency-key": "one" };
  const starts = await Promise.all(Array.from({ length: 5 }, () => post("/api/runs", QUICK, key)));
  expect(new Set(starts.map(({ status, json }) => `${status} ${json.id}`)).size).toBe(1);
  expect(starts.filter(({ headers }) => headers["idempotent-replayed"])).toHaveLength(4);
  expectProblem(await post("/api/runs", { ...QUICK, seed: 2 }, key), 422, "key-reused");
  expect((await get("/api/runs")).json.runs).toHaveLength(1);
  expect((await (await clientFor("ben")).post("/api/runs", QUICK, key)).json.id).not.toBe(starts[0].json.id);
});

test("pages hold each run once, though runs are added between them", async () => {
  const { get, post } = await served({ fault: gate("frame").fault });
  const start = async () => (await post("/api/runs", QUICK)).json.id;
  const ids = [await start(), await start(), await start()];
  const first = (await get("/api/runs?limit=2")).json;
  await start();
  const second = (await get(`/api/runs?limit=2&cursor=${first.next}`)).json;
  expect([...first.runs, ...second.runs].map(({ id }) => id)).toEqual(ids.toReversed());
  expect(second.next).toBeNull();
  expectProblem(await get("/api/runs?cursor=nonsense"), 422, "invalid");
});

test("a cancelled run resumes without asking an answered step again", async () => {
  const { open, fault } = gate();
  const { post, events, wire } = await served({ fault });
  const { id } = (await post("/api/runs", QUICK)).json;
  await vi.waitUntil(() => wire.steps().includes("advise/executor"), 10_000);
  expectProblem(await post(`/api/runs/${id}/resume`), 409, "conflict");
  expect((await post(`/api/runs/${id}/cancel`, "")).json).toMatchObject({
    status: "stopped",
    stop: { cause: "cancelled" },
  });
  open();
  expect((await post(`/api/runs/${id}/resume`)).status).toBe(202);
  expect((await events(id)).at(-1).status).toBe("done");
  expect(wire.steps().filter((step) => step === "frame")).toHaveLength(1);
  expectProblem(await post(`/api/runs/${id}/resume`), 409, "conflict");
});

test("events follow a run that the server does not drive, go on from an id, and hold only progress", async () => {
  const { open, fault } = gate();
  const { get, events, wire, place } = await served({ fault });
  const elsewhere = convene(DECISION, { ...place, model: MODEL, mode: "quick" });
  await vi.waitUntil(() => wire.steps().includes("advise/executor"), 10_000);
  const [{ id }] = (await get("/api/runs")).json.runs;
  const live = events(id);
  await get("/healthz");
  open();
  await elsewhere;
  const all = await live;
  expect(all).toContainEqual(expect.objectContaining({ type: "answered", step: "advise/executor" }));
  expect(await events(id)).toEqual(all);
  expect(await events(id, { "last-event-id": all[3].id })).toEqual(all.slice(4));
  expect(JSON.stringify(all)).not.toMatch(/billing|council test|"pick"/i);
});

test("documents are read from their bytes, and a name is only a label", async () => {
  const { post, wire } = await served();
  const estimate = (...documents) => post("/api/estimate", { ...QUICK, documents });
  const names = ["contract.pdf", "contract.docx", "budget.xlsx"];
  const { json } = await estimate(...names.map((name) => ({ name: `../../${name}`, base64: fixture(name) })));
  expect(json.documents.map(({ name, characters }) => [name, characters > 50])).toEqual(
    names.map((name) => [name, true]),
  );
  expect(json.estimate.costUsd.high).toBeGreaterThan(0);
  expect((await estimate({ name: ".env", text: "A=1" })).json.skipped).toHaveLength(1);
  expect((await estimate({ name: "a.pdf", base64: fixture("locked.pdf") })).json.detail).toMatch(/a\.pdf.*password/s);
  expectProblem(await estimate({ name: "a.txt", base64: "data:text/plain;base64,YQ==" }), 422, "invalid");
  expect(wire.steps()).toEqual([]);
});

test("the description lists the routes, and every error is a problem", async () => {
  const { url, get, post } = await served();
  const { paths } = (await send(`${url}/openapi.json`)).json;
  expect(Object.keys(paths["/api/runs"])).toEqual(["post", "get"]);
  expect((await send(`${url}/healthz`)).json).toEqual({ status: "ok" });
  expectProblem(await get("/api/nothing"), 404, "not-found");
  expectProblem(await get("/api/runs/zzzz/events"), 404, "not-found");
  const wrong = await get("/api/runs", { method: "DELETE" });
  expectProblem(wrong, 405, "wrong-method");
  expect(wrong.headers.allow).toBe("POST, GET");
  expectProblem(await post("/api/runs", "{"), 400, "malformed");
  expectProblem(await post("/api/runs", "question=x", { "content-type": "text/plain" }), 415, "wrong-type");
  expectProblem(await post("/api/runs", { question: " " }), 422, "invalid");
});
