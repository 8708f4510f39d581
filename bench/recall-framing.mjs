// Whether a model that frames keeps related decisions and no others. Run `npm run build` first.
//   node bench/recall-framing.mjs start DIR            writes DIR/batch-N.jsonl, each line {id, system, prompt, schema}
//   node bench/recall-framing.mjs score DIR FILE...    submits answers, each line {id, answer}, and counts what the advisors get
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { convene, next, preview, submit } from "../dist/index.js";
import { buildJournal, decisionsOf, idFor, LANGUAGES, readSet } from "./recall/journal.mjs";

const BATCH = 14;
const RELATED = { en: [0, 8, 16, 24, 32, 36], de: [1, 13, 25], ja: [2, 14, 26] };
const SETTINGS = { model: "host:bench", mode: "quick", force: true };

const [action, given, ...files] = process.argv.slice(2);
if (!["start", "score"].includes(action) || !given) throw new Error("Give start DIR, or score DIR FILE...");
const folder = resolve(given);
const keyFile = join(folder, "key", "cases.json");

async function start() {
  mkdirSync(join(folder, "key"), { recursive: true });
  const cases = [];
  const requests = [];
  for (const language of LANGUAGES) {
    const place = await buildJournal(join(folder, "key"), language);
    const { retold } = readSet(language);
    const related = RELATED[language].map((index) => ({ text: retold[index], related: idFor(language, index) }));
    for (const one of [...readSet("unrelated")[language].map((text) => ({ text, related: null })), ...related]) {
      const offered = (await preview(one.text, { ...place, ...SETTINGS })).history.map(({ id }) => id);
      const { id, requests: waiting } = await convene(one.text, { ...place, ...SETTINGS });
      const { system, prompt, schema } = waiting.find(({ step }) => step === "frame");
      cases.push({ ...one, id, language, place, offered });
      requests.push({ id, system, prompt, schema });
    }
  }
  writeFileSync(keyFile, JSON.stringify(cases, null, 1));
  // Ids are random, so this mixes the related with the unrelated.
  requests.sort((a, b) => a.id.localeCompare(b.id));
  for (let batch = 0; batch * BATCH < requests.length; batch++) {
    const file = join(folder, `batch-${batch + 1}.jsonl`);
    const lines = requests.slice(batch * BATCH, (batch + 1) * BATCH).map((request) => `${JSON.stringify(request)}\n`);
    writeFileSync(file, lines.join(""));
    console.log(file);
  }
}

/** The journal's decisions that stand in an advisor's real prompt. Null if framing has no accepted answer. */
async function recalledBy({ id, language, place }) {
  const advisor = (await next(id, place)).requests?.find(({ step }) => step.startsWith("advise/"));
  if (!advisor) return null;
  return decisionsOf(language).flatMap(([, decision, advice], index) =>
    advisor.prompt.includes(`${decision}\nAdvice then: ${advice}`) ? [idFor(language, index)] : [],
  );
}

async function score() {
  const cases = JSON.parse(readFileSync(keyFile, "utf8"));
  for (const line of files.flatMap((file) => readFileSync(file, "utf8").split("\n")).filter((line) => line.trim())) {
    const { id, answer } = JSON.parse(line);
    const { problems } = await submit(id, "frame", answer, cases.find((one) => one.id === id).place);
    if (problems.length > 0) console.error(`  ${id} was not accepted: ${problems.join(" ")}`);
  }
  for (const one of cases) one.recalled = await recalledBy(one);
  const answered = cases.filter(({ recalled }) => recalled !== null);
  const unrelated = answered.filter(({ related }) => related === null);
  const related = answered.filter(({ related }) => related !== null);
  for (const { text, recalled, related } of answered) {
    if (recalled.join() !== (related ?? "")) console.error(`  wanted [${related ?? ""}], got [${recalled}]: ${text}`);
  }
  const count = (some, test) => `${some.filter(test).length} of ${some.length}`;
  console.log(`Answered: ${answered.length} of ${cases.length}`);
  console.log(`Unrelated decisions that were offered candidates: ${count(unrelated, (one) => one.offered.length > 0)}`);
  console.log(`Unrelated decisions that recalled nothing: ${count(unrelated, (one) => one.recalled.length === 0)}`);
  console.log(
    `Related decisions that were offered theirs: ${count(related, (one) => one.offered.includes(one.related))}`,
  );
  console.log(`Related decisions that recalled theirs: ${count(related, (one) => one.recalled.includes(one.related))}`);
}

await (action === "start" ? start() : score());
