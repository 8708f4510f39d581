// How often `council meta` finds what was planted, claims what was not, and switches a correction on.
// Usage: npm run build && node bench/meta-power.mjs [--journals 1000] [--from SEED] [--only null,power,corrections]
import { parseArgs } from "node:util";
import { correctionsFrom } from "../dist/journal/meta/corrections.js";
import { analyse } from "../dist/journal/meta/index.js";
import { casesIn } from "../dist/journal/meta/scoring.js";
import { shareOf } from "../dist/journal/meta/statistics.js";
import { isPlanted, PLANTED, simulate } from "./meta-journals.mjs";

const { values: options } = parseArgs({
  options: {
    journals: { type: "string", default: "1000" },
    from: { type: "string", default: "100000" },
    only: { type: "string", default: "null,power,corrections" },
  },
});
const seeds = Array.from({ length: Number(options.journals) }, (_, index) => Number(options.from) + index);

/** Prints how often each of the things that `observe` reports was true. */
function measure(name, observe) {
  const seen = seeds.map(observe);
  const shares = Object.keys(seen[0]).map((key) => {
    const { value, low, high } = shareOf(seen.filter((one) => one[key]).length, seen.length);
    return `${key} ${(100 * value).toFixed(1)}% (${(100 * low).toFixed(1)}-${(100 * high).toFixed(1)})`;
  });
  console.log(`${name}: ${shares.join(", ")}`);
}

function falseClaims(name, outcomes, plan) {
  measure(`${name}, ${outcomes} outcomes`, (seed) => {
    const { findings, corrections } = analyse(simulate(outcomes, seed, plan));
    const has = (pattern) => findings.some(({ type }) => pattern.test(type));
    return {
      any: findings.length > 0,
      "any, or a correction": findings.length > 0 || corrections.calibration,
      risk: has(/risk|gloomier|sunnier/),
      specialist: has(/specialist/),
      assumption: has(/assumption/),
    };
  });
}

function power(name, outcomes, plan) {
  measure(`${name}, ${outcomes} outcomes`, (seed) => {
    const { findings } = analyse(simulate(outcomes, seed, plan));
    const found = (type) => findings.some((finding) => finding.type === type && isPlanted(finding, seed, plan));
    const gloomy = ({ type, who }) => type === "gloomier" && who.seat === "red-team";
    return {
      pessimist: found("overrates-risk"),
      "at least gloomier": found("overrates-risk") || findings.some(gloomy),
      specialist: found("specialist"),
      assumption: found("failing-assumption"),
      "something else": findings.some((finding) => !isPlanted(finding, seed, plan) && !gloomy(finding)),
    };
  });
}

const calibrationOf = (runs) => correctionsFrom(casesIn(runs)).calibration;

function switching(name, outcomes, plan) {
  measure(`${name}, ${outcomes} outcomes`, (seed) => {
    const calibration = calibrationOf(simulate(outcomes, seed, plan));
    return { recalibration: calibration?.rescale, weights: calibration?.weights };
  });
}

const parts = {
  null() {
    for (const outcomes of [30, 100, 300]) falseClaims("No pattern", outcomes, {});
    falseClaims("An error that all seats share", 100, { sharedError: 0.4 });
  },
  power() {
    const smaller = {
      pessimist: 10,
      specialist: { kind: "technical", signal: 1.2 },
      failing: { share: 0.25, rate: 0.5 },
    };
    const rarer = { pessimist: 5, specialist: { kind: "strategy", signal: 2 }, failing: { share: 0.15, rate: 0.75 } };
    for (const outcomes of [50, 100, 200]) power("Planted", outcomes, PLANTED);
    for (const outcomes of [100, 200]) power("Smaller", outcomes, smaller);
    for (const outcomes of [100, 200]) power("Rarer", outcomes, rarer);
  },
  corrections() {
    for (const outcomes of [100, 300, 1000]) {
      switching("Nothing to correct", outcomes, {});
      switching("An optimistic pool", outcomes, { optimism: 0.9 });
      switching("One seat knows more", outcomes, { specialist: { signal: 1.2 } });
    }
    measure("Nothing to correct, looked at after every 5 of 300 outcomes", (seed) => {
      const runs = simulate(300, seed);
      return { "ever on": runs.some((_, index) => index % 5 === 4 && calibrationOf(runs.slice(0, index + 1))) };
    });
  },
};
for (const part of options.only.split(",")) parts[part]();
