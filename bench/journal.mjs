// Times the journal at 10,000 runs, each with a full entry and an outcome. Run `npm run build` first.
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deleteRun, importJournal, meta, preview, searchJournal } from "../dist/index.js";
import { countDue } from "../dist/library/journal/due.js";
import { decisionsOf, lineFor, readSet, searchWordsOf } from "./recall/journal.mjs";

const RUNS = Number(process.argv[2] ?? 10_000);
const SEATS = ["red-team", "first-principles", "expansionist", "outsider", "executor"];
const KINDS = ["strategy", "product", "technical", "people", "financial", "operations", "career", "personal"];

let state = 1;
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const oneOf = (items) => items[Math.floor(random() * items.length)];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const percent = () => 5 + Math.floor(random() * 90);

// Words at the frequencies of the recall set. So few words make every term common, which is the slow case for search.
const decisions = decisionsOf("en");
const words = decisions.flat().join(" ").split(" ");
const searchWords = searchWordsOf("en");
const sentence = (length) => times(length, () => oneOf(words)).join(" ");

function runFor(index) {
  const base = oneOf(decisions);
  const [facts, decision, advice] = base;
  const chances = () => ({ A: percent(), B: percent(), C: percent() });
  const forecaster = (seat, role) => {
    const pick = oneOf(["A", "A", "B"]);
    return {
      seat,
      name: seat,
      role,
      firstPick: pick,
      pick,
      confidence: percent(),
      level: "medium",
      chances: chances(),
    };
  };
  const startedAt = new Date(Date.UTC(2020, 0, 1) + index * 4 * 3_600_000).toISOString();
  const entry = {
    ...{ startedAt, decision, kind: oneOf(KINDS), reviewDate: startedAt.slice(0, 10), biases: ["sunk-cost"] },
    ...{ pick: "A", winner: "A", confidence: percent(), level: "medium", pooled: chances() },
    recommendation: `${advice} ${sentence(30)}`,
    searchWords: searchWords[decisions.indexOf(base)],
    successTest: sentence(20),
    options: ["A", "B", "C"].map((id) => ({ id, label: sentence(4) })),
    forecasters: [...SEATS.map((seat) => forecaster(seat, "advisor")), forecaster("chair", "chair")],
    dissenters: [{ seat: oneOf(SEATS), pick: "B" }],
    dissent: times(2, () => ({ seat: oneOf(SEATS), words: sentence(35) })),
    assumptions: times(3, () => sentence(14)),
    unknowns: times(3, () => sentence(12)),
    breakers: times(3, () => ({ signal: sentence(14), response: sentence(10) })),
  };
  const option = oneOf(["A", "A", "A", "B"]);
  const outcome = {
    ...{ version: 1, recordedAt: startedAt, note: sentence(15), chose: { option, label: option }, breakers: [] },
    result: oneOf(["success", "success", "partial", "failure"]),
    assumptions: times(3, (at) => ({ index: at, held: random() > 0.25 })),
  };
  return lineFor(`run${String(index).padStart(6, "0")}`, `${facts} ${sentence(60)} ${decision}`, entry, [outcome]);
}

async function time(name, repeats, work) {
  const samples = [];
  for (let index = 0; index < repeats; index++) {
    const [clock, cpu] = [performance.now(), process.cpuUsage()];
    await work(index);
    const { user, system } = process.cpuUsage(cpu);
    samples.push({ clock: performance.now() - clock, cpu: (user + system) / 1000 });
  }
  const spread = (key) => {
    const sorted = samples.map((sample) => sample[key]).sort((a, b) => a - b);
    return `median ${sorted[Math.floor(repeats / 2)].toFixed(0)} ms, slowest ${sorted.at(-1).toFixed(0)} ms`;
  };
  console.log(`${name} (n = ${repeats}): clock ${spread("clock")}; CPU ${spread("cpu")}`);
}

const cwd = mkdtempSync(join(tmpdir(), "council-bench-"));
try {
  const place = { cwd, home: cwd, env: {} };
  const { subjects, retold } = readSet("en");
  writeFileSync(join(cwd, "runs.jsonl"), times(RUNS, runFor).join("\n"));
  await time(`import of ${RUNS} runs`, 1, () => importJournal("runs.jsonl", place));
  console.log(`store: ${(statSync(join(cwd, "council.db")).size / 2 ** 20).toFixed(0)} MB`);
  await time("search, a few words", 40, (index) => searchJournal(subjects[index], place));
  await time("search, a whole question", 40, (index) => searchJournal(retold[index], place));
  await time("search, 200 words", 20, () => searchJournal(sentence(200), place));
  await time("the reminder of due reviews", 10, () => countDue(place));
  await time("meta", 5, () => meta(place));
  await time("planning a council: recall and calibration", 5, (at) =>
    preview(retold[at], { ...place, model: "host:x" }),
  );
  await time("delete", 1, () => deleteRun("run000007", place));
} finally {
  rmSync(cwd, { recursive: true });
}
