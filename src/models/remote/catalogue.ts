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

function priceOf(prices: ModelPrice): Price | null {
  const [input, output, cacheRead, cacheWrite] = ["input", "output", "cache_read", "cache_write"].map((kind) => {
    const price = prices[`${kind}_mtok`];
    return typeof price === "object" ? price.base : price;
  });
  return input === undefined || output === undefined ? null : { input, output, cacheRead, cacheWrite };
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
