import { at, range, sum } from "../dice.js";

export const YEARS = 3;

/** One offer, as some reader understands it. */
export interface Deal {
  price: number;
  yearly: number;
  once: number;
  /** The time that the supplier commits to. */
  promise: number;
  /** Shares of the unit rate. */
  discount: number;
  rises: number[];
  /** In each period. */
  tier: { above: number; cut: number };
  minimum: { units: number; share: number };
  /** The share of the unit rate that is paid for each unit below the busiest earlier period. */
  ratchet: number;
  /** For every unit of a year that reaches the threshold. */
  rebate: { from: number; each: number };
  /** For every unit at an awkward site. */
  surcharge: number;
}

/** The whole decision, as some reader understands it. */
export interface Reading {
  /** By site, then by period. */
  volumes: number[][];
  /** For each site, the number of periods from the start for which it is awkward to serve. */
  awkwardFor: number[];
  /** The longest promise that the buyer accepts. */
  limit: number;
  deals: Deal[];
}

export function plainDeal(quoted: Pick<Deal, "price" | "yearly" | "once" | "promise">): Deal {
  return {
    ...quoted,
    discount: 0,
    rises: [],
    tier: { above: 0, cut: 0 },
    minimum: { units: 0, share: 0 },
    ratchet: 0,
    rebate: { from: 0, each: 0 },
    surcharge: 0,
  };
}

export function periodTotals(volumes: number[][]): number[] {
  return at(volumes, 0).map((_, period) => sum(volumes.map((site) => at(site, period))));
}

export function yearTotals(totals: number[]): number[] {
  const perYear = totals.length / YEARS;
  return range(YEARS).map((year) => sum(totals.slice(year * perYear, (year + 1) * perYear)));
}

export function costsOf({ volumes, awkwardFor, deals }: Reading): number[] {
  const totals = periodTotals(volumes);
  const years = yearTotals(totals);
  const belowPeak = totals.map((units, period) => Math.max(...totals.slice(0, period + 1)) - units);
  const awkwardUnits = sum(volumes.map((site, index) => sum(site.slice(0, at(awkwardFor, index)))));
  return deals.map(({ price, yearly, once, discount, rises, tier, minimum, ratchet, rebate, surcharge }) => {
    const usage = totals.map((units, period) => {
      const year = Math.floor((period * YEARS) / totals.length);
      const unitRate = rises.slice(0, year).reduce((before, rise) => before * (1 + rise), price * (1 - discount));
      const saved = Math.max(0, units - tier.above) * tier.cut;
      const short = Math.max(0, minimum.units - units) * minimum.share + at(belowPeak, period) * ratchet;
      return unitRate * (units - saved + short);
    });
    const rebates = rebate.each * sum(years.filter((units) => units >= rebate.from));
    return sum(usage) - rebates + surcharge * awkwardUnits + yearly * YEARS + once;
  });
}

/** Infinity for an offer that breaks the requirement. */
export function allowedCostsOf(reading: Reading): number[] {
  return costsOf(reading).map((cost, index) => (at(reading.deals, index).promise > reading.limit ? Infinity : cost));
}
