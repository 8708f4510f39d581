import stringWidth from "string-width";
import type { CouncilRecord } from "../core/record/council.js";
import type { RunRecord } from "../core/record/index.js";
import { pad } from "./screen.js";
import { shorten } from "./shorten.js";
import { spendColumns, spendFigures, spendNotes, spendTables } from "./spend.js";
import { seatNameFrom } from "./step-keys.js";
import { oneLine } from "./text.js";
import { voiceFor } from "./wording/index.js";

const NAME_COLUMNS = 26;

/** What a run cost, by stage and by seat, for a terminal. It is in English, like the progress that it ends. */
export function renderSpend(record: RunRecord): string {
  const { usage } = record;
  const seats: CouncilRecord["seats"] = "seats" in record ? record.seats : [];
  const seatName = (id: string): string => seats.find((seat) => seat.id === id)?.name ?? seatNameFrom(id);
  const voice = { ...voiceFor("en"), seatName };
  const rows = [
    ...spendTables(usage, voice).flatMap(({ by, rows }) => [[by, ...spendColumns(voice)], ...rows, []]),
    [voice.words.usage.total, ...spendFigures(usage, usage.estimated, voice)],
  ].map((row) => row.map((cell) => shorten(oneLine(cell), NAME_COLUMNS)));
  const width = (column: number): number => Math.max(...rows.map((row) => stringWidth(row[column] ?? "")));
  const lines = rows.map((row) =>
    row.map((cell, column) => (column === 0 ? pad(cell, width(0)) : cell.padStart(width(column)))).join("  "),
  );
  return [...lines, ...spendNotes(usage, voice)].join("\n");
}
