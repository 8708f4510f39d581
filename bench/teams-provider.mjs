// The provider's side of bench/teams.mjs. It numbers every call, and gives the number back as the count of input
// tokens, so that each stored answer can be traced to the call that it came from.
import { setTimeout as sleep } from "node:timers/promises";
import { convene } from "../dist/index.js";
import { placeholderAnswer, scriptedModel } from "../dist/testing.js";
import { compiledWireServer } from "./wire.mjs";

const FRAME = { language: "en", options: [{ label: "Rebuild" }, { label: "Buy" }], leansTo: 0 };

/** What goes over the wire lacks some of a schema's rules, so answers are made from those of a scripted run. */
async function rehearsedSchemas(home) {
  const model = scriptedModel(({ step }) => (step === "frame" ? FRAME : undefined));
  await convene("Rebuild billing or buy it?", { home, cwd: home, env: {}, model, mode: "standard", force: true });
  return new Map(model.calls.map(({ step, schema }) => [step, schema]));
}

/** It answers nothing before `begin`, so that no council ends before the last has started. */
export async function startProvider(folder, callMs) {
  const { startWireServer } = await compiledWireServer(folder);
  const schemas = await rehearsedSchemas(folder);
  const calls = [];
  let begin;
  const begun = new Promise((resolve) => {
    begin = resolve;
  });
  const server = await startWireServer(async ({ headers, step, schema }) => {
    server.requests.length = 0;
    if (step === "check") return "ok";
    // A repeat's header ends in its count.
    const number = calls.push({ run: headers["x-council-run"], step: step.replace(/\/\d+$/, "") });
    await begun;
    await sleep(callMs * (0.5 + ((number * 0.618) % 1)));
    const text = JSON.stringify(
      placeholderAnswer(schemas.get(calls[number - 1].step) ?? schema, step.startsWith("frame") ? FRAME : {}),
    );
    return { text, usage: { input: number, output: 300 } };
  });
  return { ...server, calls, begin };
}

/** `replies` are the store's. A call that came after the one whose answer is stored asked a stored step again. */
export function judge(calls, replies) {
  const firstStored = new Map();
  for (const { run, step, usage } of replies) {
    const call = calls[usage.input - 1];
    if (call?.run !== run || call.step !== step) throw new Error(`The provider never gave ${run} its ${step}.`);
    firstStored.set(`${run} ${step}`, Math.min(usage.input, firstStored.get(`${run} ${step}`) ?? Infinity));
  }
  const askedAgain = calls.filter(({ run, step }, index) => index + 1 > firstStored.get(`${run} ${step}`)).length;
  return { askedAgain, lost: calls.length - askedAgain - firstStored.size };
}
