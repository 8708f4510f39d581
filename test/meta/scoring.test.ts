import fc from "fast-check";
import { expect, test } from "vitest";
import { meta, recordOutcome } from "../../src/index.js";
import { analyse } from "../../src/journal/meta/index.js";
import { journalOf, numbered, run, seat } from "./journal.js";

const chose = (option) => ({ option, label: "A course" });

test("only the option taken is scored, and only with a result", async () => {
  const { counts, pooled, advice } = await meta(
    await journalOf([
      run(),
      run({ outcome: { result: "partial" } }),
      run({ outcome: { result: "failure", chose: chose("B") } }),
      run({ outcome: { chose: chose(null) } }),
      run({ outcome: { chose: null } }),
      run({ outcome: { result: "void" } }),
      run({ outcome: { result: null, note: "Going well" } }),
      run({ outcome: null }),
      run({ trial: true }),
    ]),
  );
  expect(counts).toEqual({
    ...{ decisions: 8, noOutcome: 1, noteOnly: 1, void: 1, success: 3, partial: 1, failure: 1 },
    ...{ scored: 3, choiceUnknown: 1 },
  });
  expect(pooled.brier.value).toBeCloseTo((0.3 ** 2 + 0.2 ** 2 + 0.4 ** 2) / 3, 10);
  expect(pooled.bias.value).toBeCloseTo((-0.3 + 0.2 + 0.4) / 3, 10);
  expect(advice).toMatchObject({ followed: { value: 0.75, n: 2 }, notFollowed: { value: 0.5, n: 2 } });
});

test("a corrected outcome is scored once, as corrected", async () => {
  const place = await journalOf([run()]);
  await recordOutcome("run00000", { ...place, result: "failure" });
  expect((await meta(place)).pooled.brier).toMatchObject({ value: expect.closeTo(0.49), n: 1, low: 0, high: 1 });
});

test("every chance falls in exactly one bin, and a bin includes its lower edge", () => {
  const chance = fc.oneof(
    fc.constantFrom(0, 15, 20, 35, 40, 60, 80, 100),
    fc.nat(200).map((half) => half / 2),
  );
  fc.assert(
    fc.property(fc.array(chance, { minLength: 1 }), (chances) => {
      const { reliability } = analyse(chances.map((A) => run({ pooled: { A } }))).pooled;
      const within = (from, to) => chances.filter((one) => one >= from && one < to).length;
      expect(reliability.map(({ result }) => result?.n ?? 0)).toEqual([
        within(0, 20),
        within(20, 40),
        within(40, 60),
        within(60, 80),
        within(80, 101),
      ]);
    }),
    { seed: 1 },
  );
});

test("a rate has Wilson's interval, and a gap Newcombe's", () => {
  const group = (option, successes, n) =>
    Array.from({ length: n }, (_, index) =>
      run({ outcome: { chose: chose(option), result: index < successes ? "success" : "failure" } }),
    );
  // The worked example of Newcombe (1998): 56 of 70 against 48 of 80.
  const { difference } = analyse([...group("A", 56, 70), ...group("B", 48, 80)]).advice;
  expect(difference).toMatchObject({ low: expect.closeTo(0.0524, 4), high: expect.closeTo(0.3339, 4), n: 150 });
});

test("a seat that sat only on easy decisions gains nothing against the pool", () => {
  const easy = run({ pooled: { A: 95 }, forecasters: [seat("steady", { A: 95 }), seat("lucky", { A: 90 })] });
  const hard = run({ pooled: { A: 50 }, forecasters: [seat("steady", { A: 50 }), seat("lucky", { B: 50 })] });
  const [steady, lucky] = analyse([easy, hard]).forecasters;
  expect(lucky.brier.value).toBeLessThan(steady.brier.value);
  expect(lucky.againstPool).toMatchObject({ value: expect.closeTo(0.0075, 6), n: 1 });
  expect(steady.againstPool).toMatchObject({ value: 0, n: 2 });
});

test("a member called chair is not the chair", () => {
  const { forecasters } = analyse([
    run({ forecasters: [seat("chair", { A: 80 }, "chair")] }),
    run({ source: "committee", forecasters: [seat("chair", { A: 20 }, "member")] }),
  ]);
  expect(forecasters.map(({ role, brier }) => [role, brier.n])).toEqual([
    ["chair", 1],
    ["member", 1],
  ]);
});

test("dissent is right when its option works or the advice fails", () => {
  const dissenters = [
    { seat: "red-team", pick: "B" },
    { seat: "outsider", pick: "B" },
  ];
  const { dissent } = analyse([
    run({ dissenters, outcome: { chose: chose("B") } }),
    run({ dissenters, outcome: { result: "failure" } }),
    run({ dissenters }),
    run({ dissenters, outcome: { chose: chose("C") } }),
    run(),
  ]);
  expect(dissent).toMatchObject({
    right: { value: 2 / 3, n: 3 },
    heeded: { value: 1, n: 1 },
    overruled: { value: 0.5, n: 2 },
    unopposed: { value: 1, n: 1 },
  });
});

test("confidence is judged on advice that was not set aside, and biases on audited runs", () => {
  const { confidence, biases } = analyse([
    run({ level: "high", confidence: 80, biases: ["sunk-cost", "anchoring"] }),
    run({ level: "high", biases: ["sunk-cost"], outcome: { result: "failure", chose: chose("B") } }),
    run({ level: "low", confidence: null, pick: null, biases: null, outcome: { result: "failure", chose: null } }),
    run({ biases: [], outcome: null }),
  ]);
  expect(confidence).toMatchObject([
    { level: "low", stated: null, result: { value: 0, n: 1 } },
    { level: "medium", result: null },
    { level: "high", stated: 0.8, result: { value: 1, n: 1 } },
  ]);
  expect(biases).toMatchObject({
    audited: 3,
    flags: [
      { bias: "sunk-cost", count: 2 },
      { bias: "anchoring", count: 1 },
    ],
  });
});

test.each([
  [
    "English",
    ["The vendor delivers on time", "Delivery by our vendors is timely"],
    ["Customers accept higher prices", "Rent stays flat", "The board agrees"],
  ],
  [
    "German",
    ["Der Lieferant liefert pünktlich", "Pünktliche Lieferung durch die Lieferanten"],
    ["Kunden akzeptieren höhere Preise", "Die Miete bleibt gleich", "Der Vorstand stimmt zu"],
  ],
  [
    "Japanese",
    ["取引先が納期を守る", "納期を取引先は守れる"],
    ["顧客は値上げを受け入れる", "家賃は変わらない", "役員会が賛成する"],
  ],
  [
    "Arabic",
    ["المورد يسلم في الموعد", "يسلم الموردون في الموعد المحدد"],
    ["العملاء يقبلون زيادة السعر", "الإيجار ثابت", "المجلس موافق"],
  ],
])("%s: rewordings of an assumption are one group, counted once a decision", (_language, alike, others) => {
  const judged = (assumptions, held) =>
    run({
      assumptions: [...assumptions, "Never judged"],
      outcome: { assumptions: assumptions.map((_, index) => ({ index, held })) },
    });
  const { assumptions, findings } = analyse(
    numbered([judged(alike, false), judged([alike[1]], false), judged(others, true)]),
  );
  expect(assumptions.failed).toMatchObject({ value: 0.5, n: 6 });
  expect(assumptions.groups).toMatchObject([{ failures: 2, failed: { n: 2 }, runs: ["run00001", "run00000"] }]);
  expect([assumptions.groups[0].wording, ...assumptions.groups[0].variants].sort()).toEqual(alike.toSorted());
  expect(findings).toEqual([]);
});
