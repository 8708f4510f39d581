import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, extname, resolve } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { InputError, messageOf, StorageError } from "../../core/errors.js";
import type { RunSummary } from "../../core/store.js";
import { archiveLine } from "../../journal/archive.js";
import type { CommonOptions } from "../options.js";
import { findRun, summaryOf } from "../runs.js";
import { type Workspace, withWorkspace } from "../workspace.js";
import { checked } from "../yaml-file.js";
import { findDecision } from "./decisions.js";

const Format = z.enum(["jsonl", "json", "csv", "adr"]);
type Format = z.infer<typeof Format>;

export interface ExportOptions extends CommonOptions {
  /** `jsonl` and `json` hold everything, for `importJournal`. By default the file's ending decides, and else `jsonl`. */
  format?: Format;
  /** Only this run. An `adr`, a one-page architecture decision record, needs it. */
  id?: string;
}

const BY_ENDING: Record<string, Format> = { ".json": "json", ".csv": "csv", ".md": "adr" };

/** Writes the journal to a file, or to a stream that is left open. */
export function exportJournal(
  to: string | Writable,
  options: ExportOptions = {},
): Promise<{ format: Format; runs: number; file: string | null }> {
  return withWorkspace(options, async (workspace) => {
    const implied = typeof to === "string" ? BY_ENDING[extname(to).toLowerCase()] : undefined;
    const format = checked("format", Format, options.format?.toLowerCase() ?? implied ?? "jsonl");
    const { runs, chunks } = await contentOf(workspace, format, options.id);
    if (typeof to !== "string") {
      await pipeline(chunks, to, { end: false });
      return { format, runs, file: null };
    }
    const file = resolve(workspace.cwd, to);
    await writeWhole(file, chunks);
    return { format, runs, file };
  });
}

/** An earlier file of that name stays until the new one is complete. */
export async function writeWhole(file: string, chunks: Iterable<string> | AsyncIterable<string>): Promise<void> {
  const draft = `${file}.${randomUUID()}.part`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await pipeline(chunks, createWriteStream(draft, { mode: 0o600 }));
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    if (error instanceof StorageError) throw error;
    throw new InputError(
      `${file} cannot be written: ${messageOf(error)}. Name a file in a folder that you can write to.`,
    );
  }
}

async function contentOf(
  workspace: Workspace,
  format: Format,
  id: string | undefined,
): Promise<{ runs: number; chunks: Iterable<string> | AsyncIterable<string> }> {
  const { store } = workspace;
  if (format === "adr") {
    if (id === undefined) throw new InputError("A decision record is about one run. Give its id.");
    const { renderAdr } = await import("../../views/journal/adr.js");
    const decision = await findDecision(workspace, id);
    return { runs: 1, chunks: [renderAdr(decision, await store.readRecord(decision.entry.id))] };
  }
  const runs =
    id === undefined
      ? (await store.listRuns({ limit: Number.MAX_SAFE_INTEGER })).map(summaryOf).reverse()
      : [await findRun(workspace, id)];
  if (format !== "csv") return { runs: runs.length, chunks: archiveOf(workspace, runs, format) };
  const { renderCsv } = await import("../../views/journal/csv.js");
  const decisions = await store.readDecisions(runs.map((run) => run.id));
  return { runs: decisions.length, chunks: [renderCsv(decisions)] };
}

/** One run at a time, because their logs hold whole documents. */
async function* archiveOf({ store }: Workspace, runs: RunSummary[], format: "json" | "jsonl"): AsyncIterable<string> {
  if (format === "json") yield "[\n";
  for (const [index, run] of runs.entries()) {
    const finished = run.status === "done" || run.status === "declined";
    const [decision] = finished ? await store.readDecisions([run.id]) : [];
    const record = finished ? await store.readRecord(run.id) : null;
    const log = await store.readLog(run.id);
    const line = archiveLine({ run, log, record, entry: decision?.entry ?? null, outcomes: decision?.outcomes ?? [] });
    yield `${line}${format === "json" && index < runs.length - 1 ? "," : ""}\n`;
  }
  if (format === "json") yield "]\n";
}
