import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cancel, convene, getRun, listRuns, resume } from "../../src/index.js";
import { openSqliteStore } from "../../src/store/sqlite.js";
import { failure, scriptedModel } from "../../src/testing.js";
import { answerAsHost, council, DECISION, scratch, script } from "../support/council.js";

/** A run with a repair, a drop-out, merged proposals, dissent and a second sitting. */
const EVENTFUL = {
  frame: { stakes: "low" },
  "advise/red-team": ({ prompt }) => ({ confidence: prompt.includes("could not be used") ? 70 : 140 }),
  "advise/first-principles": { pick: "new", proposal: { label: "Trial" } },
  "advise/executor": { pick: "new", proposal: { label: "Pilot" } },
  "advise/outsider": "no JSON here",
  options: { N2: "N1" },
  "review/executor": { ballot: { pick: "B" } },
  "chair/consensus": { confidence: 30, departure: "Unsure." },
};
const OPTIONS = { mode: "auto", seed: 7 };

/** What a record says, without when, where and by which model it was made. */
function substance({ id, startedAt, finishedAt, files, usage, driver, ...record }) {
  return JSON.parse(JSON.stringify(record).replaceAll("host:agent", "scripted:test"));
}

async function plant(log, id, place) {
  const store = await openSqliteStore(join(place.home, "council.db"));
  await store.createRun({ id, protocol: "council", question: DECISION, startedAt: log[0].at, status: "running" }, log);
  await store.close();
}

test("a run resumes from every prefix of its log to the same record, and pays for no reply twice", async () => {
  const whole = await council(EVENTFUL, OPTIONS);
  expect(whole.record).toMatchObject({
    escalation: { reasons: ["chair-unsure"] },
    dropped: [{ step: "advise/outsider" }],
  });
  const { log } = await getRun(whole.id, whole.place);
  const replies = (entries) => entries.filter(({ type }) => type === "replied").length;
  const place = scratch();
  for (let length = 2; length <= log.length; length++) {
    const prefix = log.slice(0, length);
    await plant(prefix, `run${length}x`, place);
    const model = scriptedModel(script(EVENTFUL));
    const { record } = await resume(`run${length}x`, { ...place, model });
    expect(substance(record)).toEqual(substance(whole.record));
    expect(model.calls).toHaveLength(replies(log) - replies(prefix));
  }
}, 180_000);

test("the record is the same in whatever order the answers arrive", async () => {
  const expected = substance((await council(EVENTFUL, OPTIONS)).record);
  await fc.assert(
    fc.asyncProperty(fc.infiniteStream(fc.nat(15)), async (delays) => {
      const model = scriptedModel(async (call) => {
        await new Promise((resolve) => setTimeout(resolve, delays.next().value));
        return script(EVENTFUL)(call);
      });
      const { record } = await convene(DECISION, { ...scratch(), ...OPTIONS, model });
      expect(substance(record)).toEqual(expected);
    }),
    { seed: 6, numRuns: 6 },
  );
});

test("a host that answers in any order is asked the same and gets the same record", async () => {
  const direct = await council(EVENTFUL, OPTIONS);
  await fc.assert(
    fc.asyncProperty(fc.infiniteStream(fc.nat()), async (choices) => {
      const place = scratch();
      const prompts = [];
      const answer = async (request) => {
        prompts.push(request.prompt);
        const fields = await script(EVENTFUL)(request);
        // The same text twice would be a harmless repeat, not a second try.
        return typeof fields === "string" ? `${fields} ${prompts.length}` : fields;
      };
      const { id } = await convene(DECISION, { ...place, ...OPTIONS, model: "host:agent" });
      const { record } = await answerAsHost(id, answer, place, (all) => all[choices.next().value % all.length]);
      expect(substance(record)).toEqual(substance(direct.record));
      expect(prompts.toSorted()).toEqual(direct.model.calls.map(({ prompt }) => prompt).toSorted());
      expect(record).toMatchObject({ driver: "host", usage: { estimated: true, costUsd: null } });
    }),
    { seed: 7, numRuns: 3 },
  );
});

