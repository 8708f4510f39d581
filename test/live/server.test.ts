import { expect, onTestFinished, test, vi } from "vitest";
import { expectProblem, provider, QUICK, send, served } from "../server/support.js";
import { PASSWORD, startPostgres } from "./support/postgres.mjs";

test("two servers on PostgreSQL share keys, the daily limit and the queue, and say when the database is away", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.close());
  const wire = await provider();
  wire.place.env = { ...wire.place.env, COUNCIL_DATABASE_URL: await postgres.newDatabase() };
  const settings = { wire, worker: false, budget: 5, dailyLimit: 12 };
  const [one, two] = [await served(settings), await served({ ...settings, as: "ben" })];

  const headers = { authorization: `Bearer ${one.token}`, "idempotency-key": "once" };
  const twins = await Promise.all([one, two].map(({ url }) => send(`${url}/api/runs`, { body: QUICK, headers })));
  const { id } = twins[0].json;
  expect(twins.map(({ json }) => [json.id, json.status])).toEqual(Array(2).fill([id, "queued"]));
  const starts = await Promise.all([one, two, one, two].map(({ post }) => post("/api/runs", QUICK)));
  expect(starts.map(({ status }) => status).sort()).toEqual([202, 429, 429, 429]);

  const events = two.events(id);
  const working = await served({ ...settings, worker: true, as: "cai" });
  expect((await events).at(-1)).toMatchObject({ event: "end", status: "done" });
  expect((await one.post(`/api/runs/${id}/pick`, { pick: "A", chance: 60 })).status).toBe(201);
  await working.stop();

  await postgres.stop();
  const away = await Promise.all([one.get("/api/runs"), send(`${one.url}/healthz`)]);
  for (const response of away) expectProblem(response, 503, "unavailable");
  await postgres.start();
  await vi.waitUntil(async () => (await one.get(`/api/runs/${id}`)).json.ownPick, 20_000);
  expect(one.logs.join("")).not.toContain(PASSWORD);
});
