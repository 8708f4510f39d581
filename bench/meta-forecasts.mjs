// Scores recorded public forecasts with the journal's own code, and fails unless the known figures come out.
// Usage: npm run build && node bench/meta-forecasts.mjs FOLDER   (the folder that holds forecasts/*.csv)
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { median, sum } from "../dist/core/tally.js";
import { analyse } from "../dist/journal/meta/index.js";
import { groupBy, mean } from "../dist/journal/meta/statistics.js";

/** File, round, questions, and the Brier scores of the median and of the mean. */
const KNOWN = [
  ["three-models", "1", 202, 0.1621, 0.1644],
  ["three-models", "2", 202, 0.1532, 0.1543],
  ["one-model-thrice", "1", 202, 0.1706, 0.1725],
  ["one-model-thrice", "2", 202, 0.1773, 0.1765],
  ["superforecasters", "1", 422, 0.1176, 0.1192],
];

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Name the folder that holds forecasts/three-models.csv.");
  process.exit(2);
}

/** Each question becomes a decision with one option, which was taken. */
function journalOf(rows, pool) {
  return [...groupBy(rows, (row) => row.question)].map(([id, answers]) => {
    const forecasters = answers.map(({ forecaster: seat, probability }) => ({
      ...{ seat, name: seat, role: "advisor" },
      chances: { A: 100 * probability },
    }));
    const result = Number(answers[0].outcome) === 1 ? "success" : "failure";
    return {
      ...{ id, source: "council", kind: "other", pick: "A", level: null, confidence: null, forecasters },
      ...{ dissenters: [], biases: null, assumptions: [] },
      pooled: { A: pool(forecasters.map(({ chances }) => chances.A)) },
      outcome: { result, chose: { option: "A" }, assumptions: [] },
    };
  });
}

for (const [file, round, ...known] of KNOWN) {
  const text = readFileSync(join(folder, "forecasts", `${file}.csv`), "utf8");
  const rows = Papa.parse(text, { header: true, skipEmptyLines: true }).data.filter((row) => row.round === round);
  const [{ pooled, corrections }, byMean] = [median, mean].map((pool) => analyse(journalOf(rows, pool)));
  const binned = sum(pooled.reliability.map(({ result }) => result?.n ?? 0));
  const found = [pooled.brier.n, pooled.brier.value, byMean.pooled.brier.value];
  const right = binned === known[0] && found.every((value, index) => Math.abs(value - known[index]) <= 0.00005);
  const tried = ["recalibration", "weights"].map((name) => {
    const { inUse, gain } = corrections[name];
    return `${name} ${inUse ? "on" : "off"} (gain ${gain.value.toFixed(4)})`;
  });
  console.log(
    `${right ? "ok" : `WRONG, expected ${known.join(" ")}:`} ${file}, round ${round}: ${found[0]} questions, median ${found[1].toFixed(4)}, mean ${found[2].toFixed(4)}; ${tried.join(", ")}`,
  );
  if (!right) process.exitCode = 1;
}
