import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";
import { convene, next, submit } from "../../src/index.js";
import { placeholderAnswer, scriptedModel } from "../../src/testing.js";

export const SEATS = ["red-team", "first-principles", "expansionist", "outsider", "executor"];
export const DECISION = "Our billing system is failing. Should we rebuild it or buy one?";
export const COMMAND = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Library options for a store and a folder of this test's own, with no key in sight. */
export function scratch() {
  const cwd = mkdtempSync(join(tmpdir(), "council test "));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  return { cwd, home: join(cwd, "home"), env: {} };
}

const FRAME = {
  language: "en",
  decision: "Rebuild billing, or buy it?",
  options: [{ label: "Rebuild" }, { label: "Buy" }],
  leansTo: 0,
  stakes: "medium",
  reversibility: "costly",
};

/** A script from answers by step key, or by stage for all its seats. An answer may be a function of the call. */
export function script(answers = {}) {
  return async (call) => {
    const step = call.step.replace(/\/\d+$/, "");
    const key = [call.step, step, step.split("/")[0]].find((name) => name in answers);
    const answer = await (typeof answers[key] === "function" ? answers[key](call) : answers[key]);
    const isFields = answer === undefined || answer.constructor === Object;
    return step.startsWith("frame") && isFields ? { ...FRAME, ...answer } : answer;
  };
}

/** Holds a council on a scripted model. */
export async function council(answers = {}, { decision = DECISION, modelOptions, ...options } = {}) {
  const place = scratch();
  const model = scriptedModel(script(answers), modelOptions);
  const result = await convene(decision, { ...place, model, mode: "standard", seed: 1, ...options });
  const promptOf = (step) => model.calls.find((call) => call.step === step).prompt;
  return { ...result, place, model, promptOf, steps: model.calls.map((call) => call.step) };
}

/** Answers a host's run to its end. `choose` picks which waiting request is answered next. */
export async function answerAsHost(id, answer, place, choose = (requests) => requests[0]) {
  let run = await next(id, place);
  while (run.status === "waiting") {
    const request = choose(run.requests);
    const fields = await answer(request);
    const text = typeof fields === "string" ? fields : placeholderAnswer(request.schema, fields);
    ({ run } = await submit(id, request.step, text, place));
  }
  return run;
}

/** Runs the built command with nothing of this machine's environment. `child` is the process. */
export function command(args, { cwd, home, env }, input = "") {
  const options = { cwd, env: { COUNCIL_HOME: home, ...env }, maxBuffer: 2 ** 26 };
  const running = promisify(execFile)(process.execPath, [COMMAND, ...args], options);
  const { child } = running;
  child.stdin.on("error", () => {});
  child.stdin.end(input);
  const finished = running
    .catch((error) => error)
    .then(({ stdout, stderr }) => ({ code: child.exitCode, stdout, stderr }));
  return Object.assign(finished, { child });
}
