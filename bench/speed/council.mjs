// Runs the real command against the tests' wire server, and tells what the server saw of it.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { convene, listRuns } from "../../dist/index.js";
import { placeholderAnswer, scriptedModel } from "../../dist/testing.js";
import { compiledWireServer } from "../wire.mjs";
import { COMMAND, scratchFolder, timeNode } from "./measure.mjs";

const DECISION = "Our billing system is failing. Should we rebuild it or buy one?";
const FRAME = { language: "en", options: [{ label: "Rebuild" }, { label: "Buy" }], leansTo: 0 };
const PROSE = "The team has four engineers, and the invoices of last quarter needed two days of repair by hand. ";
const PEAK = fileURLToPath(new URL("peak.cjs", import.meta.url));

const folder = scratchFolder();
const { startWireServer } = await compiledWireServer(folder);

/** Placeholders made as long as a model's sentences, so that the store and the report have their usual work. */
function answerTo({ step, schema }, { proposals, debate }) {
  const [stage, seat] = step.split("/");
  const proposes = proposals && ["red-team", "executor"].includes(seat);
  const fields = {
    frame: FRAME,
    advise: proposes
      ? { pick: "new", proposal: { label: `Plan of ${seat}`, description: PROSE } }
      : { pick: debate || seat !== "red-team" ? "A" : "B", proposal: { label: "", description: "" } },
    science: { scenarios: ["Sales grow", "Sales stall"].map((name) => ({ name, probability: 50 })) },
    review: { consensus: debate ? 5 : 2 },
  };
  return JSON.stringify(placeholderAnswer(schema, fields[stage])).replace(/\[placeholder for [^\]]*\]/g, PROSE + PROSE);
}

/** Some providers are sent only part of a schema, so a scene's answers are made beforehand, in a scripted run. */
export async function answersFor(scene) {
  const answers = new Map();
  const model = scriptedModel((call) => answers.set(call.step, answerTo(call, scene)).get(call.step));
  const home = join(folder, "rehearsals");
  await convene(DECISION, { home, cwd: folder, env: {}, model, mode: scene.mode, force: true, seed: 1 });
  const repeat = [...answers.keys()].find((step) => /\/\d+$/.test(step));
  if (repeat) throw new Error(`The scene's answer was refused, which led to ${repeat}.`);
  return answers;
}

/** Every council has an empty store of its own, made beforehand. */
export async function holdCouncil({ model, mode, answers, callMs }) {
  const calls = [];
  const server = await startWireServer(async ({ step }) => {
    const start = performance.now();
    await sleep(callMs);
    calls.push({ step, start, end: performance.now() });
    if (!answers.has(step)) throw new Error(`The scene has no step ${step}.`);
    return answers.get(step);
  });
  try {
    const args = [DECISION, "--model", model, "--mode", mode, "--force", "--seed", "1"];
    const env = { ...server.env, COUNCIL_HOME: join(folder, crypto.randomUUID()) };
    await listRuns({ home: env.COUNCIL_HOME, cwd: folder, env: {} });
    const run = await timeNode(["--require", PEAK, COMMAND, ...args], { cwd: folder, env });
    if (calls.length !== answers.size) throw new Error(`${model} got ${calls.length} calls, not ${answers.size}.`);
    const peakMb = (Number(/peak KiB (\d+)/.exec(run.stderr)[1]) * 1024) / 1e6;
    return { ...run, peakMb, calls: calls.toSorted((a, b) => a.end - b.end) };
  } finally {
    await server.close();
  }
}

/** The longest chain of calls in which each arrived after the one before it was answered. */
export function longestChain(calls) {
  const chain = [];
  for (const call of calls) if (call.start >= (chain.at(-1)?.end ?? 0)) chain.push(call);
  return chain;
}
