import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { exportJournal, getDecision, importJournal, listRuns, meta } from "../../src/index.js";
import { DECISION, scratch } from "../support/council.js";
import { expectProblem, gate, served } from "./support.js";

const own = ({ forecasters }) => forecasters.filter(({ role }) => role === "user");

test("a pick is taken once, from whoever asked, and only until they are shown the verdict", async () => {
  const { get, post, hold, clientFor } = await served();
  const [first, second, third] = [await hold(), await hold(), await hold()];
  const pick = (id, body = { pick: "Buy", chance: 70 }) => post(`/api/runs/${id}/pick`, body);
  expect((await get("/api/runs")).json.runs[0]).toMatchObject({ sealed: true, headline: null });
  expect((await get(`/api/runs/${first}?reveal=false`)).json).toMatchObject({ record: null, entry: null });

  const ben = await clientFor("ben");
  expect((await ben.get(`/api/runs/${first}`)).json.record.status).toBe("done");
  expectProblem(await ben.post(`/api/runs/${first}/pick`, { pick: "A", chance: 5 }), 403, "not-allowed");
  expectProblem(await pick(first, { pick: "Wait", chance: 70 }), 422, "invalid");
  expect((await pick(first)).json).toMatchObject({ by: "ana", pick: "B", chance: 70 });
  expectProblem(await pick(first, { pick: "A", chance: 1 }), 409, "conflict");

  await get(`/api/runs/${second}`);
  await get(`/api/runs/${third}/report`);
  for (const id of [second, third]) expectProblem(await pick(id), 409, "conflict");
});

test("a follow-up or an outcome uses up the pick only if it is answered", async () => {
  const { post, hold } = await served({ budget: 5 });
  const [refused, asked, recorded] = [await hold(), await hold(), await hold()];
  const pick = (id) => post(`/api/runs/${id}/pick`, { pick: "Buy", chance: 70 });
  const ask = (id, fields) => post(`/api/runs/${id}/follow-ups`, { question: "Why?", ...fields });
  expectProblem(await ask(refused, { model: "openai:gpt-5" }), 403, "not-allowed");
  expectProblem(await ask(refused, { budget: 0 }), 502, "no-answer");
  expectProblem(await post(`/api/runs/${refused}/outcomes`, {}), 422, "invalid");
  expect((await pick(refused)).status).toBe(201);

  await ask(asked);
  await post(`/api/runs/${recorded}/outcomes`, { result: "success" });
  for (const id of [asked, recorded]) expectProblem(await pick(id), 409, "conflict");
});

test("a pick reaches no model, is scored on the option taken, and moves with the journal", async () => {
  const { open, fault } = gate();
  const { get, post, events, hold, wire, place, clientFor } = await served({ fault });
  const { id } = (await post("/api/runs", { question: DECISION, mode: "quick" })).json;
  await vi.waitUntil(() => wire.steps().includes("advise/executor"), 10_000);
  expect((await post(`/api/runs/${id}/pick`, { pick: "A", chance: 61.25, chances: { B: 20 } })).status).toBe(201);
  open();
  await events(id);
  await post(`/api/runs/${id}/outcomes`, { result: "success", chose: "B" });
  const unscored = await hold({ ownPick: { pick: "Rebuild", chance: 61.25 } });
  await post(`/api/runs/${unscored}/outcomes`, { result: "failure", chose: "B" });
  await post(`/api/runs/${id}/follow-ups`, { question: "Why?" });
  await hold({ mode: "quick" }, `/api/runs/${id}/revisits`);
  expect(JSON.stringify(wire.server.requests.map(({ body }) => body))).not.toContain("61.25");

  const scored = [{ name: "You", brier: { n: 1, value: expect.closeTo(0.64) } }];
  expect(own((await get("/api/meta")).json)).toMatchObject(scored);
  expect(own((await (await clientFor("ben")).get("/api/meta")).json)).toMatchObject([{ name: "ana" }]);

  const [file, other] = [join(place.cwd, "journal.jsonl"), scratch()];
  await exportJournal(file, place);
  await importJournal(file, other);
  expect(own(await meta(other))).toMatchObject(scored);
  expect((await getDecision(id, other)).outcome.recordedBy).toBe("ana");
  expect((await listRuns(other)).map(({ askedBy }) => askedBy)).toEqual(["ana", "ana", "ana"]);
});
