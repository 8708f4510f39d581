// Has a model write the search words for the recall journals. Run `npm run build` first.
//   node bench/recall-words.mjs ask DIR     writes DIR/LANGUAGE.txt: framing's instruction and the 200 decisions
//   node bench/recall-words.mjs keep DIR    checks the answers in DIR/LANGUAGE.jsonl and copies them to bench/recall/
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SEARCH_WORDS } from "../dist/council/stages/frame.js";
import { decisionsOf, LANGUAGES, opaqueIdOf, wordsFile } from "./recall/journal.mjs";

const [action, folder] = process.argv.slice(2);
if (!["ask", "keep"].includes(action) || !folder) throw new Error("Give ask DIR or keep DIR.");

/** In the order of their hashes, so that neither id nor place tells which have a rephrasing. */
function shuffled(language) {
  return decisionsOf(language)
    .map((decision) => ({ id: opaqueIdOf(decision), text: `${decision[0]} ${decision[1]}` }))
    .sort((a, b) => a.id.localeCompare(b.id));
}

function ask(language) {
  const parts = [
    "Each line at the end is one user's text about a decision. Take each by itself, and write this field for it:",
    SEARCH_WORDS,
    'Answer with one line of JSON for each decision, and nothing else: {"id": "its id", "words": "the searchWords string"}',
    shuffled(language)
      .map((decision) => JSON.stringify(decision))
      .join("\n"),
  ];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${language}.txt`), `${parts.join("\n\n")}\n`);
}

function keep(language) {
  const lines = readFileSync(join(folder, `${language}.jsonl`), "utf8").split("\n");
  const answers = lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
  const kept = shuffled(language).map(({ id }) => {
    const { words } = answers.find((answer) => answer.id === id) ?? {};
    if (typeof words !== "string") throw new Error(`${language}.jsonl has no words for ${id}.`);
    return `${JSON.stringify({ id, words })}\n`;
  });
  writeFileSync(wordsFile(language), kept.join(""));
}

for (const language of LANGUAGES) (action === "ask" ? ask : keep)(language);
