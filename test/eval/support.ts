import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate } from "../../src/index.js";
import { scriptedModel } from "../../src/testing.js";
import { scratch } from "../support/council.js";

/** Two options each. The paper says which is right, so that a script can be as right or wrong as it likes. */
export function questionsIn({ cwd }, count, fields = () => ({})) {
  const lines = Array.from({ length: count }, (_, index) => {
    const answer = index % 2 === 0 ? "Oak" : "Elm";
    const question = { id: `n${index}`, question: `Which site for depot ${index}?`, options: ["Oak", "Elm"], answer };
    return JSON.stringify({ ...question, context: `The survey favours ${answer}.`, ...fields(index) });
  });
  writeFileSync(join(cwd, "questions.jsonl"), lines.join("\n"));
  return "questions.jsonl";
}

/** A seeded number from 0 to 1. */
export const roll = (...keys) => createHash("sha256").update(keys.join(" ")).digest().readUInt32BE() / 2 ** 32;

/** What a script needs to know of an evaluation's call. */
export function read({ step: key, prompt }) {
  const [, step, number] = /^(.*)\/q(\d+)-\w+(?:\/\d+)?$/.exec(key);
  const idOf = (label) => new RegExp(`^([AB]): ${label}`, "m").exec(prompt)?.[1];
  const [right, wrong] = (number % 2 === 1 ? ["Oak", "Elm"] : ["Elm", "Oak"]).map(idOf);
  return { step, stage: step.split("/")[0], number: Number(number), right, wrong, prompt };
}

export const model = (script = () => undefined, options = undefined) =>
  scriptedModel((call) => script(read(call)), options);

export async function evaluation(script, { count = 2, fields, modelOptions, ...options } = {}) {
  const place = scratch();
  const scripted = model(script, modelOptions);
  const file = questionsIn(place, count, fields);
  const result = await evaluate(file, { ...place, model: scripted, ...options });
  const trials = result.files ? JSON.parse(readFileSync(result.files.trials, "utf8")).trials : [];
  const arm = (id) => result.figures.arms.find((one) => one.id === id);
  return { ...result, place, file, model: scripted, trials, arm, calls: scripted.calls.map(read) };
}
