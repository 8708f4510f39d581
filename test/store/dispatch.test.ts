import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cancel, getRun, resume } from "../../src/index.js";
import { openDispatcher } from "../../src/library/dispatch/index.js";
import { openLogger } from "../../src/library/dispatch/logger.js";
import { failure } from "../../src/testing.js";
import { decide, modelWith } from "../journal/helpers.js";
import { DECISION, scratch } from "../support/council.js";
import { storeAt } from "./conformance.js";
import { gate, queued, statusOf, until } from "./queued.js";

async function dispatcherAt(place, model, more = {}) {
  const dispatcher = await openDispatcher({ ...place, models: [model], ...more });
  onTestFinished(() => dispatcher.close());
  return dispatcher;
}

const stepsOf = (model) => model.calls.map(({ step }) => step);

test("it takes up queued runs, so many at a time, and leaves one that was cancelled in the queue", async () => {
  const [place, held] = [scratch(), gate()];
  const { model } = modelWith({ advise: () => held.opened });
  const [first, second, third] = [await queued(place, model), await queued(place, model), await queued(place, model)];
  const dispatcher = await dispatcherAt(place, model, { concurrency: 1 });
  await until(() => stepsOf(model)).toContain("advise/executor");
  expect([(await getRun(second, place)).status, await dispatcher.dispatch(first)]).toEqual(["queued", false]);
  expect(await cancel(second, place)).toBe(true);
  held.open();
  await statusOf(third, place).toBe("done");
  expect(await getRun(second, place)).toMatchObject({ status: "stopped", stop: { cause: "cancelled" } });
  expect(stepsOf(model).filter((step) => step === "frame")).toHaveLength(2);
  expect(await dispatcher.dispatch(second)).toBe(true);
  await statusOf(second, place).toBe("done");
});

test("closing keeps the answers in flight, and the next dispatcher goes on from them in a folder of its own", async () => {
  const [place, held] = [scratch(), gate()];
  const { model } = modelWith({ advise: () => held.opened });
  const id = await queued(place, model, { outDir: join(place.cwd, "another machine's") });
  const first = await dispatcherAt(place, model);
  await until(() => stepsOf(model).filter((step) => step.startsWith("advise"))).toHaveLength(3);
  const closed = first.close({});
  setTimeout(held.open, 50);
  await closed;
  expect((await getRun(id, place)).status).toBe("queued");
  await dispatcherAt(place, model);
  await statusOf(id, place).toBe("done");
  const { log, record } = await getRun(id, place);
  expect(log.filter(({ type }) => type === "asked")).toHaveLength(log.filter(({ type }) => type === "replied").length);
  expect(record.files.report).toContain(join(place.home, "reports"));
});

test("an outage is tried again a bounded number of times, and the log holds no text of the decision", async () => {
  const [place, lines, MARKER] = [scratch(), [], "xylophone-marker"];
  const { model } = modelWith({ advise: () => failure("rate-limit", MARKER, 3_600_000) });
  const logger = openLogger({}, { write: (line) => lines.push(JSON.parse(line)) });
  const id = await queued(place, model, { decision: `${DECISION} ${MARKER}` });
  await dispatcherAt(place, model, { logger, retryAfterMs: [0] });
  const endings = () => lines.filter(({ msg }) => msg === "run ended");
  await until(endings).toHaveLength(2);
  expect(endings().map(({ run, cause, retryAfterMs }) => [run, cause, retryAfterMs])).toEqual([
    [id, "rate-limit", 0],
    [id, "rate-limit", undefined],
  ]);
  expect(await getRun(id, place)).toMatchObject({
    status: "stopped",
    stop: { message: expect.stringContaining(MARKER) },
  });
  logger.error({ err: new Error(`Bad answer:\n    at ${MARKER}`) }, "failed");
  expect(lines.at(-1).err.frames[0]).toContain("dispatch.test");
  expect(JSON.stringify(lines)).not.toContain(MARKER);
});

test("a run whose model this process cannot open stops with the reason, and one stopped by hand is left alone", async () => {
  const place = scratch();
  const { model } = modelWith();
  const byHand = await decide(place, DECISION, { advise: () => failure("credit") });
  const id = await queued(place, model);
  await dispatcherAt(place, model, { models: [] });
  await statusOf(id, place).toBe("stopped");
  expect((await getRun(id, place)).stop).toMatchObject({
    cause: "model",
    message: expect.stringContaining("scripted"),
  });
  expect((await getRun(byHand.id, place)).stop.cause).toBe("credit");
  expect((await resume(id, { ...place, model })).status).toBe("done");
});

test("a run that stopped just before its worker died is tried again only if waiting may cure it", async () => {
  const place = scratch();
  const { model } = modelWith();
  const store = await storeAt(place);
  const stoppedBy = async (cause) => {
    const id = await queued(place, model);
    await store.append(id, { type: "stopped", cause, message: "", key: "stopped:run#1", at: new Date().toISOString() });
    await store.setStatus(id, "stopped");
    return id;
  };
  const [budget, outage] = [await stoppedBy("budget"), await stoppedBy("outage")];
  await dispatcherAt(place, model, { retryAfterMs: [0] });
  await statusOf(outage, place).toBe("done");
  expect(await store.readRun(budget)).toMatchObject({ status: "stopped", dispatched: false });
});
