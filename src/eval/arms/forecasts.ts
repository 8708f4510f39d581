import type { Ballot, Tally } from "../../core/record/common.js";
import { median, sum } from "../../core/tally.js";
import type { Forecast, SeatForecast, Trial } from "../trial.js";

/** Turns what a protocol says, by option id, into figures by the question's own options. */

/** What an arm came to, before its cost is known. */
export type Finding = Pick<Trial, "forecast" | "reasoning"> &
  Partial<Pick<Trial, "seats" | "counts" | "debated" | "reviews">>;

type Stated = Pick<Ballot, "confidence" | "chances"> & { pick: string | null };

export function indexIn(ids: readonly string[], pick: string | null): number | null {
  return pick !== null && ids.includes(pick) ? ids.indexOf(pick) : null;
}

export function chancesIn(ids: readonly string[], chances: Ballot["chances"]): number[] | null {
  const stated = ids.flatMap((id) => chances[id] ?? []);
  return stated.length === ids.length ? stated.map((chance) => chance / 100) : null;
}

export function pooledChances({ rows }: Tally): Ballot["chances"] {
  return Object.fromEntries(rows.flatMap(({ option, chance }) => (chance === null ? [] : [[option, chance]])));
}

/** Confidence is the belief that the pick is best. The rest is shared among the other options by their chances. */
export function forecastOf(ids: readonly string[], { pick, confidence, chances }: Stated): Forecast {
  const own = pick === null ? 0 : confidence / 100;
  // One is added so that options all rated at nought share alike.
  const weights = ids.map((id) => (id === pick ? 0 : (chances[id] ?? 0) + 1));
  const beliefs = ids.map((id, index) => (id === pick ? own : ((1 - own) * (weights[index] ?? 0)) / sum(weights)));
  return { pick: indexIn(ids, pick), beliefs, chances: chancesIn(ids, chances) };
}

export function seatForecastOf(
  ids: readonly string[],
  ballot: Stated & { seat: string },
  words: readonly string[],
): SeatForecast {
  return { seat: ballot.seat, ...forecastOf(ids, ballot), reasoning: words.join("\n") };
}

/** The count's winner, with the voters' mean beliefs and median chances. */
export function pooledForecast(ids: readonly string[], winner: string | null, voters: readonly Forecast[]): Forecast {
  const stated = voters.flatMap(({ chances }) => (chances ? [chances] : []));
  return {
    pick: indexIn(ids, winner),
    beliefs: ids.map((_, index) => sum(voters.map(({ beliefs }) => beliefs[index] ?? 0)) / voters.length),
    chances: stated.length > 0 ? ids.map((_, index) => median(stated.map((one) => one[index] ?? 0)) ?? 0) : null,
  };
}
