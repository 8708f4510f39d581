import { localDate } from "../../core/dates.js";
import {
  type Decision,
  type DueReview,
  type FollowUp,
  type JournalEntry,
  type Outcome,
  standingOutcome,
} from "../../core/journal.js";
import { lines, listed, paragraphs } from "../../core/prompt.js";
import { counted } from "../meta/wording.js";
import { oneLine } from "../text.js";

/** The journal as plain text, for the terminal and for an agent. */

const dayOf = (instant: string): string => localDate(new Date(instant));

export function numbered(heading: string, items: readonly string[]): string {
  return items.length === 0 ? "" : lines(`${heading}:`, ...items.map((item, at) => `  ${at + 1}. ${oneLine(item)}`));
}

export function describeOptions({ options, pick }: JournalEntry): string {
  const rows = options.map(({ id, label }) => `  ${id}. ${oneLine(label)}${id === pick ? " (advised)" : ""}`);
  return rows.length === 0 ? "" : lines("Options:", ...rows);
}

export function describeOutcome({ chose, result, assumptions, breakers, note, recordedBy }: Outcome): string {
  return [
    result,
    chose &&
      `chose ${chose.option === null ? "a course that was not weighed:" : `${chose.option},`} ${oneLine(chose.label)}`,
    ...assumptions.map(({ index, held }) => `assumption ${index + 1} ${held ? "held" : "failed"}`),
    ...breakers.map(({ index, fired }) => `breaker ${index + 1} ${fired ? "fired" : "did not fire"}`),
    note && `"${oneLine(note)}"`,
    recordedBy && `recorded by ${oneLine(recordedBy)}`,
  ]
    .filter(Boolean)
    .join("; ");
}

/** What was recorded, and what is still lacking before it can be scored. */
export function describeRecorded({ entry, outcomes }: Decision, names: { result: string; chose: string }): string {
  const outcome = standingOutcome(outcomes);
  if (!outcome) return "Nothing was recorded.";
  const lacksChoice = outcome.result !== "void" && !outcome.chose && entry.options.length > 0;
  const lacking = [!outcome.result && names.result, lacksChoice && names.chose].filter(Boolean);
  return lines(
    `Recorded for ${entry.id}: ${describeOutcome(outcome)}`,
    outcomes.length > 1 && "The earlier entry stays in its history.",
    entry.trial
      ? "The trial model held this run, so it is never recalled or scored."
      : lacking.length > 0 && `Later councils will recall it. To score the advice too, add ${lacking.join(" and ")}.`,
    lacksChoice && !entry.trial && describeOptions(entry),
  );
}

/** All that is known of an entry that has no record. */
export function describeImported(entry: JournalEntry): string {
  const { id, source, startedAt, mode, recommendation, forecasters, biases, dissent, files } = entry;
  return lines(
    `${id}, from the ${source} skill, ${dayOf(startedAt)}${mode ? ` (${mode})` : ""}`,
    `Recommendation: ${oneLine(recommendation)}`,
    forecasters.length > 0 && `Confidence: ${forecasters.map(({ name, level }) => `${name} ${level}`).join(", ")}`,
    biases?.length ? `Biases flagged: ${biases.join(", ")}` : "",
    listed(
      "Dissent",
      dissent.map(({ words }) => oneLine(words)),
    ),
    files.report && `Report: ${oneLine(files.report)}`,
    files.transcript && `Transcript: ${oneLine(files.transcript)}`,
  );
}

/** What an outcome can refer to, and all that has been recorded and asked since the verdict. */
export function describeSince({ entry, outcomes }: Decision, followUps: readonly FollowUp[]): string {
  const outcome = standingOutcome(outcomes);
  const history = outcomes.map((one) => `${dayOf(one.recordedAt)}: ${describeOutcome(one)}`);
  return paragraphs(
    lines(
      describeOptions(entry),
      numbered("Assumptions", entry.assumptions),
      numbered(
        "Breakers",
        entry.breakers.map(({ signal }) => signal),
      ),
      entry.reviewDate && `It worked out if, by ${entry.reviewDate}: ${oneLine(entry.successTest ?? "")}`,
    ),
    lines(
      `Outcome: ${outcome ? describeOutcome(outcome) : "not recorded"}`,
      history.length > 1 && listed("As recorded", history),
    ),
    ...followUps.map(({ askedAt, name, question, answer }) =>
      lines(`${dayOf(askedAt)}, to ${name}: ${oneLine(question)}`, answer ?? "No answer yet."),
    ),
  );
}

export function describeDue(reviews: readonly DueReview[]): string {
  const when = (days: number): string =>
    days === 0 ? "today" : days > 0 ? `${counted(days, "day")} ago` : `in ${counted(-days, "day")}`;
  const described = reviews.map(({ id, decision, recommendation, successTest, breakers, reviewDate, daysOverdue }) =>
    lines(
      `${id}  due ${reviewDate}, ${when(daysOverdue)}`,
      `  ${oneLine(decision)}`,
      `  Advice: ${oneLine(recommendation)}`,
      successTest && `  It worked out if: ${oneLine(successTest)}`,
      ...breakers.map(({ signal }, index) => `  Breaker ${index + 1}: ${oneLine(signal)}`),
    ),
  );
  return described.join("\n\n") || "No review is due.";
}

export function describeCalendar({ file, reviews }: { file: string | null; reviews: number }): string {
  return file === null
    ? "No review is open, so no file was written."
    : `Wrote ${counted(reviews, "review")} to ${file}`;
}

export function describeExport({ file, runs }: { file: string | null; runs: number }): string {
  return `Wrote ${counted(runs, "run")} to ${file}`;
}

export function describeImport(summary: {
  added: number;
  extended: number;
  known: number;
  conflicts: string[];
}): string {
  const { added, extended, known, conflicts } = summary;
  if (added + extended + known + conflicts.length === 0) return "The file is empty, so nothing was added.";
  return [
    `Added ${counted(added, "run")}.`,
    extended > 0 && `Brought ${extended} up to date.`,
    known > 0 && `Already had ${known}.`,
    conflicts.length > 0 &&
      `Left out the file's steps for ${conflicts.join(", ")}, which went on differently here. To read them, import the file with another COUNCIL_HOME.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function describeDamage(damaged: readonly { line: number; problem: string }[]): string {
  const shown = damaged.slice(0, 50).map(({ line, problem }) => `Left out line ${line}: ${oneLine(problem)}.`);
  return lines(...shown, damaged.length > shown.length && `Left out ${damaged.length - shown.length} more.`);
}

export function describeDeletion(deletion: {
  id: string;
  removed: string[];
  left: string[];
  quotedBy: { id: string; as: string }[];
}): string {
  const { id, removed, left, quotedBy } = deletion;
  return lines(
    `Deleted ${id}${removed.length > 0 ? ` and ${counted(removed.length, "file")}` : ""}.`,
    listed("This journal did not write these, so it left them", left),
    listed(
      "These later runs quote it. Delete them too if none of its text may remain",
      quotedBy.map((run) => `${run.id} (${run.as})`),
    ),
  );
}
