import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { convene } from "../../src/index.js";
import { scriptedModel } from "../../src/testing.js";
import { DECISION, script } from "../support/council.js";

export const VERDICT = {
  pick: "A",
  recommendation: "Rebuild it in stages.",
  assumptions: [
    { assumption: "The team stays.", check: "Ask them.", heldBy: [] },
    { assumption: "Volumes are flat.", check: "Look.", heldBy: [] },
  ],
  breakers: [{ signal: "Two engineers resign.", response: "Stop." }],
};

export function modelWith(answers = {}) {
  const model = scriptedModel(script({ "chair/consensus": VERDICT, ...answers }));
  const prompts = (step = "") =>
    model.calls.filter((call) => call.step.startsWith(step)).map((call) => `${call.system}\n${call.prompt}`);
  return { model, prompts };
}

/** Holds a Quick council in a store that other councils share. */
export async function decide(place, decision = DECISION, answers = {}, options = {}) {
  const { model, prompts } = modelWith(answers);
  return { ...(await convene(decision, { ...place, model, mode: "quick", seed: 1, ...options })), prompts };
}

export function fileIn({ cwd }, name, content) {
  writeFileSync(join(cwd, name), content);
  return join(cwd, name);
}

export const readIn = ({ cwd }, name) => readFileSync(join(cwd, name), "utf8");

export const SKILL_LINES = [
  {
    ts: "2026-02-03T10:00:00Z",
    question_sha1_prefix: "0a1b2c3d",
    mode: "Standard",
    biases_flagged: ["Sunk cost"],
    advisors_confidence: { red_team: "High", outsider: null },
    chairman_confidence: "low",
    recommendation_one_liner: "Close the ferry route.",
    dissent_ledger: ["Islanders depend on it."],
    html_path: "reports/ferry.html",
    outcome: "closed in May",
  },
  { ts: "2026-03-01T08:00:00Z", question_sha1_prefix: "ffee0011", recommendation_one_liner: "Keep the orchard." },
  { ts: "2026-04-01T08:00:00Z", question_sha1_prefix: "ffee0011", recommendation_one_liner: "Sell the orchard." },
  { ts: "2026-05-09", question_id: "q2026-05-09", recommendation_one_liner: "Hire a glazier.", consensus_strength: 4 },
].map((line) => JSON.stringify(line));
