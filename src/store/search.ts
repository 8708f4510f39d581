import type { Kysely } from "kysely";
import type { Decision } from "../core/journal.js";
import type { StoredRun } from "../core/store.js";
import { stemsOf, termsOf, wordsOf } from "../core/terms.js";
import type { SearchIndex } from "./backend.js";
import { readDecisions } from "./journal.js";
import { readRun } from "./runs.js";
import type { Tables } from "./tables.js";

/** Counting a term takes time for each run that holds it, so a large journal is asked about fewer. */
const LOOKED_UP = { most: 3_000, fewest: 100, termsTimesRuns: 1_000_000 };
const MOST_TERMS_RANKED = 100;
/** Ranking takes time for each run that holds each term. The commonest terms cost most and tell least. */
const MOST_MATCHES_RANKED = 10_000;
/** Of the best match's score. */
const WEAKEST_SHARE = 0.25;

function textsOf({ entry, outcomes }: Decision): string[] {
  const { decision, options, successTest, assumptions, unknowns, breakers, dissent } = entry;
  return [
    decision,
    ...(entry.searchWords ?? []),
    ...options.map(({ label }) => label),
    successTest ?? "",
    ...assumptions,
    ...unknowns,
    ...breakers.map(({ signal }) => signal),
    ...dissent.map(({ words }) => words),
    ...outcomes.flatMap(({ note, chose }) => [note ?? "", chose?.label ?? ""]),
  ];
}

export async function indexRun(db: Kysely<Tables>, index: SearchIndex, id: string): Promise<void> {
  const run = await db
    .selectFrom("runs")
    .select(["number", "question", "headline"])
    .where("id", "=", id)
    .executeTakeFirstOrThrow();
  const texts = [run.question, run.headline ?? "", ...(await readDecisions(db, [id])).flatMap(textsOf)];
  await index.remove(db, run.number);
  await index.add(db, run.number, termsOf(texts.join("\n")));
}

/** How many runs hold each of these terms, the rarest first. A term that none holds is left out. */
async function countsOf(db: Kysely<Tables>, index: SearchIndex, words: string[]): Promise<Map<string, number>> {
  const last = await db.selectFrom("runs").select("number").orderBy("number", "desc").limit(1).executeTakeFirst();
  const affordable = Math.max(LOOKED_UP.fewest, LOOKED_UP.termsTimesRuns / (last?.number ?? 1));
  // Long words tell most.
  const terms = words.toSorted((a, b) => b.length - a.length).flatMap((word) => [word, ...stemsOf(word)]);
  const wanted = [...new Set(terms)].slice(0, Math.min(LOOKED_UP.most, affordable));
  const rows = await index.count(db, wanted);
  return new Map(rows.map(({ term, doc }) => [term, doc]));
}

/** "Leasing" may find "lease", which starts alike, but "zebrafish" must not find "fish". */
function isKnown(word: string, counts: Map<string, number>): boolean {
  const stems = stemsOf(word);
  const opening = stems.find((stem) => stem.length > 3) ?? word;
  return counts.has(opening) || stems.filter((stem) => counts.has(stem)).length > stems.length / 2;
}

async function termsToRank(db: Kysely<Tables>, index: SearchIndex, text: string, loose: boolean): Promise<string[]> {
  const words = [...new Set(wordsOf(text))];
  const counts = await countsOf(db, index, words);
  const kept = new Set(
    words.filter((word) => loose || isKnown(word, counts)).flatMap((word) => [word, ...stemsOf(word)]),
  );
  const terms: string[] = [];
  let matches = 0;
  for (const [term, runs] of [...counts].filter(([term]) => kept.has(term)).slice(0, MOST_TERMS_RANKED)) {
    matches += runs;
    if (terms.length === 0 || matches <= MOST_MATCHES_RANKED) terms.push(term);
  }
  return terms;
}

/** Recall takes every match, since framing sorts them out. A person is spared those that share only a syllable. */
export async function searchRuns(
  db: Kysely<Tables>,
  index: SearchIndex,
  text: string,
  { limit, recallable = false }: { limit: number; recallable?: boolean },
): Promise<StoredRun[]> {
  const terms = await termsToRank(db, index, text, recallable);
  if (terms.length === 0) return [];
  const rows = await index.rank(db, terms, { limit, recallable });
  const least = recallable ? 0 : (rows[0]?.score ?? 0) * WEAKEST_SHARE;
  const runs: StoredRun[] = [];
  for (const { id, score } of rows) {
    const run = score >= least && (await readRun(db, id));
    if (run) runs.push(run);
  }
  return runs;
}
