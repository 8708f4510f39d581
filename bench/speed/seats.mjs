// The work that every side of the embedded benchmark does: five seats write 150 tokens each on a 1,200-token brief.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { obtainModelFile } from "../../dist/models/local/model-file.js";

export const ANSWER_TOKENS = 150;
export const SYSTEM = "You advise the owner of a small business.";
export const SEATS = ["Red Team", "First Principles", "Expansionist", "Outsider", "Executor"].map(
  (seat) => `${seat} is your seat. List the points that decide the matter from that side.`,
);

/** Too long to finish, so that no answer ends early. Its bounds are the ones that the trial model always gets. */
const points = { type: "array", minItems: 60, maxItems: 60, items: { type: "string", minLength: 1, maxLength: 60 } };
export const SCHEMA = { type: "object", properties: { points }, required: ["points"], additionalProperties: false };

const root = fileURLToPath(new URL("../..", import.meta.url));
const { COUNCIL_MODELS_DIR, HF_ENDPOINT } = process.env;
export const CONTEXT = {
  env: { HF_ENDPOINT },
  modelsDir: COUNCIL_MODELS_DIR || join(root, "node_modules/.cache/council-models"),
  settings: {},
  signal: new AbortController().signal,
  notify() {},
};

export const trialWeights = () => obtainModelFile({ kind: "trial" }, CONTEXT);

let briefs = 100;

/** 1,200 tokens. Each opens with a number of its own, so that no side finds it in a cache. */
export function newBrief() {
  const week = (_, at) =>
    `In week ${at + 10} the bakery sold ${((at * 37) % 90) + 410} loaves and turned some customers away.\n`;
  return `${++briefs}. Should we open a second shop this year?\n${Array.from({ length: 54 }, week).join("")}`;
}

/** Times one side, and refuses a round in which it wrote more or less than the others. */
export async function timeSeats(answerAll) {
  const brief = newBrief();
  const start = performance.now();
  const counts = await answerAll(brief);
  const seconds = (performance.now() - start) / 1000;
  if (counts.length !== SEATS.length || counts.some(({ output }) => output !== ANSWER_TOKENS)) {
    throw new Error(`A seat did not write ${ANSWER_TOKENS} tokens: ${JSON.stringify(counts)}`);
  }
  return { seconds, promptTokens: counts.map(({ input }) => input).join(", ") };
}

export async function oneAtATime(items, work) {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}
