import type { Kysely } from "kysely";
import { StorageError } from "../core/errors.js";
import type { Tables } from "./tables.js";

export type Db = Kysely<Tables>;

/** Runs are known to it by their `number`. */
export interface SearchIndex {
  add(db: Db, run: number, terms: string[]): Promise<void>;
  remove(db: Db, run: number): Promise<void>;
  /** How many runs hold each term, the rarest first. A term that none holds is left out. */
  count(db: Db, terms: string[]): Promise<{ term: string; doc: number }[]>;
  /** By BM25, the best first. */
  rank(
    db: Db,
    terms: string[],
    filter: { limit: number; recallable: boolean },
  ): Promise<{ id: string; score: number }[]>;
}

/** All that differs between SQLite and PostgreSQL. */
export interface Backend {
  shared: boolean;
  location: string;
  index: SearchIndex;
  /** `work` runs again if the connection breaks, so it must be safe to repeat. `patient` waits out a long outage. */
  use<Result>(work: (db: Db) => Promise<Result>, patient?: boolean): Promise<Result>;
  /** Clears what deleted rows have left behind. */
  scrub(db: Db): Promise<void>;
  close(): Promise<void>;
}

export function tooNew(version: number): StorageError {
  return new StorageError(
    `This store has version ${version}, from a newer release. Upgrade decision-council to open it.`,
  );
}

/** A statement takes only so many parameters. */
export function* batchesOf(ids: readonly string[]): Iterable<string[]> {
  for (let start = 0; start < ids.length; start += 1_000) yield ids.slice(start, start + 1_000);
}
