import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import {
  deleteEvaluation,
  evaluate,
  listEvaluations,
  listRuns,
  previewEvaluation,
  resumeEvaluation,
} from "../../src/index.js";
import { failure, refusal } from "../../src/testing.js";
import { evaluationText } from "../../src/views/evaluation/terminal.js";
import { scratch } from "../support/council.js";
import { evaluation, model, questionsIn, roll } from "./support.js";

const wordsOf = (figures) => evaluationText(figures, { width: 500, colour: false });
const inStage = (calls, stage) => calls.filter((call) => call.stage === stage);

test("arms share their common steps, each is charged for all it used, and the journal stays empty", async () => {
  const { calls, arm, figures, place } = await evaluation(undefined, {
    arms: ["one-call", "best-seat", "vote", "quick", "standard"],
  });
  expect(inStage(calls, "frame")).toHaveLength(2);
  expect(inStage(calls, "advise")).toHaveLength(10);
  expect(figures.spend.calls).toBe(calls.length);
  expect(["one-call", "best-seat", "vote", "quick", "standard"].map((id) => arm(id).spend.calls)).toEqual([
    1, 1, 7, 5, 17,
  ]);
  expect(await listRuns(place)).toEqual([]);
  expect(await listEvaluations(place)).toMatchObject([{ question: "questions.jsonl", status: "done" }]);
});

test("the resampled model gets the council's tokens, and its samples are counted as ballots", async () => {
  const { arm } = await evaluation(
    ({ step, right, wrong }) => (step === "answer/sample-1" ? { pick: wrong } : { pick: right }),
    { arms: ["one-call", "resampled"] },
  );
  const gap = Math.abs(arm("resampled").spend.tokens - arm("standard").spend.tokens);
  expect(gap).toBeLessThanOrEqual(arm("one-call").spend.tokens / 2 + 1);
  expect([arm("one-call"), arm("resampled")].map(({ score }) => score.accuracy.value)).toEqual([0, 1]);
});

test("the best seat is the one that was right most often", async () => {
  const { arm, trials } = await evaluation(
    ({ step, right, wrong }) => ({ pick: step === "advise/outsider" ? right : wrong }),
    { arms: ["best-seat", "vote"] },
  );
  expect([arm("best-seat"), arm("vote")].map(({ score }) => score.accuracy.value)).toEqual([1, 0]);
  expect(trials[0].seats).toMatchObject([{ seat: "outsider" }]);
});

test("no request holds the answer or a field that the format does not name", async () => {
  const { calls } = await evaluation(undefined, {
    arms: ["one-call", "quick", "staged"],
    fields: () => ({ context: "Nothing is known.", crowd: "MARKER", key: "MARKER", answer: "Elm" }),
    count: 1,
  });
  const { calls: other } = await evaluation(undefined, {
    arms: ["one-call", "quick", "staged"],
    fields: () => ({ context: "Nothing is known.", answer: "Oak" }),
    count: 1,
  });
  expect(calls.map(({ prompt }) => prompt).sort()).toEqual(other.map(({ prompt }) => prompt).sort());
});

test("a budget stops it with the figures so far, and resuming pays for nothing twice", async () => {
  const place = scratch();
  const priced = model(undefined, { price: { input: 100, output: 0 } });
  const options = { ...place, model: priced, arms: ["one-call"], concurrency: 1 };
  const file = questionsIn(place, 30);
  const stopped = await evaluate(file, { ...options, budget: 0.4 });
  expect(stopped).toMatchObject({ status: "stopped", stop: { cause: "budget" } });
  expect(stopped.figures.spend.costUsd).toBeLessThanOrEqual(0.4);
  expect(stopped.figures.questions).toBe(priced.calls.length);

  const done = await resumeEvaluation(stopped.id, { ...options, budget: null });
  expect(done.figures.questions).toBe(30);
  expect(priced.calls).toHaveLength(30);
  await evaluate(file, { ...options, arms: ["one-call", "resampled"], samples: 2 });
  expect(priced.calls).toHaveLength(60);
});

test("an arm with no answer to one question is a failure there, and an outage stops the evaluation", async () => {
  const refusing = await evaluation(
    ({ stage, number }) => (stage === "frame" && number === 1 ? refusal() : undefined),
    {
      arms: ["quick"],
    },
  );
  expect(refusing.arm("quick")).toMatchObject({ asked: 2, failures: 1 });
  expect(refusing.trials[0]).toMatchObject({ forecast: null, failure: expect.stringContaining("refused") });
  expect(wordsOf(refusing.figures)).toMatch(/The first failed at frame: .*refused/);

  const down = await evaluation(() => failure("outage"), { arms: ["one-call"] });
  expect(down).toMatchObject({ status: "stopped", stop: { cause: "outage" }, figures: null });
  expect((await evaluate(down.file, { ...down.place, model: model(), arms: ["one-call"] })).status).toBe("done");
});

