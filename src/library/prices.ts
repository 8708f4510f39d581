import type { RunSettings } from "../core/log.js";
import type { Model, Price } from "../core/model.js";
import type { Config } from "./config.js";

/**
 * The price that holds for a model that is listed at `listed`. Under a budget a project's file cannot lower a listed
 * price or make a model free, and the user's standing budget does not rest on its word at all.
 */
export function priceFor(config: Config, { budgetUsd }: RunSettings, id: string, listed: Price | null): Price | null {
  const given = config.models?.[id]?.price;
  if (!given) return listed;
  if (budgetUsd === null || !config.pricedByProject?.includes(id)) return given;
  if (listed) {
    const dearer = given.input > listed.input && given.output > listed.output && !listed.tiers;
    return dearer ? { ...listed, input: given.input, output: given.output } : listed;
  }
  const free = [given.input, given.output, given.cacheRead, given.cacheWrite].includes(0);
  return free || config.hasOwnBudget ? null : given;
}

export function budgetProblem({ budgetUsd }: RunSettings, { id, price }: Pick<Model, "id" | "price">): string | null {
  if (budgetUsd === null || price !== null) return null;
  return (
    `The price of ${id} is unknown, so a budget cannot be kept. Use --budget none with --max-tokens, or give the ` +
    `dollars for a million tokens in your own config.yaml:\nmodels:\n  ${JSON.stringify(id)}:\n    price: { input: 3, output: 15 }`
  );
}
