import { access, constants, mkdir } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError, messageOf, StorageError } from "../core/errors.js";
import type { LogEntry } from "../core/log.js";
import type { RunRecord } from "../core/record/index.js";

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

/** Writes the report and the transcript, and returns the record with their paths. */
export async function writeFiles(bare: RunRecord, log: readonly LogEntry[], folder: string): Promise<RunRecord> {
  const [{ renderReport }, { renderTranscript }] = await Promise.all([
    import("../views/report.js"),
    import("../views/transcript.js"),
  ]);
  const files = {
    report: join(folder, `council-report-${bare.id}.html`),
    transcript: join(folder, `council-transcript-${bare.id}.md`),
  };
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
