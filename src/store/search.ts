import { type Kysely, sql } from "kysely";
import type { Decision } from "../core/journal.js";
import type { StoredRun } from "../core/store.js";
import { termsOf } from "../core/terms.js";
import { readDecisions } from "./journal.js";
import { selectRuns } from "./runs.js";
import type { Tables } from "./tables.js";

const MOST_TERMS_LOOKED_UP = 600;
const MOST_TERMS_RANKED = 100;
/** Ranking takes time for each run that holds each term. The commonest terms cost most and tell least. */
const MOST_MATCHES_RANKED = 12_000;

function textsOf({ entry, outcomes }: Decision): string[] {
  const { decision, options, successTest, assumptions, unknowns, breakers, dissent } = entry;
  return [
    decision,
    ...options.map(({ label }) => label),
    successTest ?? "",
    ...assumptions,
    ...unknowns,
    ...breakers.map(({ signal }) => signal),
    ...dissent.map(({ words }) => words),
    ...outcomes.flatMap(({ note, chose }) => [note ?? "", chose?.label ?? ""]),
  ];
}

export async function unindexRun(db: Kysely<Tables>, id: string): Promise<void> {
  await sql`delete from search where rowid = (select number from runs where id = ${id})`.execute(db);
}

export async function indexRun(db: Kysely<Tables>, id: string): Promise<void> {
  const run = await selectRuns(db).where("id", "=", id).executeTakeFirstOrThrow();
  const texts = [run.question, run.headline ?? "", ...(await readDecisions(db, [id])).flatMap(textsOf)];
  const terms = termsOf(texts.join("\n")).join(" ");
  await unindexRun(db, id);
  await sql`insert into search (rowid, terms) select number, ${terms} from runs where id = ${id}`.execute(db);
}

/** A deleted row's terms stay in the index until its parts are merged. */
export async function compactIndex(db: Kysely<Tables>): Promise<void> {
  await sql`insert into search (search) values ('optimize')`.execute(db);
}

async function rarestTerms(db: Kysely<Tables>, text: string): Promise<string[]> {
  const wanted = JSON.stringify([...new Set(termsOf(text))].slice(0, MOST_TERMS_LOOKED_UP));
  const { rows } = await sql<{ term: string; doc: number }>`
    select term, doc from search_terms where term in (select value from json_each(${wanted}))
    order by doc, term limit ${MOST_TERMS_RANKED}`.execute(db);
  let matches = 0;
  return rows
    .filter(({ doc }, index) => {
      matches += doc;
      return index === 0 || matches <= MOST_MATCHES_RANKED;
    })
    .map(({ term }) => term);
}

export async function searchRuns(
  db: Kysely<Tables>,
  text: string,
  { limit, recallable }: { limit: number; recallable?: boolean },
): Promise<StoredRun[]> {
  const terms = await rarestTerms(db, text);
  if (terms.length === 0) return [];
  const query = terms.map((term) => `"${term}"`).join(" OR ");
  const { rows } = await sql<{ id: string }>`
    select id from search join runs on number = search.rowid
    where search match ${query} ${recallable ? sql`and id in (select run_id from scorecards)` : sql``}
    order by bm25(search), number desc limit ${limit}`.execute(db);
  const runs: StoredRun[] = [];
  for (const { id } of rows) runs.push(...(await selectRuns(db).where("id", "=", id).execute()));
  return runs;
}
