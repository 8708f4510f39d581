import { z } from "zod";
import type { Request } from "../../core/run.js";
import type { Estimates } from "../../core/science.js";
import { sum } from "../../core/tally.js";
import { ANSWER_TOKENS, keyedBy, listOf, MOST_ITEMS, Text } from "../../stages/fields.js";
import { SYSTEM } from "../matter.js";
import { positionParts } from "../proceedings.js";

/** Thirds add up to 99. */
const ROUNDING = 2;

const TASK = `Your task is to put numbers on this decision. Give only the inputs: code computes expected value, regret and where the ranking flips. Do not tune them towards any advisor's pick.
unit: the one unit of every pay-off, in a few words, such as "thousand euros over three years". Where money is not the point, use points from 0 to 100 for how well things turn out by the user's own values. More is always better.
basis: how you reached the pay-offs, in at most 100 words that let the user check them and put in their own.
scenarios: three to five states of the world that exclude each other, cover what may happen and do not depend on which option is chosen. Each has a name of at most ten words, a probability (whole numbers that add up to 100) and the payoffs of every option id in that state. Charge a delay or a trial what it costs.
unknowns: up to three yes-or-no questions that could be answered before choosing, each with howToFindOut and yesIn: the numbers, from 1, of the scenarios in which the answer is yes.`;

export function scienceRequest(model: string, input: Parameters<typeof positionParts>[0]): Request<Estimates> {
  const ids = input.options.map(({ id }) => id);
  return {
    model,
    system: SYSTEM,
    shared: positionParts(input),
    own: [{ text: TASK }],
    schema: z.object({
      unit: Text,
      basis: Text,
      scenarios: listOf(
        z.object({ name: Text, probability: z.int().min(1).max(99), payoffs: keyedBy(ids, z.number()) }),
        2,
      ),
      unknowns: listOf(z.object({ question: Text, howToFindOut: Text, yesIn: listOf(z.int().min(1).max(MOST_ITEMS)) })),
    }),
    maxOutputTokens: ANSWER_TOKENS,
    check: problemsIn,
  };
}

function problemsIn({ scenarios, unknowns }: Estimates): string[] {
  const total = sum(scenarios.map(({ probability }) => probability));
  const problems: string[] = [];
  if (Math.abs(total - 100) > ROUNDING) problems.push(`scenarios: the probabilities add up to ${total}, not 100.`);
  if (new Set(scenarios.map(({ name }) => name)).size < scenarios.length) problems.push("scenarios: two share a name.");
  if (scenarios.some(({ payoffs }) => Object.values(payoffs).some((payoff) => Math.abs(payoff) > 1e15))) {
    problems.push("scenarios: a pay-off is too large to work with. Choose a larger unit.");
  }
  if (unknowns.some(({ yesIn }) => yesIn.some((number) => number > scenarios.length))) {
    problems.push(`unknowns: yesIn may hold only the numbers 1 to ${scenarios.length}.`);
  }
  return problems;
}
