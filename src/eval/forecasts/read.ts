import Papa from "papaparse";
import { InputError } from "../../core/errors.js";

/** One forecaster's probability that a question resolves as yes. */
export interface Recorded {
  question: string;
  forecaster: string;
  round: number;
  probability: number;
  outcome: 0 | 1;
}

export interface Recording {
  forecasts: Recorded[];
  /** Rows with no probability, or whose question has no outcome yet. */
  skipped: number;
}

interface Row {
  /** Such as "Row 7". */
  place: string;
  cells: Map<string, string>;
}

const NEEDED = ["question", "probability", "outcome"];
const COLUMNS = "question, forecaster, round, probability and outcome";
const DELIMITERS = [",", ";", "\t", "|"];
const MOST_TITLE_ROWS = 30;
const MOST_ROUNDS = 50;
const NUMBER = /^(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i;

const nameOf = (cell: string): string => cell.trim().toLowerCase();
const numberIn = (text: string): number => (NUMBER.test(text) ? Number(text.replace(",", ".")) : Number.NaN);
const isHeader = (cells: readonly string[]): boolean => NEEDED.every((name) => cells.map(nameOf).includes(name));
const quoted = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

function csvRows(text: string): Row[] {
  const delimiter = DELIMITERS.find((delimiter) =>
    Papa.parse<string[]>(text, { delimiter, preview: MOST_TITLE_ROWS }).data.some(isHeader),
  );
  if (!delimiter) throw new InputError(`No row names the columns. Begin with a header of ${COLUMNS}.`);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  if (errors[0])
    throw new InputError(`Row ${(errors[0].row ?? 0) + 1} has a stray quotation mark. Close or remove it.`);
  const start = data.findIndex(isHeader);
  const names = (data[start] ?? []).map(nameOf);
  const read = [...NEEDED, "forecaster", "round"].filter((name) => names.includes(name));
  const columns = read.map((name) => ({ name, at: names.indexOf(name) }));
  const twice = columns.find(({ name, at }) => at !== names.lastIndexOf(name))?.name;
  if (twice) throw new InputError(`Two columns are named ${twice}. Rename one.`);
  return data.flatMap((cells, index) => {
    if (index <= start || isHeader(cells) || cells.every((cell) => !cell.trim())) return [];
    const place = `Row ${index + 1}`;
    if (cells.slice(names.length).some((cell) => cell.trim())) {
      throw new InputError(`${place} has more cells than the header. Put quotes around any that holds "${delimiter}".`);
    }
    return { place, cells: new Map(columns.map(({ name, at }) => [name, cells[at]?.trim() ?? ""])) };
  });
}

/** A question of an evaluation may carry `crowd`, a market's probability of its first option. */
function crowdCells({ id, question, options, answer, crowd }: Record<string, unknown>, place: string): object {
  const index = Array.isArray(options) && options.length === 2 ? options.indexOf(answer) : -1;
  if (index < 0 && (answer ?? "") !== "") {
    throw new InputError(`${place} has a crowd's probability, so it needs two options, with the answer among them.`);
  }
  return { question: id ?? question, forecaster: "crowd", probability: crowd, outcome: index < 0 ? "" : 1 - index };
}

function jsonRows(text: string): Row[] {
  return text.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const place = `Line ${index + 1}`;
    let value: Record<string, unknown>;
    try {
      value = Object.fromEntries(Object.entries(JSON.parse(line)).map(([name, cell]) => [nameOf(name), cell]));
    } catch {
      throw new InputError(`${place} is not a JSON object. Write one whole object on each line.`);
    }
    const fields = Object.entries("crowd" in value && !("probability" in value) ? crowdCells(value, place) : value);
    const cells = fields.map(([name, cell]): [string, string] => [
      name,
      typeof cell === "string" ? cell.trim() : cell === null || cell === undefined ? "" : JSON.stringify(cell),
    ]);
    return { place, cells: new Map(cells) };
  });
}

function probabilityIn(text: string, place: string): number {
  const value = text.endsWith("%") ? numberIn(text.slice(0, -1).trim()) / 100 : numberIn(text);
  if (value <= 1) return value;
  throw new InputError(`${place} has the probability ${quoted(text)}. Give one from 0 to 1, or a percentage with "%".`);
}

function outcomeIn(text: string, place: string): 0 | 1 {
  if (/^(yes|true)$/i.test(text) || numberIn(text) === 1) return 1;
  if (/^(no|false)$/i.test(text) || numberIn(text) === 0) return 0;
  throw new InputError(`${place} has the outcome ${quoted(text)}. Give 1 or 0, or leave it empty until it is known.`);
}

/** Gives each name its first spelling, so that "ann" or "Ann." is not taken for a second Ann. */
function speller(): (name: string) => string {
  const spellings = new Map<string, string>();
  return (name) => {
    const key = name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(/\.$/, "");
    if (!spellings.has(key)) spellings.set(key, name);
    return spellings.get(key) ?? name;
  };
}

/** CSV or JSON Lines. `forecaster` and `round` may be left out, and a question's outcome need stand only once. */
export function readForecasts(source: string): Recording {
  const text = source.replace(/\r\n?/g, "\n");
  if (/^\s*\[\s*\{/.test(text)) throw new InputError("It is a JSON list. Write one object on each line, or use CSV.");
  const rows = /^\s*\{/.test(text) ? jsonRows(text) : csvRows(text);
  const outcomes = new Map<string, 0 | 1>();
  const places = new Map<string, string>();
  const [asQuestion, asForecaster] = [speller(), speller()];
  const stated = rows.flatMap(({ place, cells }) => {
    const cell = (name: string, ifAbsent = ""): string => cells.get(name) ?? ifAbsent;
    const [question, forecaster] = [asQuestion(cell("question")), asForecaster(cell("forecaster", "forecaster"))];
    if (!question) throw new InputError(`${place} names no question. Each row needs ${COLUMNS}.`);
    if (cell("outcome")) {
      const outcome = outcomeIn(cell("outcome"), place);
      if ((outcomes.get(question) ?? outcome) !== outcome) {
        throw new InputError(`${place} gives ${quoted(question)} another outcome than an earlier row. Correct one.`);
      }
      outcomes.set(question, outcome);
    }
    if (!cell("probability")) return [];
    const [probability, round] = [probabilityIn(cell("probability"), place), numberIn(cell("round", "1"))];
    if (!forecaster) throw new InputError(`${place} names no forecaster. Fill it in.`);
    if (!Number.isInteger(round) || round > MOST_ROUNDS) {
      throw new InputError(
        `${place} has the round ${quoted(cell("round"))}. Give a whole number up to ${MOST_ROUNDS}.`,
      );
    }
    const key = JSON.stringify([question, forecaster, round]);
    if (places.has(key)) {
      throw new InputError(
        `${place} repeats the question, forecaster and round of ${places.get(key)}. Remove one, or give it a later round.`,
      );
    }
    places.set(key, place.toLowerCase());
    return { question, forecaster, round, probability };
  });
  const forecasts = stated.flatMap((one) => {
    const outcome = outcomes.get(one.question);
    return outcome === undefined ? [] : { ...one, outcome };
  });
  if (forecasts.length === 0) {
    throw new InputError(`No row has both a probability and an outcome. The columns are ${COLUMNS}.`);
  }
  return { forecasts, skipped: rows.length - forecasts.length };
}
