import { sql } from "kysely";
import type { SearchIndex } from "../backend.js";

export const fts5Index: SearchIndex = {
  async add(db, run, terms) {
    await sql`insert into search (rowid, terms) values (cast(${run} as integer), ${terms.join(" ")})`.execute(db);
  },

  async remove(db, run) {
    await sql`delete from search where rowid = cast(${run} as integer)`.execute(db);
  },

  async count(db, terms) {
    const { rows } = await sql<{ term: string; doc: number }>`
      select term, doc from search_terms where term in (select value from json_each(${JSON.stringify(terms)}))
      order by doc, term`.execute(db);
    return rows;
  },

  async rank(db, terms, { limit, recallable }) {
    const query = terms.map((term) => `"${term}"`).join(" OR ");
    const { rows } = await sql<{ id: string; score: number }>`
      select id, -bm25(search) as score from search cross join runs on number = search.rowid
      where search match ${query} ${recallable ? sql`and exists (select 1 from scorecards where run_id = id)` : sql``}
      order by score desc, number desc limit ${limit}`.execute(db);
    return rows;
  },
};
