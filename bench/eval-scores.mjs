// Runs `council eval score` on public forecasts, and fails unless it gives the figures in the folder's README.md.
// Usage: npm run build && node bench/eval-scores.mjs FOLDER
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const COMMAND = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const COLUMNS = {
  Questions: (round) => round.questions,
  "Brier of median": (round) => round.median.brier.value,
  "Brier of mean": (round) => round.mean.brier.value,
  "Log loss of median": (round) => round.median.logLoss.value,
  "Effective voices": (round) => round.voices?.effective.value,
};

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("Name the folder that holds README.md, forecasts/ and questions/.");
  process.exit(2);
}
const readme = readFileSync(join(folder, "README.md"), "utf8");

const scored = new Map();
function roundIn(file, number) {
  if (!scored.has(file)) {
    const args = [COMMAND, "eval", "score", join(folder, file), "--json"];
    scored.set(file, JSON.parse(execFileSync(process.execPath, args, { env: {}, maxBuffer: 2 ** 26 })));
  }
  return scored.get(file).rounds.find(({ round }) => round === Number(number));
}

/** To as many places as were published. Words in place of a figure mean that there should be none. */
function check(what, published, value) {
  const expected = /^[\d.]+$/.test(published) ? published : "none";
  const found = value?.toFixed(expected.split(".")[1]?.length ?? 0) ?? "none";
  console.log(`${found === expected ? "ok      " : "MISMATCH"}  ${what}: ${found}, published ${expected}`);
  if (found !== expected) process.exitCode = 1;
}

function stated(pattern) {
  const match = pattern.exec(readme);
  if (!match) throw new Error(`README.md has nothing like ${pattern}.`);
  return match.slice(1);
}

const [table] = stated(/^(\| File \| Round \|.*\n(?:\|.*\n){2,})/m);
const [header, , ...rows] = table
  .trim()
  .split("\n")
  .map((line) => line.split("|").map((cell) => cell.replaceAll("`", "").trim()));
const files = [];
for (const row of rows) {
  const cell = (name) => row[header.indexOf(name)];
  if (cell("File")) files.push(cell("File"));
  const round = roundIn(files.at(-1), cell("Round"));
  for (const name of header.slice(3, -1))
    check(`${files.at(-1)}, round ${round.round}, ${name}`, cell(name), COLUMNS[name](round));
}

const losses = stated(/log losses of (\S+) → (\S+) and (\S+) → (\S+) for the first two files/);
for (const [place, loss] of losses.entries()) {
  const [file, round] = [files[Math.floor(place / 2)], (place % 2) + 1];
  check(`${file}, round ${round}, the authors' log loss`, loss, roundIn(file, round).median.logLoss.value);
}
const [brier] = stated(/a Brier of (\S+) for the third/);
check(`${files[2]}, the authors' Brier`, brier, roundIn(files[2], 1).median.brier.value);

const [market, questions, crowd] = stated(/^\| `(\S+)` \| (\d+) \|.*`crowd`.*\(Brier ([\d.]+)\)/m);
check(`${market}, questions`, questions, roundIn(market, 1).questions);
check(`${market}, the crowd's Brier`, crowd, roundIn(market, 1).median.brier.value);
