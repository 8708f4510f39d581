import { sql } from "kysely";
import type { SearchIndex } from "../backend.js";

/** PostgreSQL's own ranking ignores how rare a term is. This is BM25 with FTS5's constants, so both rank alike. */
export const postingsIndex: SearchIndex = {
  async add(db, run, terms) {
    await sql`
      with sized as (insert into search_lengths values (${run}, ${terms.length}))
      insert into search select term, ${run}, count(*) from unnest(${terms}::text[]) as term group by term`.execute(db);
  },

  async remove(db, run) {
    await sql`
      with sized as (delete from search_lengths where run = ${run}) delete from search where run = ${run}`.execute(db);
  },

  async count(db, terms) {
    const { rows } = await sql<{ term: string; doc: number }>`
      select term, count(*) as doc from search where term = any(${terms}) group by term order by doc, term`.execute(db);
    return rows;
  },

  async rank(db, terms, { limit, recallable }) {
    const { rows } = await sql<{ id: string; score: number }>`
      with whole as materialized (select count(*)::float8 as size, avg(length)::float8 as usual from search_lengths),
      hits as (select run, uses, count(*) over (partition by term) as holders from search where term = any(${terms})),
      scores as (
        select run, sum((
          greatest(ln((size - holders + 0.5) / (holders + 0.5)), 1e-6)
          * uses * 2.2 / (uses + 1.2 * (0.25 + 0.75 * length / usual)))::numeric)::float8 as score
        from hits join search_lengths using (run) cross join whole group by run)
      select id, score from scores join runs on number = run
      ${recallable ? sql`where exists (select 1 from scorecards where run_id = id)` : sql``}
      order by score desc, number desc limit ${limit}`.execute(db);
    return rows;
  },
};
