import type { ModelPrice, PriceOptions } from "@pydantic/genai-prices";
import type { Price } from "../../core/model.js";
import type { Endpoint } from "./providers.js";
import { lookUp } from "./transport.js";

export interface Listing {
  price: Price | null;
  contextTokens: number | undefined;
}

/** Looks in the price data that is installed with the package. Nothing is fetched. */
export async function listingOf(name: string, where: PriceOptions): Promise<Listing> {
  const { calcPrice, findProvider } = await import("@pydantic/genai-prices");
  // Without a provider the library guesses one from the name, and would price a self-hosted model as a hosted one.
  const provider = findProvider(where);
  const found = provider && calcPrice({}, name, { providerId: provider.id });
  return { price: found ? priceOf(found.model_price) : null, contextTokens: found?.model.context_window };
}

const KINDS = ["input", "output", "cache_read", "cache_write"];

function priceOf(prices: ModelPrice): Price | null {
  const base = ratesAbove(0, prices);
  if (!base) return null;
  const listed = KINDS.map((kind) => prices[`${kind}_mtok`]);
  const starts = listed.flatMap((price) => (typeof price === "object" ? price.tiers.map(({ start }) => start) : []));
  const tiers = [...new Set(starts)]
    .sort((a, b) => a - b)
    .map((above) => ({ ...base, ...ratesAbove(above, prices), above }));
  const thousandSearches = prices.web_searches_kcount;
  return {
    ...base,
    ...(typeof thousandSearches === "number" && { search: thousandSearches / 1000 }),
    ...(tiers.length > 0 && { tiers }),
  };
}

function ratesAbove(tokens: number, prices: ModelPrice): Price | null {
  const [input, output, cacheRead, written] = KINDS.map((kind) => {
    const price = prices[`${kind}_mtok`];
    if (typeof price !== "object") return price;
    return price.tiers.findLast(({ start }) => start <= tokens)?.price ?? price.base;
  });
  if (input === undefined || output === undefined) return null;
  // OpenRouter lists only the storage for Gemini, which comes on top of the input price.
  return { input, output, cacheRead, cacheWrite: written !== undefined && written < input ? input + written : written };
}

interface ServedModel {
  id?: string;
  max_model_len?: number;
  context_length?: number;
  context_window?: number;
  meta?: { n_ctx?: number };
}

/** The window that an OpenAI-compatible server lists, under the names of vLLM, Together, Groq and llama.cpp. */
export async function servedWindow({ url, name, key }: Endpoint, signal: AbortSignal): Promise<number | undefined> {
  const headers: Record<string, string> = key ? { authorization: `Bearer ${key}` } : {};
  const list = (await lookUp(`${url}/models`, { headers }, signal)) as { data?: unknown } | undefined;
  const models: (ServedModel | null)[] = Array.isArray(list?.data) ? list.data : [];
  // A server with one model answers to any name.
  const model = models.length === 1 ? models[0] : models.find((served) => served?.id === name);
  const window = model?.max_model_len ?? model?.context_length ?? model?.context_window ?? model?.meta?.n_ctx;
  return Number(window) > 0 ? Number(window) : undefined;
}