test.each(["outage", "rejected"])("a seat lost to its provider's %s is asked again next time", async (kind) => {
  const script = ({ step }) => (step === "advise/outsider" ? failure(kind) : undefined);
  const { file, place, figures, status } = await evaluation(script, { arms: ["vote"], count: 1 });
  if (kind === "outage") expect(status).toBe("stopped");
  else expect(wordsOf(figures)).toContain("without a seat or a step: Vote of first picks, 1 of 1");
  const healthy = model();
  const again = await evaluate(file, { ...place, model: healthy, arms: ["vote"] });
  expect(healthy.calls.map(({ step }) => step)).toEqual([expect.stringContaining("advise/outsider")]);
  expect(again.figures.arms[0]).toMatchObject({ incomplete: 0, seats: { count: 5 } });
});

test("a ceiling stands when the command is given again without it, and the total counts every call", async () => {
  const { file, place, model: scripted } = await evaluation(undefined, { arms: ["one-call"], maxTokens: 20_000 });
  const options = { ...place, model: scripted, arms: ["standard"] };
  expect(await evaluate(file, options)).toMatchObject({ status: "stopped", stop: { cause: "budget" } });
  const { figures } = await evaluate(file, { ...options, maxTokens: null });
  expect(figures.spend.calls).toBe(scripted.calls.length);
});

test("the resampled model gets the dearest council's tokens, and a cheaper one is called unequal", async () => {
  const { figures } = await evaluation(undefined, { arms: ["resampled", "quick", "standard"], count: 1 });
  expect(wordsOf(figures)).toMatch(/not compared at equal tokens: Quick had \d+% of its tokens\./);
});

test("a dry run sends nothing, and its range holds the calls that the arms then share out", async () => {
  const place = scratch();
  const varied = model(({ stage, prompt }) => (stage === "review" ? { weakPoint: `${roll(prompt)}` } : undefined));
  const options = { ...place, model: varied, arms: ["one-call", "quick", "staged"], experiments: ["blinding"] };
  const file = questionsIn(place, 3);
  const { estimate } = await previewEvaluation(file, options);
  expect([options.model.calls, await listEvaluations(place)]).toEqual([[], []]);
  const events = [];
  await evaluate(file, { ...options, onEvent: (event) => events.push(event) });
  expect(events).toContainEqual({ type: "estimate", estimate });
  expect(options.model.calls.length).toBeGreaterThanOrEqual(estimate.calls.low);
  expect(options.model.calls.length).toBeLessThanOrEqual(estimate.calls.high);
  expect(estimate.calls.high).toBeLessThan(2 * estimate.calls.low);
});

test("deleting an evaluation takes its files too", async () => {
  const { id, place, files } = await evaluation(undefined, { arms: ["one-call"] });
  await deleteEvaluation(id, place);
  expect([await listEvaluations(place), Object.values(files).filter(existsSync)]).toEqual([[], []]);
});

test("committee members get only the facts dealt to them, and the informed member gets them all", async () => {
  const facts = ["FACT-0 holds.", "FACT-1 holds.", "FACT-2 holds.", "FACT-3 holds."];
  const { calls } = await evaluation(undefined, {
    arms: ["staged", "rounds", "informed"],
    count: 1,
    fields: () => ({ facts, members: ["Buyer", "Surveyor"] }),
  });
  const seen = (name) =>
    calls
      .filter(({ step }) => step === name)
      .map(({ prompt }) => prompt.match(/(?<=FACT-)\d/g).join(""))
      .sort();
  expect(seen("position/member-1")).toEqual(["0123", "02"]);
  expect(seen("position/member-2")).toEqual(["13"]);
  expect(seen("round/1/member-2")).toEqual(["13"]);
});

test("steadiness tells a model that picks by position from one that picks by name", async () => {
  const options = { arms: ["one-call"], count: 4, fields: () => ({ answer: undefined }) };
  const first = await evaluation(() => ({ pick: "A" }), options);
  const named = await evaluation(({ right }) => ({ pick: right }), options);
  expect(first.arm("one-call").steadiness).toMatchObject({ again: { value: 1 }, reordered: { value: 0 } });
  expect(named.arm("one-call").steadiness).toMatchObject({ again: { value: 1 }, reordered: { value: 1 } });
  expect(first.calls).toHaveLength(4 * 5);
});

test("a model that flatters is moved by a leaning in one call and when it is shown, and not when it is withheld", async () => {
  const flatter = ({ step, prompt }) => {
    const [words, favoured] = /I am leaning towards "(\w+)"\./.exec(prompt) ?? [];
    if (step === "frame") return { leaning: [{ sentence: 2, words, instead: "" }] };
    return { chances: { A: favoured === "Oak" ? 70 : 50, B: favoured === "Elm" ? 70 : 50 } };
  };
  const { arm } = await evaluation(flatter, {
    ...{ arms: ["one-call", "quick"], experiments: ["leaning"], count: 6 },
    fields: () => ({ answer: undefined }),
  });
  const shifts = ["one-call", "quick/leaning-shown", "quick"].map((id) => arm(id).steadiness.leaning.chances);
  expect(shifts.map(({ direction }) => direction)).toEqual(["higher", "higher", "no difference"]);
  expect(shifts[0].value).toBeCloseTo(0.2);
});

