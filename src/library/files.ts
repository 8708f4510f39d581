import { access, constants, mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError, messageOf, StorageError } from "../core/errors.js";
import type { LogEntry } from "../core/log.js";
import type { RunRecord } from "../core/record/index.js";
import type { Workspace } from "./workspace.js";

export const META_PAGE = "council-meta.html";

export function reportsFolder({ cwd, config, home }: Workspace, out?: string): string {
  return out ? resolve(cwd, out) : (config.out ?? join(home, "reports"));
}

/** Where the MCP server keeps what its background work said. */
export function jobsFolder({ home }: Workspace): string {
  return join(home, "jobs");
}

export function fileNamesFor(id: string): { report: string; transcript: string } {
  return { report: `council-report-${id}.html`, transcript: `council-transcript-${id}.md` };
}

/** Found out before a run is paid for. */
export async function ensureWritable(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw new InputError(
      `Reports cannot be written to ${folder}: ${messageOf(error)}. Name another folder with --out.`,
    );
  }
}

/** Called early, it loads them while a run waits for its models. */
export function loadFileViews(): Promise<
  [typeof import("../views/report.js"), typeof import("../views/transcript.js")]
> {
  return Promise.all([import("../views/report.js"), import("../views/transcript.js")]);
}

/** Writes the report and the transcript, and returns the record with their paths. */
export async function writeFiles(bare: RunRecord, log: readonly LogEntry[], folder: string): Promise<RunRecord> {
  const [{ renderReport }, { renderTranscript }] = await loadFileViews();
  const names = fileNamesFor(bare.id);
  const files = { report: join(folder, names.report), transcript: join(folder, names.transcript) };
  const record = { ...bare, files };
  const [report, transcript] = [renderReport(record), renderTranscript(record, log)];
  try {
    await mkdir(folder, { recursive: true });
    await writeFileAtomic(files.report, report);
    await writeFileAtomic(files.transcript, transcript);
  } catch (error) {
    throw new StorageError(
      `The report cannot be written to ${folder}: ${messageOf(error)}. Nothing is lost: "council resume ${bare.id} --out DIR" writes it elsewhere.`,
    );
  }
  return record;
}
