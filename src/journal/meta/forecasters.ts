import { ENOUGH, type Finding, type ForecasterScore, type KindScore, type Meta, type Who } from "../../core/meta.js";
import { median, sum } from "../../core/tally.js";
import { LUCK } from "./luck.js";
import { brierOf, type Case, type Forecast, meanBrier, missOf, pooledForecasts, scoreForecasts } from "./scoring.js";
import { correlationByLuck, groupBy, mean, meanByLuck, meanOf } from "./statistics.js";

/** One forecaster's chance in one decision, beside the others'. */
interface Call extends Forecast {
  who: Who;
  pooled: number | null;
  voters: Case["stated"];
  /** The mean of the voters' chances. */
  average: number;
}

interface Track {
  who: Who;
  calls: Call[];
}

interface Compared extends Track {
  /** Its chances less the others'. */
  gaps: number[];
}

const ROLES: Who["role"][] = ["user", "chair", "second-chair", "advisor", "member"];
/** A steady gap that is smaller than this is not worth a reader's attention. */
const LEAST_LEAN = 0.05;

const isSame = (a: Who, b: Who): boolean => a.seat === b.seat && a.role === b.role;

const votes = ({ who }: { who: Who }): boolean => who.role === "advisor" || who.role === "member";

function callsIn({ stated, result, pooled }: Case): Call[] {
  const voters = stated.filter(votes);
  const average = mean(voters.map(({ chance }) => chance));
  return stated.map(({ who, chance }) => ({ who, chance, result, pooled, voters, average }));
}

/** Each forecaster's calls, under the name that it had last. */
function tracksOf(all: readonly Call[]): Track[] {
  return [...groupBy(all, ({ who }) => `${who.role} ${who.seat}`).values()].map((calls) => {
    const { seat, name, role } = (calls.at(-1) as Call).who;
    return { who: { seat, name, role }, calls };
  });
}

function excessOverPool(calls: readonly Call[]): number[] {
  return calls
    .filter(({ pooled }) => pooled !== null)
    .map(({ chance, pooled, result }) => brierOf(chance, result) - brierOf(pooled ?? 0, result));
}

function gapsFromOthers(calls: readonly Call[], without: readonly Who[] = []): number[] {
  const gaps: number[] = [];
  for (const { who, chance, voters } of calls) {
    const others = voters.filter((voter) => voter.who !== who && !without.some((one) => isSame(one, voter.who)));
    const usual = median(others.map((voter) => voter.chance));
    if (usual !== null) gaps.push((chance - usual) / 100);
  }
  return gaps;
}

function biasFinding(who: Who | null, forecasts: readonly Forecast[], luck: number): Finding | null {
  const misses = forecasts.map(missOf);
  const bias = meanOf(misses, -1);
  if (!bias || bias.n < ENOUGH || meanByLuck(misses) >= luck / 2) return null;
  return { type: bias.value < 0 ? "overrates-risk" : "underrates-risk", who, bias };
}

/** The seats that stand apart. The furthest is set aside first, or it would make the rest seem to lean the other way. */
function standingApart(tracks: readonly Compared[]): Compared[] {
  const tested = tracks.filter(({ gaps }) => gaps.length >= ENOUGH);
  const apart: Compared[] = [];
  for (let rest = tested; ; ) {
    const [furthest] = rest
      .filter(({ gaps }) => gaps.length >= ENOUGH && Math.abs(mean(gaps)) >= LEAST_LEAN)
      .filter(({ gaps }) => meanByLuck(gaps) < LUCK.lean / 2 / tested.length)
      .sort((a, b) => Math.abs(mean(b.gaps)) - Math.abs(mean(a.gaps)));
    if (!furthest) return apart;
    apart.push(furthest);
    const without = apart.map(({ who }) => who);
    rest = rest.filter((one) => one !== furthest).map((one) => ({ ...one, gaps: gapsFromOthers(one.calls, without) }));
  }
}

/**
 * Results are noisy and all seats share that noise, so a seat must first stand apart from the others on the same
 * decisions. Only then do the results say whether it is the one that is wrong.
 */