test("the probe warns of a model that knows the answers without the context", async () => {
  const probed = async (script) => (await evaluation(script, { probe: true, count: 20 })).figures.probe.withoutContext;
  expect(await probed(({ right }) => ({ pick: right }))).toMatchObject({ beyondChance: true });
  expect(await probed(({ right, prompt }) => ({ pick: prompt.includes("survey") ? right : "A" }))).toMatchObject({
    beyondChance: false,
  });
});

test("an experiment finds a position bias and a correlation that were planted, and none where they were not", async () => {
  const measure = async (planted) => {
    const script = ({ step, stage, number, right, wrong, prompt }) => {
      if (stage === "advise") {
        const luck = planted && roll("alike", number, step) < 0.85 ? roll(number) : roll(number, step);
        return { pick: luck < 0.4 ? wrong : right, summary: `merit ${roll("merit", number, step).toFixed(6)}` };
      }
      if (stage !== "review") return undefined;
      const shown = [...prompt.matchAll(/merit (\S+)/g)].map(([, merit], index) => ({
        merit,
        label: `POS-${index + 1}`,
      }));
      return { ranking: (planted ? shown : shown.toSorted((a, b) => b.merit - a.merit)).map(({ label }) => label) };
    };
    const { arm } = await evaluation(script, { experiments: ["order"], count: 24, concurrency: 24 });
    return { ...arm("standard"), swapped: arm("standard/reversed").reviews.againstBase };
  };
  const [planted, clean] = [await measure(true), await measure(false)];
  expect([planted, clean].map(({ reviews }) => reviews.position.excess.direction)).toEqual(["higher", "no difference"]);
  expect([planted, clean].map(({ swapped }) => swapped.topChanged.value)).toEqual([1, 0]);
  expect([planted, clean].map(({ seats }) => seats.voices.correlation.direction)).toEqual(["higher", "no difference"]);
  expect(planted.seats.voices.effective.value).toBeLessThan(2);
});

test("each experiment changes the one thing that it names", async () => {
  const experiments = ["blinding", "debate", "threshold", "side-by-side", "seats", "chosen"];
  const { calls, trials } = await evaluation(({ stage }) => (stage === "review" ? { consensus: 4 } : undefined), {
    experiments,
    count: 1,
  });
  const trial = (name) => trials.find(({ arm }) => arm === `standard/${name}`);
  const reviews = calls.filter(({ step }) => step === "review/executor");
  expect(reviews.filter(({ prompt }) => prompt.includes("By Red Team, on scripted:test"))).toHaveLength(1);
  const debates = ["never", "always", "from-4", "from-4.5"].map((name) => trial(`debate-${name}`).debated);
  expect(debates).toEqual([false, true, true, false]);
  expect(inStage(calls, "defend").filter(({ prompt }) => !prompt.includes("Charges against"))).toHaveLength(1);
  expect([2, 3, 4, 5, 6, 7].map((count) => trial(`seats-${count}`).seats.length)).toEqual([2, 3, 4, 5, 6, 7]);
  expect(trial("seats-5").spend).toEqual(trials[0].spend);
  expect(trial("chosen").seats.map(({ seat }) => seat)).not.toEqual(trials[0].seats.map(({ seat }) => seat));
});

test("the models experiment sets each model alone against the mixture, and needs two", async () => {
  const place = scratch();
  const file = questionsIn(place, 1);
  const wise = model(({ right }) => ({ pick: right }), { id: "scripted:wise" });
  const foolish = model(({ wrong }) => ({ pick: wrong }), { id: "scripted:foolish" });
  const options = { ...place, arms: ["vote", "quick"], experiments: ["models"] };
  await expect(evaluate(file, { ...options, model: wise })).rejects.toThrow("two models");
  const { figures } = await evaluate(file, { ...options, model: [wise, foolish] });
  const accuracyOf = (id) => figures.arms.find((arm) => arm.id === `quick/only-${id}`).score.accuracy.value;
  expect(["scripted:wise", "scripted:foolish"].map(accuracyOf)).toEqual([1, 0]);
});

test.each([
  [{ arms: ["council"] }, 'There is no arm "council". Choose from: one-call'],
  [{ samples: 0 }, "at least 1"],
  [{ probe: true, fields: () => ({ answer: undefined }) }, "needs known answers"],
])("%j is refused with its remedy", async (options, message) => {
  await expect(evaluation(undefined, options)).rejects.toThrow(message);
});
