import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { InputError } from "../../core/errors.js";
import type { ArchivedRun } from "../../core/store.js";
import { asInputError } from "../../evidence/unreadable.js";
import { readPiece } from "../../journal/archive.js";
import { piecesOf } from "../../journal/pieces.js";
import type { CommonOptions } from "../options.js";
import { withWorkspace } from "../workspace.js";

export interface ImportSummary {
  added: number;
  /** Runs that were here already, and gained an outcome or further steps. */
  extended: number;
  known: number;
  /** Ids of runs that went on differently here and in the file. None of the file's steps was added to them. */
  conflicts: string[];
  /** Lines count from 1. */
  damaged: { line: number; problem: string }[];
}

/** A file that opens with this many unreadable lines is no journal. */
const MOST_DAMAGED_AT_START = 100;
/** Of one transaction, which other processes wait for. */
const BATCH = { runs: 100, characters: 10_000_000 };

/** Bad bytes become U+FFFD instead of an error, so that they cost one line and not the file. */
async function* textOf(path: string): AsyncIterable<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? "utf-8");
      yield decoder.decode(bytes, { stream: true });
    }
  } catch (error) {
    throw asInputError(path, error);
  }
  yield decoder?.decode() ?? "";
}

/** Reads an export, or the claude-council skill's council-log.jsonl. What is here already is never changed. */
export function importJournal(file: string, options: CommonOptions = {}): Promise<ImportSummary> {
  return withWorkspace(options, async ({ store, cwd }) => {
    const summary: ImportSummary = { added: 0, extended: 0, known: 0, conflicts: [], damaged: [] };
    const batch: ArchivedRun[] = [];
    let [read, characters] = [0, 0];
    const flush = async (): Promise<void> => {
      const runs = batch.splice(0);
      for (const [index, fate] of (await store.restore(runs)).entries()) {
        if (fate === "conflict") summary.conflicts.push(runs[index]?.run.id ?? "");
        else summary[fate]++;
      }
      characters = 0;
    };
    for await (const { line, text } of piecesOf(textOf(resolve(cwd, file)))) {
      characters += text.length;
      for (const reading of readPiece(text)) {
        if ("problem" in reading) {
          summary.damaged.push({ line, problem: reading.problem });
          if (read === 0 && summary.damaged.length >= MOST_DAMAGED_AT_START) break;
          continue;
        }
        read++;
        if (batch.push(reading) >= BATCH.runs || characters >= BATCH.characters) await flush();
      }
      if (read === 0 && summary.damaged.length >= MOST_DAMAGED_AT_START) break;
    }
    const [first] = summary.damaged;
    if (read === 0 && first) {
      throw new InputError(
        `Nothing in ${file} could be read (line ${first.line}: ${first.problem}). Give a council-log.jsonl or a ` +
          'file from "council export", as JSON Lines or a JSON array. A CSV export cannot be read back.',
      );
    }
    await flush();
    return summary;
  });
}
