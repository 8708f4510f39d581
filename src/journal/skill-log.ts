import { createHash } from "node:crypto";
import { z } from "zod";
import { type Forecaster, JOURNAL_VERSION, type JournalEntry, type Outcome, SKILL } from "../core/journal.js";
import { Level, Mode } from "../core/record/council.js";
import type { ArchivedRun } from "../core/store.js";

const Texts = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(z.string()).nullish());
const Id = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[a-z\d][\w-]{0,59}$/, "use letters, digits and hyphens");

/** With no zone, a time is UTC. A bare date is taken at noon, which is that date nearly everywhere. */
const Instant = z
  .string()
  .trim()
  .transform((text) =>
    text
      .toUpperCase()
      .replace(" ", "T")
      .replace(/([+-]\d\d)(\d\d)$/, "$1:$2"),
  )
  .transform((text) => (text.includes("T") ? text : `${text}T12:00:00`))
  .transform((text) => (/T[\d:.]+$/.test(text) ? `${text}Z` : text).replace(/(T\d\d:\d\d)(?=[Z+-])/, "$1:00"))
  .pipe(z.iso.datetime({ offset: true, error: "write the date as in 2026-05-04T09:12:40Z" }))
  .transform((text) => new Date(text).toISOString());

/** A line of the claude-council skill's log. A model wrote it, so little is demanded. */
export const SkillLine = z.object({
  ts: Instant,
  question_sha1_prefix: Id.nullish(),
  question_id: Id.nullish(),
  mode: z.string().nullish(),
  biases_flagged: Texts,
  advisors_confidence: z.record(z.string(), z.unknown()).nullish(),
  chairman_confidence: z.unknown().optional(),
  recommendation_one_liner: z.string().trim().min(1),
  dissent_ledger: Texts,
  html_path: z.string().nullish(),
  transcript_path: z.string().nullish(),
  outcome: z.string().trim().nullish(),
});
type SkillLine = z.infer<typeof SkillLine>;

const slug = (text: string): string =>
  (
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).join("-");
const levelIn = (value: unknown): Level | null =>
  (typeof value === "string" && Level.safeParse(slug(value)).data) || null;

function forecaster(name: string, role: Forecaster["role"], level: Level | null): Forecaster[] {
  const seat = slug(name);
  const title = seat.replaceAll("-", " ").replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
  return level ? [{ seat, name: title, role, firstPick: null, pick: null, confidence: null, level, chances: {} }] : [];
}

/** The skill's own id comes first, so that it works as a prefix. The rest tells two askings of a question apart. */
function idOf({ ts, question_sha1_prefix, question_id, recommendation_one_liner }: SkillLine): string {
  const digest = createHash("sha256").update(`${ts} ${recommendation_one_liner.normalize()}`).digest("hex");
  return `${question_sha1_prefix ?? question_id ?? ts.slice(0, 10)}-${digest.slice(0, 6)}`;
}

/** `raw` goes into the log, so that fields with no place in the journal are kept too. */
export function fromSkill(line: SkillLine, raw: unknown): ArchivedRun {
  const { ts: startedAt, recommendation_one_liner: recommendation, outcome: note } = line;
  const id = idOf(line);
  const level = levelIn(line.chairman_confidence);
  const advisors = Object.entries(line.advisors_confidence ?? {});
  const entry: JournalEntry = {
    ...{ version: JOURNAL_VERSION, id, source: SKILL, startedAt, trial: false, recommendation, level },
    ...{ kind: null, pick: null, winner: null, confidence: null, revisits: null, language: null },
    ...{ successTest: null, reviewDate: null, pooled: {} },
    ...{ dissenters: [], assumptions: [], withheld: [], options: [], unknowns: [], breakers: [] },
    decision: recommendation,
    mode: Mode.safeParse(slug(line.mode ?? "")).data ?? null,
    forecasters: [
      ...advisors.flatMap(([name, value]) => forecaster(name, "advisor", levelIn(value))),
      ...forecaster("chair", "chair", level),
    ],
    biases: line.biases_flagged ? [...new Set(line.biases_flagged.map(slug).filter(Boolean))] : null,
    dissent: (line.dissent_ledger ?? []).map((words) => ({ seat: null, words })),
    files: { report: line.html_path ?? null, transcript: line.transcript_path ?? null },
  };
  const unsaid = { result: null, chose: null, assumptions: [], breakers: [] };
  const outcomes: Outcome[] = note ? [{ version: JOURNAL_VERSION, recordedAt: startedAt, note, ...unsaid }] : [];
  return {
    run: { id, protocol: SKILL, question: recommendation, startedAt, status: "done", headline: null },
    log: [{ type: "input", key: `input:${SKILL}`, at: startedAt, name: SKILL, value: raw }],
    record: null,
    entry,
    outcomes,
  };
}
