import { InputError } from "../core/errors.js";
import { type JournalEntry, OPERATOR, OwnPick } from "../core/journal.js";
import type { LogEntry } from "../core/log.js";
import type { Who } from "../core/meta.js";
import type { Chances } from "../core/record/common.js";

/**
 * The pick is an entry in its run's log, so it is exported and deleted with it. Showing the verdict first puts null
 * under the same key, and as a key is written once, no pick can come after the verdict.
 */
export const OWN_PICK = "own-pick";
export const OWN_PICK_KEY = `input:${OWN_PICK}`;

export interface PickReport {
  /** An option's id or label. */
  pick: string;
  chance: number;
  chances?: Chances;
}

export interface OwnForecast {
  who: Who;
  chances: Chances;
}

export function ownPickIn(entry: LogEntry | undefined): OwnPick | null {
  return OwnPick.safeParse(entry?.type === "input" && entry.value).data ?? null;
}

export function ownPickFrom(options: JournalEntry["options"], report: PickReport, by: string, now: Date): OwnPick {
  const named = (text: string): JournalEntry["options"][number] => {
    const said = text.trim().toLowerCase();
    const option =
      options.find(({ id }) => id.toLowerCase() === said) ?? options.find(({ label }) => label.toLowerCase() === said);
    if (option) return option;
    const listing = options.map(({ id, label }) => `  ${id}  ${label}`);
    throw new InputError([`"${text}" is not one of the options. Give its letter or its label.`, ...listing].join("\n"));
  };
  const { id, label } = named(report.pick);
  const others = Object.entries(report.chances ?? {}).map(([option, chance]) => [named(option).id, chance]);
  const chances = { ...Object.fromEntries(others), [id]: report.chance };
  return { by, notedAt: now.toISOString(), pick: id, label, chance: report.chance, chances };
}

/** By run. Where nobody is named as `you`, it is the only person who has noted picks, or else the operator. */
export function ownForecastsIn(entries: ReadonlyMap<string, LogEntry>, you?: string): Map<string, OwnForecast> {
  const picks = [...entries].flatMap(([id, entry]) => {
    const pick = ownPickIn(entry);
    return pick ? { id, ...pick } : [];
  });
  const people = new Set(picks.map(({ by }) => by));
  const reader = you ?? (people.size === 1 ? picks[0]?.by : OPERATOR);
  return new Map(
    picks.map(({ id, by, chances }) => [
      id,
      { who: { seat: by, name: by === reader ? "You" : by, role: "user" }, chances },
    ]),
  );
}
