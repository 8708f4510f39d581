import { InputError } from "../core/errors.js";
import { JOURNAL_VERSION, type JournalEntry, type Outcome, OutcomeResult } from "../core/journal.js";

/** Anything left out stays as it was. Assumptions and breakers are named by their number, from 1. */
export interface OutcomeReport {
  note?: string;
  result?: OutcomeResult;
  /** An option's id or label, `advised`, or another course in the user's own words. */
  chose?: string;
  held?: number[];
  failed?: number[];
  fired?: number[];
  notFired?: number[];
  /** Who is recording it, in a journal that several people keep. */
  recordedBy?: string;
}

const MOST_NOTE_CHARACTERS = 20_000;

const folded = (text: string): string => text.normalize("NFKC").trim().toLowerCase();

function tidy(text: string | undefined): string | null {
  if (text !== undefined && text.length > MOST_NOTE_CHARACTERS) {
    throw new InputError("A note or a choice may have at most 20,000 characters. Shorten it.");
  }
  return text?.replace(/\r\n?/g, "\n").trim().toWellFormed() || null;
}

export function resultIn(text: string): OutcomeResult {
  const result = OutcomeResult.safeParse(folded(text));
  if (result.success) return result.data;
  throw new InputError(`"${text}" is not a result. Give success, partial, failure or void.`);
}

export function choiceIn({ options, pick }: JournalEntry, text: string): NonNullable<Outcome["chose"]> {
  const own = /^other:\s*(\S.*)$/is.exec(text)?.[1];
  if (own) return { option: null, label: own };
  const said = folded(text);
  const option =
    options.find(({ id }) => folded(id) === said) ??
    options.find(({ label }) => folded(label) === said) ??
    options.find(({ id }) => id === pick && said === "advised");
  if (option) return { option: option.id, label: option.label };
  // A near miss is more likely a slip than another course, and would spoil the scores either way.
  const near = options.some(({ label }) => folded(label).includes(said) || said.includes(folded(label)));
  const reserved = /^(option )?[a-z\d]{1,2}$|^advised$|^other:?$/.test(said);
  if (options.length === 0 || !(near || reserved)) return { option: null, label: text };
  const choices = options.map(({ id, label }) => `  ${id}  ${label}`);
  const lead = `"${text}" is not one of the options. Give its letter, or "other: " and what you did instead.`;
  throw new InputError([lead, ...choices].join("\n"));
}

/** Pairs of an index and whether it was among `yes`. */
export function marksIn(what: string, count: number, yes: number[] = [], no: number[] = []): [number, boolean][] {
  const unknown = [...yes, ...no].find((number) => !Number.isInteger(number) || number < 1 || number > count);
  if (unknown !== undefined) {
    const remedy =
      count === 0 ? "This decision has none." : `Give a number from 1 to ${count}, as "council show" does.`;
    throw new InputError(`There is no ${what} ${unknown}. ${remedy}`);
  }
  const both = yes.find((number) => no.includes(number));
  if (both !== undefined) throw new InputError(`The ${what} ${both} is given both ways. Keep one.`);
  return [...new Set([...yes, ...no])].map((number) => [number - 1, yes.includes(number)]);
}

export function outcomeFrom(entry: JournalEntry, report: OutcomeReport, now: Date): Outcome {
  const [note, chose] = [tidy(report.note), tidy(report.chose)];
  const assumptions = marksIn("assumption", entry.assumptions.length, report.held, report.failed);
  const breakers = marksIn("breaker", entry.breakers.length, report.fired, report.notFired);
  if (!note && !chose && report.result === undefined && assumptions.length + breakers.length === 0) {
    throw new InputError(
      `There is nothing to record. Give a note or a result: council outcome ${entry.id} "It went well"`,
    );
  }
  return {
    version: JOURNAL_VERSION,
    recordedAt: now.toISOString(),
    note,
    result: report.result === undefined ? null : resultIn(report.result),
    chose: chose === null ? null : choiceIn(entry, chose),
    assumptions: assumptions.map(([index, held]) => ({ index, held })),
    breakers: breakers.map(([index, fired]) => ({ index, fired })),
    ...(report.recordedBy && { recordedBy: report.recordedBy }),
  };
}