function leanFindings(tracks: readonly Compared[]): Finding[] {
  const apart = standingApart(tracks);
  return apart.flatMap(({ who, calls, gaps }): Finding | [] => {
    const lean = meanOf(gaps, -1);
    if (!lean) return [];
    const biased = biasFinding(who, calls, 0.05 / apart.length);
    if (biased?.type === (lean.value < 0 ? "overrates-risk" : "underrates-risk")) return biased;
    return { type: lean.value < 0 ? "gloomier" : "sunnier", who, lean };
  });
}

function rank(tracks: readonly Track[]): KindScore["seats"] {
  const thin = ({ brier }: KindScore["seats"][number]): number => Number(brier.n < ENOUGH);
  return tracks
    .flatMap(({ who, calls }) => {
      const [brier, againstPool] = [meanBrier(calls), meanOf(excessOverPool(calls), -1)];
      return brier && againstPool ? { ...who, brier, againstPool } : [];
    })
    .sort((a, b) => thin(a) - thin(b) || a.againstPool.value - b.againstPool.value);
}

/**
 * A test's claim on the share of luck. A seat that knows something must depart from the others, so most goes to those
 * that do. Results play no part in this, which keeps the total honest.
 */
function promiseOf({ calls }: Track): number {
  if (calls.length < ENOUGH) return 0;
  const departures = calls.map(({ chance, average }) => chance - average);
  const usual = mean(departures);
  return sum(departures.map((departure) => (departure - usual) ** 2)) ** 2 / calls.length;
}

/**
 * A specialist has the best score in its kind, beats the pool, and departs from the voters' mean towards what then
 * happens. The last is what is tested: it needs far fewer outcomes than a difference in Brier scores does.
 */
function specialistsAmong(kinds: readonly (KindScore & { tracks: Track[] })[]): Finding[] {
  const promise = sum(kinds.flatMap(({ tracks }) => tracks.map(promiseOf)));
  return kinds.flatMap(({ kind, seats: [best], tracks }): Finding | [] => {
    const track = tracks.find(({ who }) => best && isSame(who, best));
    if (!best || !track || best.brier.n < ENOUGH || best.againstPool.value >= 0) return [];
    const luck = correlationByLuck(
      track.calls.map(({ chance, average, result }) => ({
        x: (chance - average) / 100,
        y: result - average / 100,
        noise: average * (100 - average),
      })),
    );
    if (luck * promise >= LUCK.specialist * promiseOf(track)) return [];
    return { type: "specialist", who: track.who, kind, brier: best.brier, againstPool: best.againstPool };
  });
}

export function judgeForecasters(cases: readonly Case[]): Pick<Meta, "pooled" | "forecasters" | "kinds" | "findings"> {
  const decisions = cases.map((one) => ({ kind: one.run.kind, calls: callsIn(one) }));
  const tracks = tracksOf(decisions.flatMap(({ calls }) => calls))
    .map((track) => ({ ...track, gaps: gapsFromOthers(track.calls) }))
    .sort((a, b) => ROLES.indexOf(a.who.role) - ROLES.indexOf(b.who.role) || b.calls.length - a.calls.length);
  const forecasters = tracks.flatMap(({ who, calls, gaps }): ForecasterScore | [] => {
    const score = scoreForecasts(calls);
    const [againstPool, lean] = [meanOf(excessOverPool(calls), -1), meanOf(gaps, -1)];
    return score ? { ...who, ...score, againstPool, lean } : [];
  });

  const classed = decisions.filter(({ kind, calls }) => kind !== null && calls.some(votes));
  const kinds = [...groupBy(classed, ({ kind }) => kind as KindScore["kind"])]
    .map(([kind, within]) => {
      const tracks = tracksOf(within.flatMap(({ calls }) => calls.filter(votes)));
      return { kind, n: within.length, seats: rank(tracks), tracks };
    })
    .sort((a, b) => b.n - a.n);

  const pooled = pooledForecasts(cases);
  const poolBias = biasFinding(null, pooled, LUCK.pool);
  return {
    findings: [...(poolBias ? [poolBias] : []), ...leanFindings(tracks), ...specialistsAmong(kinds)],
    pooled: scoreForecasts(pooled),
    forecasters,
    kinds: kinds.map(({ kind, n, seats }) => ({ kind, n, seats })),
  };
}
