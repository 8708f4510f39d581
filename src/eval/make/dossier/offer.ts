import type { Dice } from "../dice.js";
import type { Deal } from "./costing.js";
import type { Setting } from "./setting.js";

/** One supplier's part of the papers. Its price is settled last, so a text that depends on it is a function. */
export interface Offer {
  firm: string;
  quoted: Deal;
  clauses: string[];
  mails: { day: number; subject: string; text: () => string }[];
  /** Lines for the buyer's finance note. */
  payments: string[];
}

/** What a trap is laid with. */
export interface Ground {
  dice: Dice;
  setting: Setting;
  offer: Offer;
  /** The true units of each period. */
  totals: number[];
  /** A share of the contract's value that is worth one trap, drawn afresh each time. */
  share(): number;
  /** The contract's rough value. */
  value: number;
  trap(kind: string, holds: boolean, detail: string, apply: (deal: Deal) => void): void;
}

export type Snare = (ground: Ground) => void;
