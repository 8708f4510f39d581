import type { Model, ModelContext } from "../../core/model.js";
import { listingOf, servedWindow } from "./catalogue.js";
import { openOllama } from "./ollama.js";
import { endpointOf, type RemoteProvider } from "./providers.js";
import { remoteModel } from "./remote-model.js";
import { SDK_PROVIDERS } from "./sdk-providers.js";
import { CLAUDE_CACHE_MARK, type SdkModel, streamSdk } from "./sdk-transport.js";

export { modelsFromKeys, REMOTE_PROVIDERS, type RemoteProvider } from "./providers.js";
export type { SdkModel };

/** For a model that neither the price data nor its server describes. */
const HOSTED_WINDOW = 128_000;
const UNKNOWN_WINDOW = 32_768;

/** Makes no paid call. A server that is down, or lacks the model, is reported by `check` or the first call. */
export async function openRemoteModel(provider: RemoteProvider, name: string, context: ModelContext): Promise<Model> {
  const { env, settings, signal } = context;
  const endpoint = endpointOf(provider, name, env);
  const identity = { id: `${provider}:${name}`, provider, endpoint };
  if (provider === "ollama") {
    // Ollama passes its cloud models on to a paid service.
    const price = settings.price ?? (/[:-]cloud$/.test(name) ? null : { input: 0, output: 0 });
    return remoteModel({ ...identity, ...(await openOllama(endpoint, context)), price }, env);
  }
  const compatible = provider === "compatible";
  const [transport, listing, served] = await Promise.all([
    SDK_PROVIDERS[provider](endpoint),
    listingOf(name, compatible ? { providerApiUrl: endpoint.url } : { providerId: provider }),
    compatible && !settings.contextTokens ? servedWindow(endpoint, signal) : undefined,
  ]);
  const contextTokens =
    settings.contextTokens ?? served ?? listing.contextTokens ?? (compatible ? UNKNOWN_WINDOW : HOSTED_WINDOW);
  return remoteModel({ ...identity, transport, contextTokens, price: settings.price ?? listing.price }, env);
}

/** The SDK's provider names carry the route too, as in `anthropic.messages`. */
function providerOf(model: SdkModel): string {
  return model.provider.replace(/[.:].*/s, "");
}

export function sdkModelId(model: SdkModel): string {
  return `${providerOf(model)}:${model.modelId}`;
}

export async function wrapSdkModel(model: SdkModel, { env, settings }: ModelContext): Promise<Model> {
  const provider = providerOf(model);
  const listing = await listingOf(model.modelId, { providerId: provider });
  const claude = /anthropic|claude/.test(model.provider + model.modelId);
  const extras = claude ? { cacheMark: CLAUDE_CACHE_MARK } : {};
  return remoteModel(
    {
      id: sdkModelId(model),
      provider,
      // Many providers drop a schema with no more than a warning.
      transport: { hidesSchema: true, schemaSplitsCache: claude, send: (call) => streamSdk(model, call, extras) },
      contextTokens: settings.contextTokens ?? listing.contextTokens ?? UNKNOWN_WINDOW,
      price: settings.price ?? listing.price,
    },
    env,
  );
}
