// Seeded councils and meetings against a provider that fails one call in ten, in processes that are killed at random.
// Usage: npm run build && node bench/chaos.mjs [--runs 1000] [--seed 1]
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { getRun, listRuns, preview, previewCommittee } from "../dist/index.js";
import { CHECKS, diedInFlight, marksIn } from "./chaos-checks.mjs";
import { chance, FAULTS, PRICE, startProvider } from "./chaos-provider.mjs";

const flags = { runs: { type: "string", default: "1000" }, seed: { type: "string", default: "1" } };
const { runs: wanted, seed } = parseArgs({ options: flags }).values;
if (!/^[1-9]\d*$/.test(wanted)) throw new Error("--runs takes a whole number above 0.");
const count = Number(wanted);
const isShort = count < 100;

const KINDS = ["quick", "standard", "deep", "auto", "staged", "rounds"];
const BOARD = fileURLToPath(new URL("../examples/institutions/credit-union-board.yaml", import.meta.url));
const WORKERS = isShort ? 1 : 2;
const AT_ONCE = 16;
/** The share of runs that set off a kill, which hits every run in that process. */
const KILLERS = 0.02;
const MOST_RAISES = 12;

const root = mkdtempSync(join(tmpdir(), "council-chaos-"));
const runs = Array.from({ length: count }, (_, index) => ({
  ...{ index, kind: KINDS[index % KINDS.length], calls: [], kills: new Map(), life: 0, raises: 0 },
  tight: chance(seed, index, "tight") < 0.2,
  killsAt: index === 1 || chance(seed, index, "kill") < KILLERS ? 1 + Math.floor(chance(seed, index, "at") * 12) : 0,
}));
const provider = await startProvider(runs, {
  ...{ seed, longWaits: !isShort },
  heard: ({ calls, killsAt, child, index }) =>
    calls.length === killsAt && setTimeout(() => child.kill("SIGKILL"), chance(seed, index, "delay") * 50),
});

function optionsFor({ index, life, budget }) {
  const home = join(root, String(index));
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, "config.yaml"), JSON.stringify({ models: { "compatible:served": { price: PRICE } } }));
  const env = {
    COUNCIL_BASE_URL: `${provider.url}/${index}/v1`,
    COUNCIL_API_KEY: `life-${life}`,
    COUNCIL_IDLE_SECONDS: isShort ? "10" : "20",
  };
  return { home, cwd: home, env, model: "compatible:served", seed: index, budget };
}

async function storedMarks(run) {
  const options = optionsFor(run);
  const [stored] = await listRuns(options);
  return marksIn(stored ? (await getRun(stored.id, options)).log : []);
}

for (const kind of KINDS) {
  const options = optionsFor(runs[0]);
  const { estimate } = await (kind === "staged" || kind === "rounds"
    ? previewCommittee(BOARD, "Should we close it?", { ...options, protocol: kind })
    : preview("Should we close it?", { ...options, mode: kind }));
  for (const run of runs.filter((one) => one.kind === kind))
    run.budget = estimate.costUsd.high * (run.tight ? 0.3 + chance(seed, run.index, "budget") : 1.5);
}

const queue = [...runs];
let kills = 0;

/** A budget stop is resumed with more, as its message asks. Any other stop counts, and is resumed with no faults. */
async function settle(run, { status, record, stop }) {
  const asked = stop?.cause === "budget" && /--budget ([\d.]+) or more/.exec(stop.message);
  if (asked && run.raises++ < MOST_RAISES) run.budget = Math.max(run.budget, Number(asked[1])) * 1.2;
  else if (status !== "done" && !run.calm) Object.assign(run, { stop, calm: true });
  else {
    Object.assign(run, { record, stored: await storedMarks(run) });
    const ended = runs.filter(({ stored }) => stored).length;
    if (ended % 50 === 0) console.error(`${ended} of ${count} runs have ended.`);
    return;
  }
  queue.unshift(run);
}

/** One process, from its start until it is killed or has nothing left to do. */
async function life() {
  const child = fork(fileURLToPath(new URL("chaos-worker.mjs", import.meta.url)), { env: {} });
  const held = new Set();
  let settling = Promise.resolve();
  child.on("error", () => {});
  child.on("message", ({ index, result }) => {
    settling = settling.then(async () => {
      if (held.delete(runs[index])) await settle(runs[index], result);
      if (child.killed || !child.connected) return;
      for (const run of queue.splice(0, AT_ONCE - held.size)) {
        held.add(Object.assign(run, { child, life: run.life + 1 }));
        child.send({ index: run.index, kind: run.kind, options: optionsFor(run) });
      }
      if (held.size === 0) child.disconnect();
    });
  });
  const [, signal] = await once(child, "exit");
  await settling;
  if (held.size > 0 && signal !== "SIGKILL") throw new Error("A worker died by itself.");
  if (held.size > 0) kills++;
  for (const run of held) run.kills.set(run.life, await storedMarks(run));
  queue.unshift(...held);
}

try {
  await Promise.all(
    Array.from({ length: WORKERS }, async () => {
      while (queue.length > 0) await life();
    }),
  );
} finally {
  provider.close();
  rmSync(root, { recursive: true, force: true });
}

const calls = runs.flatMap((run) => run.calls);
const faults = calls.flatMap(({ fault }) => fault ?? []);
const inFlight = runs.flatMap((run) => run.calls.filter((call) => call.usable && diedInFlight(run, call)));
const having = (test) => runs.filter(test).length;
console.log(
  `${count} runs on seed ${seed}: ${calls.length} calls, ${faults.length} faults of ${new Set(faults).size} of ${Object.keys(FAULTS).length} kinds.`,
);
console.log(
  `${kills} kills hit ${having((run) => run.kills.size)} runs, with ${inFlight.length} answers on their way.`,
);
console.log(
  `Resumed with a higher budget: ${having((run) => run.raises && run.tight)} of ${having((run) => run.tight)} tight runs, ${having((run) => run.raises && !run.tight)} others.\n`,
);

function report(name, figure, target, met) {
  console.log(`${name.padEnd(54)}${String(figure).padStart(7)}   target ${target.padEnd(14)}${met ? "met" : "MISSED"}`);
  if (!met) process.exitCode = 1;
}

const verdicts = having(({ record, stop }) => record && !stop) / count;
report("Runs that reach a verdict", `${(verdicts * 100).toFixed(1)}%`, "at least 99%", verdicts >= 0.99);
const { child: _, ...sound } = runs.find(({ record, stop }) => record?.positions.length && !stop);
for (const { name, count: countIn, spoil } of CHECKS) {
  const copy = structuredClone(sound);
  spoil(copy);
  if (countIn(copy) <= countIn(sound)) throw new Error(`The check "${name}" misses a planted fault.`);
  const wrong = runs.filter((run) => countIn(run) > 0);
  report(
    name,
    wrong.reduce((total, run) => total + countIn(run), 0),
    "0",
    wrong.length === 0,
  );
  for (const { index, kind, calls } of wrong.slice(0, 3))
    console.error(
      `  run ${index} (${kind}): ${calls.map(({ step, life, fault }) => `${life}:${step}${fault ? ` [${fault}]` : ""}`).join(", ")}`,
    );
}
for (const { index, stop } of runs.filter((run) => run.stop)) console.error(`Run ${index} stopped. ${stop.message}`);
