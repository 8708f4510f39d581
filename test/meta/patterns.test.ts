import { expect, test } from "vitest";
import { isPlanted, PLANTED, simulate } from "../../bench/meta-journals.mjs";
import { convene, meta } from "../../src/index.js";
import { analyse } from "../../src/journal/meta/index.js";
import { scriptedModel } from "../../src/testing.js";
import { DECISION, script } from "../support/council.js";
import { journalOf, run, seat } from "./journal.js";

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);
const types = (runs) => analyse(runs).findings.map(({ type, who }) => `${type} ${who?.seat ?? "pool"}`);

test("planted patterns are found in most journals of 100 outcomes", () => {
  const found = seeds(40).flatMap((seed) =>
    analyse(simulate(100, seed, PLANTED)).findings.filter((finding) => isPlanted(finding, seed, PLANTED)),
  );
  const count = (type) => found.filter((finding) => finding.type === type).length;
  expect(count("overrates-risk")).toBeGreaterThanOrEqual(35);
  expect(count("specialist")).toBeGreaterThanOrEqual(24);
  expect(count("failing-assumption")).toBeGreaterThanOrEqual(26);
});

test("at most one in twenty journals without a pattern gets a finding or a correction", () => {
  const claimed = seeds(200)
    .map((seed) => analyse(simulate(100, seed)))
    .filter(({ findings, corrections }) => findings.length > 0 || corrections.calibration);
  expect(claimed.length).toBeLessThanOrEqual(10);
});

test("the one sober seat among optimists is not said to overrate risk", () => {
  const forecasters = [seat("sober", { A: 50 }), ...["a", "b", "c"].map((id) => seat(id, { A: 85 }))];
  const runs = seeds(60).map((index) =>
    run({ pooled: { A: 85 }, forecasters, outcome: { result: index % 2 ? "success" : "failure" } }),
  );
  expect(types(runs)).toEqual(["underrates-risk pool", "gloomier sober"]);
  expect(types(runs.slice(0, 9))).toEqual([]);
});

test.each([
  ["an optimistic pool", { optimism: 1.2 }, { rescale: expect.any(Object), weights: null }],
  ["one seat that knows more", { specialist: { signal: 1.5 } }, { rescale: null, weights: expect.any(Object) }],
  [
    "both",
    { optimism: 1.2, specialist: { signal: 1.5 } },
    { rescale: expect.any(Object), weights: expect.any(Object) },
  ],
])("%s switches on what it calls for, but not early", (_name, plan, expected) => {
  const runs = simulate(500, 1, plan);
  expect(analyse(runs).corrections.calibration).toMatchObject(expected);
  expect(analyse(runs.slice(0, 49)).corrections.calibration).toBeNull();
});

test("a correction that fits only the past stays off", () => {
  const runs = [...simulate(30, 1, { optimism: 2 }), ...simulate(30, 2, { optimism: -1 })];
  expect(analyse(runs).corrections).toMatchObject({ calibration: null, recalibration: { inUse: false } });
  expect(analyse(runs).corrections.recalibration.gain.value).toBeLessThan(0);
});

test("a new council shows the corrected chance beside the plain one, unless history is off", async () => {
  const place = await journalOf(simulate(300, 1, { optimism: 1.2 }));
  const { outcomes } = (await meta(place)).corrections;
  const hold = (history) => convene(DECISION, { ...place, model: scriptedModel(script()), mode: "quick", history });
  const { verdict } = (await hold(true)).record;
  expect(verdict.calibrated).toMatchObject({ rescaled: true, outcomes });
  expect(verdict.calibrated.chance).toBeLessThan(verdict.chance);
  expect((await hold(false)).record.verdict.calibrated).toBeNull();
});
