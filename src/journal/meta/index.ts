import type { OutcomeResult, ScoredRun } from "../../core/journal.js";
import { scoreOf } from "../../core/journal.js";
import type { Meta } from "../../core/meta.js";
import type { OwnForecast } from "../own-pick.js";
import { judgeAssumptions } from "./assumptions.js";
import { correctionsFrom } from "./corrections.js";
import { judgeForecasters } from "./forecasters.js";
import { adviceIn, biasesIn, confidenceIn, dissentIn } from "./results.js";
import { casesIn } from "./scoring.js";

function countsOf(runs: readonly ScoredRun[], scored: number): Meta["counts"] {
  const ended = (result: OutcomeResult | null): number => runs.filter((run) => run.outcome?.result === result).length;
  return {
    decisions: runs.length,
    noOutcome: runs.filter(({ outcome }) => outcome === null).length,
    noteOnly: ended(null),
    void: ended("void"),
    success: ended("success"),
    partial: ended("partial"),
    failure: ended("failure"),
    scored,
    choiceUnknown: runs.filter(({ outcome }) => scoreOf(outcome) !== null && outcome?.chose === null).length,
  };
}

/** All that a journal's outcomes say. `runs` are in time order. */
export function analyse(runs: readonly ScoredRun[], own?: ReadonlyMap<string, OwnForecast>): Meta {
  const cases = casesIn(runs, own);
  const { findings, ...forecasts } = judgeForecasters(cases);
  const { findings: failing, assumptions } = judgeAssumptions(runs);
  return {
    counts: countsOf(runs, forecasts.pooled?.brier.n ?? 0),
    findings: [...findings, ...failing],
    ...forecasts,
    confidence: confidenceIn(runs),
    dissent: dissentIn(runs),
    assumptions,
    biases: biasesIn(runs),
    advice: adviceIn(runs),
    corrections: correctionsFrom(cases),
  };
}
