import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { InputError } from "../../core/errors.js";
import type { ArchivedRun } from "../../core/store.js";
import { asInputError } from "../../evidence/unreadable.js";
import { readLine } from "../../journal/archive.js";
import type { CommonOptions } from "../options.js";
import { withWorkspace } from "../workspace.js";

export interface ImportSummary {
  added: number;
  /** Runs that were here already, and gained an outcome or further steps. */
  extended: number;
  known: number;
  /** Lines count from 1. */
  damaged: { line: number; problem: string }[];
}

const MOST_LINE_CHARACTERS = 250_000_000;
/** A file that opens with this many unreadable lines is no journal. */
const MOST_DAMAGED_AT_START = 100;
/** Of one transaction, which other processes wait for. */
const BATCH = { runs: 100, characters: 10_000_000 };

/** Bad bytes become U+FFFD instead of an error, so that they cost one line and not the file. */
async function* linesOf(path: string): AsyncIterable<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let open = "";
  try {
    for await (const bytes of createReadStream(path) as AsyncIterable<Buffer>) {
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? "utf-8");
      const [first = "", ...others] = decoder.decode(bytes, { stream: true }).split("\n");
      const lines = [open + first, ...others];
      open = lines.pop() ?? "";
      if (open.length > MOST_LINE_CHARACTERS)
        throw new InputError("A line has over 250 million characters. Remove it.");
      yield* lines;
    }
  } catch (error) {
    throw asInputError(path, error);
  }
  yield open + (decoder?.decode() ?? "");
}

/** Reads an export, or the claude-council skill's council-log.jsonl. What is here already is never changed. */
export function importJournal(file: string, options: CommonOptions = {}): Promise<ImportSummary> {
  return withWorkspace(options, async ({ store, cwd }) => {
    const summary: ImportSummary = { added: 0, extended: 0, known: 0, damaged: [] };
    const batch: ArchivedRun[] = [];
    let [line, read, characters] = [0, 0, 0];
    const flush = async (): Promise<void> => {
      for (const fate of await store.restore(batch.splice(0))) summary[fate]++;
      characters = 0;
    };
    for await (const text of linesOf(resolve(cwd, file))) {
      line++;
      const reading = readLine(text);
      if (reading === null) continue;
      if ("problem" in reading) {
        summary.damaged.push({ line, problem: reading.problem });
        if (read === 0 && summary.damaged.length >= MOST_DAMAGED_AT_START) break;
        continue;
      }
      read++;
      characters += text.length;
      if (batch.push(reading) >= BATCH.runs || characters >= BATCH.characters) await flush();
    }
    const [first] = summary.damaged;
    if (read === 0 && first) {
      throw new InputError(
        `Nothing in ${file} could be read (line ${first.line}: ${first.problem}). Give a council-log.jsonl or a ` +
          'file from "council export", with each JSON object whole on a line of its own (LF or CRLF). ' +
          "A CSV export cannot be read back.",
      );
    }
    await flush();
    return summary;
  });
}
