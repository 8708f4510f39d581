import type { Estimate } from "../../core/estimate.js";
import { modelsIn } from "../../core/log.js";
import { hasCeiling } from "../../engine/budget.js";
import { HOST_WINDOW } from "../../engine/host-driver.js";
import { listingOf } from "../../models/remote/catalogue.js";
import { budgetProblem, priceFor } from "../prices.js";
import type { Plan } from "../register.js";
import type { Arrangement } from "../settings.js";
import type { Workspace } from "../workspace.js";
import { Forecast } from "./forecast.js";
import { RunPurse } from "./purse.js";
import type { Terms } from "./rehearsal.js";

export interface Costs {
  estimate: Estimate;
  /** Why the run would stop before it spends anything, and the ceiling or mode with which it would not. */
  budgetNote: string | null;
}

const FREE = { input: 0, output: 0 };
const SEARCHING = ["anthropic", "openai", "google", "openrouter", "host"];

export function hostTerms(id: string): Terms {
  return { id, ...HOST_WINDOW, price: null, searchesWeb: true };
}

/** What is known of a model without a key, a request or a download. */
async function termsOf(workspace: Workspace, { supplied, settings }: Arrangement, id: string): Promise<Terms> {
  const { config, env } = workspace;
  const own = supplied.get(id);
  if (typeof own === "object" && "call" in own) return own;
  const [provider = "", name = ""] = id.split(/:(.*)/s);
  if (provider === "host") return hostTerms(id);
  const free = provider === "local" || (provider === "ollama" && !/[:-]cloud$/.test(name));
  const where = provider === "compatible" ? { providerApiUrl: env.COUNCIL_BASE_URL ?? "" } : { providerId: provider };
  const listing = free || provider === "claude-code" ? null : await listingOf(name, where);
  return {
    id,
    price: priceFor(config, settings, id, free ? FREE : (listing?.price ?? null)),
    contextTokens: config.models?.[id]?.contextTokens ?? listing?.contextTokens ?? HOST_WINDOW.contextTokens,
    maxOutputTokens: HOST_WINDOW.maxOutputTokens,
    searchesWeb: SEARCHING.includes(provider),
  };
}

export async function termsFor(workspace: Workspace, arrangement: Arrangement): Promise<Map<string, Terms>> {
  const terms = await Promise.all(
    modelsIn(arrangement.settings.seating).map((id) => termsOf(workspace, arrangement, id)),
  );
  return new Map(terms.map((one) => [one.id, one]));
}

/** What a council or a meeting would take. It sends and stores nothing. */
export async function costsOf(workspace: Workspace, plan: Plan): Promise<Costs> {
  const { charge, settings } = plan;
  const terms = await termsFor(workspace, plan);
  const forecast = new Forecast(charge, settings.seating, terms);
  const estimate = await forecast.estimate();
  if (!hasCeiling(settings) || settings.seating.chair.startsWith("host:")) return { estimate, budgetNote: null };
  const unpriced = [...terms.values()].map((one) => budgetProblem(settings, one)).find(Boolean);
  const purse = new RunPurse(
    forecast,
    settings,
    () => [],
    () => {},
  );
  return { estimate, budgetNote: unpriced ?? (await purse.refusal()) };
}