test("resuming retries what was put off, and keeps a drop-out", async () => {
  const stopped = await council({ "advise/outsider": failure("outage"), "review/executor": failure("rate-limit") });
  expect(stopped.stop.cause).toBe("rate-limit");
  const model = scriptedModel(script());
  const { record } = await resume(undefined, { ...stopped.place, model });
  expect(record.dropped).toMatchObject([{ step: "advise/outsider", cause: "unreachable" }]);
  expect(record.reviews.map(({ seat }) => seat)).toContain("executor");
  expect(model.calls.filter(({ step }) => step.includes("outsider"))).toEqual([]);
});

test("a run that lost its quorum asks the missing seats again", async () => {
  const stopped = await council({ advise: "no", "advise/executor": {} }, { mode: "quick" });
  expect(stopped.stop.message).toMatch(/Only 1 of 3 seats/);
  const model = scriptedModel(script());
  const { record } = await resume(stopped.id.slice(0, 4), { ...stopped.place, model });
  expect([record.positions.length, record.dropped]).toEqual([3, []]);
  expect(model.calls).toHaveLength(3);
});

test("a request that no longer matches is reported, and a fork keeps the steps that do", async () => {
  const old = await council({ chair: failure("credit") }, { mode: "quick" });
  const { log } = await getRun(old.id, old.place);
  log[0].value.input.lenses.at(-1).method = "A method from a newer release.";
  await plant(log, "upgraded", old.place);
  const model = scriptedModel(script());
  const { stop } = await resume("upgraded", { ...old.place, model });
  expect(stop).toMatchObject({ cause: "diverged", message: expect.stringMatching(/advise\/executor.*--fork/) });
  const fork = await resume("upgraded", { ...old.place, model, fork: true });
  expect([fork.status, model.calls.map(({ step }) => step)]).toEqual(["done", ["advise/executor", "chair/consensus"]]);
});

const untilAborted = ({ signal }) =>
  new Promise((resolve) => signal.addEventListener("abort", () => resolve(failure("outage"))));

test("aborting stops the run resumable, and the call in flight counts as unknown spend", async () => {
  const abort = new AbortController();
  const chair = (call) => {
    setImmediate(() => abort.abort());
    return untilAborted(call);
  };
  const stopped = await council({ chair }, { mode: "quick", signal: abort.signal });
  expect(stopped.stop.cause).toBe("cancelled");
  const { record } = await resume(stopped.id, { ...stopped.place, model: scriptedModel(script()) });
  expect(record.usage).toMatchObject({ calls: 6, unknownCalls: 1 });
});

test("a run under way cannot be driven twice, and can be cancelled from outside", async () => {
  const place = scratch();
  const seen = {};
  const chair = async (call) => {
    const [{ id, status }] = await listRuns(place);
    seen.status = status;
    seen.error = await resume(id, { ...place, model: scriptedModel() }).catch((error) => error.message);
    seen.cancelled = await cancel(id, place);
    return untilAborted(call);
  };
  const { id, stop } = await council({ chair }, { ...place, mode: "quick" });
  expect(seen).toEqual({ status: "running", error: expect.stringMatching(/already under way/), cancelled: true });
  expect([stop.cause, await cancel(id, place)]).toEqual(["cancelled", false]);
});

test("a budget is never passed, and a higher one lets the run finish", async () => {
  const modelOptions = { price: { input: 30, output: 15 } };
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 0, max: 60 }), async (cents) => {
      const stopped = await council({}, { budget: cents / 100, modelOptions });
      const { log } = await getRun(stopped.id, stopped.place);
      expect(stopped.stop.cause).toBe("budget");
      expect(log.reduce((total, { costUsd }) => total + (costUsd ?? 0), 0)).toBeLessThanOrEqual(cents / 100);
      const model = scriptedModel(script(), modelOptions);
      const { record } = await resume(stopped.id, { ...stopped.place, model, budget: 10 });
      expect(stopped.steps.length + model.calls.length).toBe(17);
      expect(record.usage.costUsd).toBeGreaterThan(0.6);
    }),
    { seed: 8, numRuns: 5 },
  );
});
