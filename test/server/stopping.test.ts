import { once } from "node:events";
import { request } from "node:http";
import { expect, test, vi } from "vitest";
import { getDecision, getRun } from "../../src/index.js";
import { expectProblem, gate, provider, QUICK, served } from "./support.js";

/** Sends a request's headers, which keeps a stopping server open. The returned function sends the rest. */
async function begin({ url, token }, path, body) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", expect: "100-continue" };
  const sending = request(url + path, { method: "POST", headers, agent: false });
  const answered = once(sending, "response");
  await once(sending, "continue");
  return async () => {
    sending.end(JSON.stringify(body));
    return (await answered)[0].resume().statusCode;
  };
}

test("no call starts once the server is told to stop, though requests are still open", async () => {
  const { open, fault } = gate("frame");
  const wire = await provider((asked) => (wire.steps().includes("chair/consensus") ? fault(asked) : undefined));
  const server = await served({ wire });
  const decided = await server.hold();
  const before = wire.steps().length;
  const { id } = (await server.post("/api/runs", QUICK)).json;
  await vi.waitUntil(() => wire.steps().slice(before).includes("frame"), 10_000);
  const start = await begin(server, "/api/runs", QUICK);
  const followUp = await begin(server, `/api/runs/${decided}/follow-ups`, { question: "Why?" });

  const stopped = server.stop();
  open();
  await vi.waitUntil(async () => (await getRun(id, wire.place)).status !== "running", 10_000);
  expect((await getRun(id, wire.place)).status).toBe("queued");
  expect([await start(), await followUp()]).toEqual([202, 503]);
  await stopped;
  expect(wire.steps().slice(before).join()).not.toMatch(/advise|follow-up/);
});

test("a follow-up in flight is answered while the server stops", async () => {
  const { open, fault } = gate("follow-up");
  const { post, hold, stop, wire } = await served({ fault });
  const asking = post(`/api/runs/${await hold()}/follow-ups`, { question: "Why?" });
  await vi.waitUntil(() => wire.steps().includes("follow-up/1"), 10_000);
  void stop();
  open();
  expect((await asking).json.answer).toBe("They will not.");
});

test("its answer is kept even if the caller has left", async () => {
  const { open, fault } = gate("follow-up");
  const { url, token, hold, stop, wire, place } = await served({ fault });
  const id = await hold();
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const asking = request(`${url}/api/runs/${id}/follow-ups`, { method: "POST", headers }).on("error", () => {});
  asking.end(JSON.stringify({ question: "Why?" }));
  await vi.waitUntil(() => wire.steps().includes("follow-up/1"), 10_000);
  asking.destroy();
  const stopped = stop();
  open();
  await stopped;
  expect((await getDecision(id, place)).followUps[0].answer).toBe("They will not.");
});

test.each([
  ["fails is not tried again", true],
  ["outlasts the grace is dropped", false],
])("a follow-up whose call %s", async (_, fails) => {
  const { open, fault } = gate("follow-up");
  const { post, hold, stop, wire } = await served({
    fault: (asked) => fault(asked)?.then(() => Promise.reject(new Error("overloaded"))),
  });
  const asking = post(`/api/runs/${await hold()}/follow-ups`, { question: "Why?" });
  await vi.waitUntil(() => wire.steps().includes("follow-up/1"), 10_000);
  const stopped = stop();
  if (fails) open();
  expectProblem(await asking, 502, "no-answer");
  await stopped;
  expect(wire.steps().filter((step) => step.startsWith("follow-up"))).toHaveLength(1);
});
