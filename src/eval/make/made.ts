import type { Paper } from "../question.js";
import { at, type Dice } from "./dice.js";

/** One line of a generated file, less its id. */
export interface Made {
  question: string;
  options: string[];
  answer: string;
  papers?: Paper[];
  members?: string[];
  facts?: string[];
  /** For reading what went wrong. The reader of questions drops it, so no model sees it. */
  key: {
    family: string;
    values: { option: string; headline: number; cost: number; allowed: boolean }[];
    /** `leadsTo` is the wrong option that wins when this trap alone is fallen for, or null if the answer stands. */
    traps: { kind: string; option: string | null; detail: string; leadsTo: string | null }[];
  };
}

/** The index of the lowest cost. An option that is ruled out costs Infinity. */
export const cheapest = (costs: readonly number[]): number => costs.indexOf(Math.min(...costs));

/** How many costs are lower than this one. */
export const rankOf = (costs: readonly number[], index: number): number =>
  costs.filter((cost) => cost < at(costs, index)).length;

const WHOLE = new Intl.NumberFormat("en-GB");
const PENCE = new Intl.NumberFormat("en-GB", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

export const count = (value: number): string => WHOLE.format(value);
export const pounds = (amount: number): string => `£${WHOLE.format(amount)}`;
export const rate = (amount: number): string => `£${PENCE.format(amount)}`;

const STARTS = "Ash Brack Cald Dun Elm Fen Garr Hal Ives Kel Lang Mar Nor Orm Pen Rad Sel Thorn Ulver Wex".split(" ");
const ENDS = "bourne combe dale ford gate holt leigh mere stead wick worth by".split(" ");

/** Invented names, each with its own initial, so that none is mistaken for another. */
export function namesFrom(dice: Dice): string[] {
  return dice.shuffle(STARTS).map((start) => start + dice.pick(ENDS));
}
