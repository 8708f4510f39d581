import { ENOUGH, type Finding, type ForecasterScore, type KindScore, type Meta, type Who } from "../../core/meta.js";
import { median } from "../../core/tally.js";
import { LUCK } from "./luck.js";
import { brierOf, type Case, type Forecast, meanBrier, missOf, pooledForecasts, scoreForecasts } from "./scoring.js";
import { correlationByLuck, groupBy, mean, meanByLuck, meanOf } from "./statistics.js";

/** One forecaster's chance in one decision, beside the others'. */
interface Call extends Forecast {
  who: Who;
  pooled: number | null;
  /** The median of the voters other than this one. */
  others: number | null;
  /** The mean of all voters. */
  average: number;
}

interface Track {
  who: Who;
  calls: Call[];
}

const ROLES: Who["role"][] = ["chair", "second-chair", "advisor", "member"];
/** A steady gap that is smaller than this is not worth a reader's attention. */
const LEAST_LEAN = 0.05;

const votes = ({ who }: { who: Who }): boolean => who.role === "advisor" || who.role === "member";

function callsIn({ stated, result, pooled }: Case): Call[] {
  const voters = stated.filter(votes);
  const average = mean(voters.map(({ chance }) => chance));
  return stated.map(({ who, chance }) => {
    const others = median(voters.filter((voter) => voter.who !== who).map((voter) => voter.chance));
    return { who, chance, result, pooled, others, average };
  });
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

function gapsFromOthers(calls: readonly Call[]): number[] {
  return calls.filter(({ others }) => others !== null).map(({ chance, others }) => (chance - (others ?? 0)) / 100);
}

function biasFinding(who: Who | null, forecasts: readonly Forecast[], luck: number): Finding | null {
  const misses = forecasts.map(missOf);
  const bias = meanOf(misses, -1);
  if (!bias || bias.n < ENOUGH || meanByLuck(misses) >= luck / 2) return null;
  return { type: bias.value < 0 ? "overrates-risk" : "underrates-risk", who, bias };
}

/**
 * Results are noisy and all seats share that noise, so a seat must first stand apart from the others on the same
 * decisions. Only then do the results say whether it is the one that is wrong.
 */
function leanFindings(tracks: readonly Track[]): Finding[] {
  const tested = tracks
    .map((track) => ({ ...track, gaps: gapsFromOthers(track.calls) }))
    .filter(({ gaps }) => gaps.length >= ENOUGH);
  const apart = tested.filter(
    ({ gaps }) => Math.abs(mean(gaps)) >= LEAST_LEAN && meanByLuck(gaps) < LUCK.lean / 2 / tested.length,
  );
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
 * A specialist has the best score in its kind, beats the pool, and departs from the voters' mean towards what then
 * happens. The last is what is tested: it needs far fewer outcomes than a difference in Brier scores does.
 */
function specialistsAmong(kinds: readonly (KindScore & { tracks: Track[] })[]): Finding[] {
  const tests = kinds.flatMap(({ tracks }) => tracks).filter(({ calls }) => calls.length >= ENOUGH).length;
  return kinds.flatMap(({ kind, seats: [best], tracks }): Finding | [] => {
    const track = tracks.find(({ who }) => who.seat === best?.seat && who.role === best.role);
    if (!best || !track || best.brier.n < ENOUGH || best.againstPool.value >= 0) return [];
    const luck = correlationByLuck(
      track.calls.map(({ chance, average, result }) => [(chance - average) / 100, result - average / 100]),
    );
    if (luck >= LUCK.specialist / tests) return [];
    return { type: "specialist", who: track.who, kind, brier: best.brier, againstPool: best.againstPool };
  });
}

export function judgeForecasters(cases: readonly Case[]): Pick<Meta, "pooled" | "forecasters" | "kinds" | "findings"> {
  const decisions = cases.map((one) => ({ kind: one.run.kind, calls: callsIn(one) }));
  const tracks = tracksOf(decisions.flatMap(({ calls }) => calls)).sort(
    (a, b) => ROLES.indexOf(a.who.role) - ROLES.indexOf(b.who.role) || b.calls.length - a.calls.length,
  );
  const forecasters = tracks.flatMap(({ who, calls }): ForecasterScore | [] => {
    const score = scoreForecasts(calls);
    const [againstPool, lean] = [meanOf(excessOverPool(calls), -1), meanOf(gapsFromOthers(calls), -1)];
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
