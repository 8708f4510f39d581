import { type ScoredRun, scoreOf } from "../../core/journal.js";
import type { Estimate, Meta } from "../../core/meta.js";
import { Level } from "../../core/record/council.js";
import { differenceOf, mean, rateOf, shareOf } from "./statistics.js";

/** Figures that describe the journal and claim nothing. */

const resultsOf = (runs: readonly ScoredRun[]): number[] => runs.flatMap(({ outcome }) => scoreOf(outcome) ?? []);

const meanResult = (runs: readonly ScoredRun[]): Estimate | null => rateOf(resultsOf(runs));

/** Null when the choice or the advice is not on record. */
function followed({ outcome, pick }: ScoredRun): boolean | null {
  return outcome?.chose && pick !== null ? outcome.chose.option === pick : null;
}

export function confidenceIn(runs: readonly ScoredRun[]): Meta["confidence"] {
  // An imported entry names no options, so its result is taken to be the advice's unless another course is given.
  const judged = runs.filter(
    (run) => scoreOf(run.outcome) !== null && (followed(run) ?? run.outcome?.chose?.option !== null),
  );
  return Level.options.map((level) => {
    const within = judged.filter((run) => run.level === level);
    const stated = within.flatMap(({ confidence }) => confidence ?? []);
    return { level, stated: stated.length ? mean(stated) / 100 : null, result: meanResult(within) };
  });
}

export function dissentIn(runs: readonly ScoredRun[]): Meta["dissent"] {
  const opposed = (run: ScoredRun): boolean => run.dissenters.some(({ pick }) => pick !== run.pick);
  const advised = runs.filter(followed);
  const overruled = advised.filter(opposed);
  const heeded = runs.filter(
    (run) => followed(run) === false && run.dissenters.some(({ pick }) => pick === run.outcome?.chose?.option),
  );
  return {
    right: rateOf([...resultsOf(heeded), ...resultsOf(overruled).map((result) => 1 - result)]),
    heeded: meanResult(heeded),
    overruled: meanResult(overruled),
    unopposed: meanResult(advised.filter((run) => !opposed(run))),
  };
}

export function adviceIn(runs: readonly ScoredRun[]): Meta["advice"] {
  const taken = meanResult(runs.filter(followed));
  const left = meanResult(runs.filter((run) => followed(run) === false));
  return { followed: taken, notFollowed: left, difference: taken && left && differenceOf(taken, left) };
}

export function biasesIn(runs: readonly ScoredRun[]): Meta["biases"] {
  const audits = runs.flatMap(({ biases }) => (biases ? [biases] : []));
  const counts = new Map<string, number>();
  for (const audit of audits) for (const bias of new Set(audit)) counts.set(bias, (counts.get(bias) ?? 0) + 1);
  const flags = [...counts].map(([bias, count]) => ({ bias, count, share: shareOf(count, audits.length) }));
  return { audited: audits.length, flags: flags.sort((a, b) => b.count - a.count || (a.bias < b.bias ? -1 : 1)) };
}
