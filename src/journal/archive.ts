import { z } from "zod";
import { JOURNAL_VERSION, JournalEntry, Outcome, SKILL } from "../core/journal.js";
import { inertJson } from "../core/json.js";
import { RunRecord } from "../core/record/index.js";
import type { ArchivedRun } from "../core/store.js";
import { fromSkill, SkillLine } from "./skill-log.js";

const FORMAT = "decision-council";
const Instant = z.iso.datetime({ offset: true });

const Archived = z
  .object({
    version: z.literal(JOURNAL_VERSION, "it is from another release. Upgrade decision-council"),
    run: z.object({
      // It becomes part of a file's name.
      id: z.string().regex(/^[a-z\d][a-z\d_-]{0,79}$/),
      protocol: z.string(),
      question: z.string(),
      startedAt: Instant,
      status: z.enum(["queued", "running", "waiting", "stopped", "done", "declined"]),
      headline: z.string().nullable(),
      askedBy: z.string().optional(),
    }),
    log: z.array(z.object({ type: z.string(), key: z.string(), at: Instant })),
    record: RunRecord.nullable(),
    entry: JournalEntry.extend({ startedAt: Instant }).nullable(),
    outcomes: z.array(Outcome),
  })
  .refine(({ run, record, entry }) => [record, entry].every((part) => !part || part.id === run.id), "its ids differ")
  .refine(
    ({ run, record, entry }) =>
      run.protocol === SKILL ? entry !== null : (record !== null) === ["done", "declined"].includes(run.status),
    "its status does not fit its record",
  );

export function archiveLine(archived: ArchivedRun): string {
  return inertJson({ format: FORMAT, version: JOURNAL_VERSION, ...archived });
}

function problemIn({ issues: [issue] }: z.ZodError): { problem: string } {
  return { problem: [issue?.path.join("."), issue?.message].filter(Boolean).join(": ") };
}

type Reading = ArchivedRun | { problem: string };

/** Reads a piece of an export or of the skill's log: one run, a list of runs, or nothing. */
export function readPiece(text: string): Reading[] {
  // A JSON export is the same lines with brackets round them and commas between.
  const bare = text.trim().replace(/,$/, "");
  if (["", "[", "]"].includes(bare)) return [];
  if (bare.includes("\ufffd")) return [{ problem: "it is not UTF-8. Save the file again as UTF-8" }];
  let raw: unknown;
  try {
    raw = JSON.parse(bare);
    // What is nested too deeply to be written again cannot be stored.
    JSON.stringify(raw);
  } catch {
    return [{ problem: "it is not one whole JSON object" }];
  }
  return [raw].flat().map(readRun);
}

function readRun(raw: unknown): Reading {
  if ((raw as { format?: unknown } | null)?.format !== FORMAT) {
    const skill = SkillLine.safeParse(raw);
    return skill.success ? fromSkill(skill.data, raw) : problemIn(skill.error);
  }
  const checked = Archived.safeParse(raw);
  if (!checked.success) return problemIn(checked.error);
  // The parsed copy would lack any field that this release does not know.
  const { log, record, entry, outcomes } = raw as ArchivedRun;
  const { run } = checked.data;
  const status = run.status === "running" || run.status === "queued" ? "stopped" : run.status;
  return { run: { ...run, status }, log, record, entry, outcomes };
}
