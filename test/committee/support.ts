import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { conveneCommittee } from "../../src/index.js";
import { scriptedModel } from "../../src/testing.js";
import { scratch, script } from "../support/council.js";

export const QUESTION = "Our branch loses money every year. Should we close it or renew the lease?";

export const MEMBERS = [
  ["chairwoman", "Ingrid Okafor", "Presides over the trustees"],
  ["treasurer", "Bao Lindqvist", "Keeper of the reserves"],
  ["advocate", "Noor Castellano", "Voice of the savers"],
  ["registrar", "Tomasz Adeyemi", "Holder of the seal"],
  ["surveyor", "Yuki Brandvold", "Warden of the premises"],
].map(([id, name, role], index) => ({ id, name, role, persona: `Weighs PERSONA${index} above all.` }));

export const IDS = MEMBERS.map(({ id }) => id);

export function board(changes = {}) {
  return { name: "Harbour board", speaker: "chairwoman", members: MEMBERS, ...changes };
}

/** The member whom a step key names. */
export const seatOf = (step) => step.split("/").find((part) => IDS.includes(part));

const FRAMING = {
  language: "en",
  decision: "Close the branch, or renew?",
  options: [{ label: "Close" }, { label: "Renew" }, { label: "Shrink" }],
  leansTo: 0,
};

/** Answers by step key or stage, as for a council. Unless told otherwise, nobody drifts. */
export function meetingScript({ select, ...answers } = {}) {
  return script({ drift: { score: 5 }, ...answers, select: { ...FRAMING, ...select } });
}

export async function meet(
  answers = {},
  { institution = board(), question = QUESTION, place = scratch(), files = {}, ...options } = {},
) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(place.cwd, name), text);
  const model = scriptedModel(meetingScript(answers));
  const result = await conveneCommittee(institution, question, { ...place, model, seed: 1, ...options });
  const promptOf = (step) => model.calls.find((call) => call.step === step).prompt;
  const stepsHolding = (text) =>
    model.calls
      .filter((call) => JSON.stringify(call).includes(text))
      .map(({ step }) => step)
      .sort();
  return { ...result, place, model, promptOf, stepsHolding, steps: model.calls.map(({ step }) => step) };
}

/** A script's votes, from a pick and a confidence for each member in turn. */
export function voting(votes) {
  return ({ step }) => {
    const [pick, confidence] = votes[IDS.indexOf(seatOf(step))];
    return { pick, confidence, reason: `The vote of seat ${IDS.indexOf(seatOf(step))}.`, movedBy: "" };
  };
}
