import { at, type Dice, range, roundTo } from "../dice.js";
import { namesFrom } from "../made.js";
import { type Reading, YEARS } from "./costing.js";
import { FAMILIES, type Family } from "./families.js";

export interface Level {
  options: number;
  sites: number;
  periodsAYear: 1 | 4 | 12;
  /** How many traps lie in the offers' prices, and how many offers break the requirement. */
  traps: number;
  barred: number[];
  /** How far the buyer's own papers are revised: not at all, once, or twice with later proposals that failed. */
  revisions: 0 | 1 | 2;
  /** The least number of traps of which each, alone, changes the winner. */
  deciding: number;
  /** By how much the runner-up costs more than the winner. */
  margin: [number, number];
  /** Scales what each trap is worth. */
  weight: number;
}

export const LEVELS: Level[] = [
  {
    options: 3,
    sites: 1,
    periodsAYear: 1,
    traps: 1,
    barred: [0],
    revisions: 0,
    deciding: 1,
    margin: [0.06, 0.1],
    weight: 3,
  },
  {
    options: 3,
    sites: 2,
    periodsAYear: 1,
    traps: 3,
    barred: [0, 1],
    revisions: 0,
    deciding: 2,
    margin: [0.04, 0.06],
    weight: 2,
  },
  {
    options: 4,
    sites: 2,
    periodsAYear: 1,
    traps: 8,
    barred: [0, 1],
    revisions: 1,
    deciding: 4,
    margin: [0.02, 0.035],
    weight: 1.4,
  },
  {
    options: 5,
    sites: 3,
    periodsAYear: 4,
    traps: 17,
    barred: [1],
    revisions: 2,
    deciding: 7,
    margin: [0.01, 0.02],
    weight: 0.8,
  },
  {
    options: 5,
    sites: 4,
    periodsAYear: 12,
    traps: 30,
    barred: [0, 1, 1],
    revisions: 2,
    deciding: 12,
    margin: [0.005, 0.008],
    weight: 0.6,
  },
];

/** What stays the same while drafts of the offers are drawn. */
export interface Setting {
  level: Level;
  family: Family;
  buyer: string;
  firms: string[];
  sites: string[];
  /** The contract starts on 1 January of this year, and the papers date from the autumn before. */
  year: number;
  period: string;
  periods: string[];
  /** Days after 1 September. */
  signingDay: number;
  price: number;
  forecast: number[][];
  awkward: boolean[];
  /** The limit on the promised time, as the policy first set it and as it stands. */
  policyLimit: number;
  limit: number;
  indices: { name: string; percents: number[] }[];
  paymentDays: number;
  allowsDirectDebit: boolean;
  allowsPublicity: boolean;
  needsExtra: boolean;
}

/** A detail that a reader can get wrong: one that holds and is missed, or one that does not and is believed. */
export interface Trap {
  kind: string;
  option: number | null;
  detail: string;
  holds: boolean;
  apply(reading: Reading): void;
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export function drawSetting(dice: Dice, level: Level): Setting {
  const family = dice.pick(FAMILIES);
  const names = namesFrom(dice);
  const year = dice.whole(2027, 2031);
  const { periodsAYear } = level;
  const limit = dice.pick([8, 10, 12, 14]);
  const parts = { 1: [""], 4: ["Q1", "Q2", "Q3", "Q4"], 12: MONTHS }[periodsAYear];
  const periods = range(YEARS).flatMap((later) => parts.map((part) => `${part} ${year + later}`.trim()));
  const seasons = parts.map(() => dice.between(0.8, 1.2));
  const forecast = range(level.sites).map(() => {
    const [start, growth] = [(dice.between(...family.monthly) * 12) / periodsAYear, dice.between(0, 0.3)];
    return periods.map((_, index) => {
      const trend = start * (1 + (growth * index) / periods.length);
      return Math.round(trend * at(seasons, index % periodsAYear) * dice.between(0.85, 1.15));
    });
  });
  return {
    level,
    family,
    buyer: `${names.pop()} Group`,
    firms: dice
      .shuffle(family.trades)
      .slice(0, level.options)
      .map((trade) => `${names.pop()} ${trade}`),
    sites: names.slice(0, level.sites),
    year,
    period: { 1: "calendar year", 4: "quarter", 12: "month" }[periodsAYear],
    periods,
    signingDay: dice.whole(92, 102),
    price: dice.between(...family.price),
    forecast,
    awkward: dice.shuffle(range(level.sites).map((site) => site % 2 === 0)),
    policyLimit: level.revisions > 0 ? limit + 4 : limit,
    limit,
    indices: ["consumer price index", "producer price index"].map((name) => ({
      name,
      percents: range(YEARS - 1).map(() => roundTo(0.1, dice.between(1.5, 6))),
    })),
    paymentDays: dice.pick([21, 28, 35]),
    allowsDirectDebit: dice.chance(0.5),
    allowsPublicity: dice.chance(0.5),
    needsExtra: dice.chance(0.6),
  };
}

const LONG_DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

export function dateOf({ year }: Setting, day: number): string {
  return LONG_DATE.format(Date.UTC(year - 1, 8, 1 + day));
}
