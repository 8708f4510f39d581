import { type ScoredRun, scoreOf } from "../../core/journal.js";
import type { Estimate, ForecastScore, Who } from "../../core/meta.js";
import type { OwnForecast } from "../own-pick.js";
import { groupBy, mean, meanOf, rateOf } from "./statistics.js";

export interface Forecast {
  /** 0 to 100, as it was stated. */
  chance: number;
  result: number;
}

/** A decision whose result can be set against the chances given for the option that was taken. */
export interface Case {
  run: ScoredRun;
  option: string;
  result: number;
  pooled: number | null;
  stated: { who: Who; chance: number }[];
}

const BINS = 5;

export function casesIn(runs: readonly ScoredRun[], own?: ReadonlyMap<string, OwnForecast>): Case[] {
  return runs.flatMap((run) => {
    const result = scoreOf(run.outcome);
    const option = run.outcome?.chose?.option ?? null;
    if (result === null || option === null) return [];
    const stated: Case["stated"] = [];
    for (const who of run.forecasters) {
      const chance = who.chances[option];
      if (typeof chance === "number") stated.push({ who, chance });
    }
    const person = own?.get(run.id);
    const ownChance = person?.chances[option];
    if (person && typeof ownChance === "number") stated.push({ who: person.who, chance: ownChance });
    const pooled = run.pooled[option];
    return { run, option, result, pooled: typeof pooled === "number" ? pooled : null, stated };
  });
}

export function pooledForecasts(cases: readonly Case[]): Forecast[] {
  return cases.flatMap(({ pooled, result }) => (pooled === null ? [] : { chance: pooled, result }));
}

export const missOf = ({ chance, result }: Forecast): number => chance / 100 - result;

export const brierOf = (chance: number, result: number): number => (chance / 100 - result) ** 2;

export function meanBrier(forecasts: readonly Forecast[]): Estimate | null {
  const scores = forecasts.map(({ chance, result }) => brierOf(chance, result));
  return meanOf(scores, 0);
}

export function scoreForecasts(forecasts: readonly Forecast[]): ForecastScore | null {
  const [brier, bias] = [meanBrier(forecasts), meanOf(forecasts.map(missOf), -1)];
  if (!brier || !bias) return null;
  // Binned as percentages, where the edges are whole numbers that no rounding can cross.
  const bins = groupBy(forecasts, ({ chance }) => Math.min(BINS - 1, Math.floor(chance / (100 / BINS))));
  const reliability = Array.from({ length: BINS }, (_, bin) => {
    const within = bins.get(bin) ?? [];
    return {
      from: bin / BINS,
      to: (bin + 1) / BINS,
      forecast: within.length ? mean(within.map(({ chance }) => chance)) / 100 : null,
      result: rateOf(within.map(({ result }) => result)),
    };
  });
  return { brier, bias, reliability };
}
