import type { Science } from "./record/council.js";
import { sum } from "./tally.js";

export interface Estimates {
  unit: string;
  basis: string;
  scenarios: Scenario[];
  /** `yesIn` numbers the scenarios, from 1, in which the answer is yes. */
  unknowns: { question: string; howToFindOut: string; yesIn: number[] }[];
}

type Scenario = Science["scenarios"][number];

const payoff = (scenario: Scenario, option: string): number => scenario.payoffs[option] ?? 0;

/** Drops the dust that binary fractions leave, so that equal values compare as equal. */
const tidy = (value: number): number => Number(value.toPrecision(12));

function expected(scenarios: readonly Scenario[], option: string): number {
  return tidy(sum(scenarios.map((scenario) => scenario.probability * payoff(scenario, option))) / 100);
}

function dominates(scenarios: readonly Scenario[], better: string, worse: string): boolean {
  const gaps = scenarios.map((scenario) => payoff(scenario, better) - payoff(scenario, worse));
  return gaps.every((gap) => gap >= 0) && gaps.some((gap) => gap > 0);
}

/** The gain from learning, before choosing, which of these groups of scenarios holds. */
function valueOfKnowing(groups: readonly Scenario[][], options: readonly string[]): number {
  const best = (scenarios: Scenario[]): number => Math.max(...options.map((option) => expected(scenarios, option)));
  return Math.max(0, tidy(tidy(sum(groups.map(best))) - best(groups.flat())));
}

/** Moves one scenario's probability, keeping the others in proportion, until another option leads. */
function nearestFlip(scenarios: Scenario[], moved: Scenario, [leader = "", ...rivals]: string[]): Science["flips"] {
  const rest = scenarios.filter((scenario) => scenario !== moved);
  const restShare = 1 - moved.probability / 100;
  const flips = rivals.flatMap((rival) => {
    const leadIfCertain = payoff(moved, leader) - payoff(moved, rival);
    const leadIfNever = (expected(rest, leader) - expected(rest, rival)) / restShare;
    if (!(leadIfCertain * leadIfNever < 0)) return [];
    const at = tidy((100 * leadIfNever) / (leadIfNever - leadIfCertain));
    return [{ scenario: moved.name, from: moved.probability, at, to: rival }];
  });
  return flips.sort(byDistance).slice(0, 1);
}

function byDistance(a: Science["flips"][number], b: Science["flips"][number]): number {
  return Math.abs(a.at - a.from) - Math.abs(b.at - b.from);
}

export function analyse(estimates: Estimates, optionIds: readonly string[]): Science {
  const total = sum(estimates.scenarios.map((scenario) => scenario.probability));
  const scenarios = estimates.scenarios.map((one) => ({ ...one, probability: tidy((100 * one.probability) / total) }));
  const regret = (scenario: Scenario, option: string): number =>
    Math.max(...optionIds.map((other) => payoff(scenario, other))) - payoff(scenario, option);
  const options = optionIds
    .map((option) => ({
      option,
      expectedValue: expected(scenarios, option),
      worstCase: Math.min(...scenarios.map((scenario) => payoff(scenario, option))),
      maxRegret: tidy(Math.max(...scenarios.map((scenario) => regret(scenario, option)))),
      dominatedBy: optionIds.filter((other) => dominates(scenarios, other, option)),
    }))
    .sort((a, b) => b.expectedValue - a.expectedValue);
  const ranking = options.map(({ option }) => option);
  const unknowns = estimates.unknowns.map(({ question, howToFindOut, yesIn }) => {
    const groups = [true, false].map((yes) => scenarios.filter((_, index) => yesIn.includes(index + 1) === yes));
    return { question, howToFindOut, value: valueOfKnowing(groups, optionIds) };
  });
  return {
    unit: estimates.unit,
    basis: estimates.basis,
    scenarios,
    options,
    flips: scenarios.flatMap((scenario) => nearestFlip(scenarios, scenario, ranking)).sort(byDistance),
    unknowns: unknowns.sort((a, b) => b.value - a.value),
    perfectInformationValue: valueOfKnowing(
      scenarios.map((scenario) => [scenario]),
      optionIds,
    ),
  };
}
