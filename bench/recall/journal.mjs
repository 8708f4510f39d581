// Builds the journals that the recall measurements search, through the product's own import.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { searchWordsIn } from "../../dist/council/briefing.js";
import { importJournal } from "../../dist/index.js";

export const LANGUAGES = ["en", "de", "ja"];

export function readSet(name) {
  return parse(readFileSync(new URL(`${name}.yaml`, import.meta.url), "utf8"));
}

/** A line of an export. It has an entry and no record, as an imported decision has. */
export function lineFor(id, question, fields, outcomes = []) {
  const startedAt = fields.startedAt ?? "2026-03-02T12:00:00.000Z";
  const entry = {
    ...{ version: 1, id, source: "council", startedAt, trial: false, revisits: null, mode: "standard", kind: "other" },
    ...{ language: null, pick: null, winner: null, confidence: null, level: null, pooled: {}, biases: null },
    ...{ forecasters: [], dissenters: [], assumptions: [], withheld: [], options: [], unknowns: [], breakers: [] },
    ...{ dissent: [], successTest: null, reviewDate: null, files: { report: null, transcript: null }, ...fields },
  };
  const run = { id, protocol: "claude-council", question, startedAt, status: "done", headline: entry.recommendation };
  return JSON.stringify({ format: "decision-council", version: 1, run, log: [], record: null, entry, outcomes });
}

/** The 200 decisions of a language as [facts, question, advice]. The first 40 have a rephrasing as well. */
export function decisionsOf(language) {
  const { pairs, subjects, forms } = readSet(language);
  const others = subjects.flatMap((subject, index) =>
    [index, index + 3].map((form) => forms[form % forms.length].map((text) => text.replaceAll("X", subject))),
  );
  if (pairs.some((pair) => pair.length !== 4) || others.some((other) => other.length !== 3)) {
    throw new Error(`${language}.yaml has a text with a comma that is not in quotes.`);
  }
  return [...pairs, ...others];
}

export const idFor = (language, index) => `${language}${String(index).padStart(3, "0")}`;

export const opaqueIdOf = ([facts, question]) =>
  createHash("sha256").update(`${facts} ${question}`).digest("hex").slice(0, 6);

export const wordsFile = (language) => new URL(`words-${language}.jsonl`, import.meta.url);

/** The search words that a model wrote for each of `decisionsOf`, read as the product reads framing's answer. */
export function searchWordsOf(language) {
  const answers = readFileSync(wordsFile(language), "utf8").trim().split("\n").map(JSON.parse);
  const byId = new Map(answers.map(({ id, words }) => [id, words]));
  return decisionsOf(language).map((decision) => searchWordsIn(byId.get(opaqueIdOf(decision))));
}

/** Returns the library's options for a journal of these decisions under `folder`. */
export async function buildJournal(folder, language, { withWords = true } = {}) {
  const place = { cwd: folder, home: join(folder, withWords ? language : `${language}-bare`), env: {} };
  const words = withWords ? searchWordsOf(language) : [];
  const lines = decisionsOf(language).map(([facts, decision, recommendation], index) => {
    const entry = { decision, recommendation, language, searchWords: words[index] };
    return lineFor(idFor(language, index), `${facts} ${decision}`, entry);
  });
  const file = join(folder, `journal-${language}.jsonl`);
  writeFileSync(file, lines.join("\n"));
  const { damaged } = await importJournal(file, place);
  if (damaged.length > 0) throw new Error(JSON.stringify(damaged));
  return place;
}
