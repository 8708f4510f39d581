import type { Endpoint, RemoteProvider } from "./providers.js";
import { CLAUDE_CACHE_MARK, type SdkOptions, streamSdk } from "./sdk-transport.js";
import { patientFetch, type Quirks, ResponseError, type Transport, type WireCall } from "./transport.js";

const MOST_SEARCHES = 5;
const OPENAI_CACHE_MARK = { openai: { promptCacheBreakpoint: { mode: "explicit" } } };

export const SDK_PROVIDERS: Record<Exclude<RemoteProvider, "ollama">, (endpoint: Endpoint) => Promise<Transport>> = {
  async anthropic(endpoint) {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    const model = createAnthropic(connection(endpoint))(endpoint.name);
    return {
      search: "without-schema",
      schemaSplitsCache: true,
      send: (call) =>
        streamSdk(model, call, {
          cacheMark: CLAUDE_CACHE_MARK,
          ...searchTool(call, "anthropic.web_search_20250305", { maxUses: MOST_SEARCHES }),
        }),
    };
  },

  async openai(endpoint) {
    const { createOpenAI } = await import("@ai-sdk/openai");
    const model = createOpenAI(connection(endpoint)).responses(endpoint.name);
    return {
      search: "with-schema",
      schemaSplitsCache: true,
      async send(call) {
        if (call.quirks.noResponsesRoute && !call.webSearch) return chatCompletions(endpoint, call, fetch);
        const marksOnly = billsEveryWrite(endpoint.name, call);
        const openai = {
          // Unless told otherwise, OpenAI keeps every response for later retrieval.
          store: false,
          maxToolCalls: call.webSearch ? MOST_SEARCHES : undefined,
          promptCacheKey: call.cache?.key,
          promptCacheOptions: marksOnly ? { mode: "explicit" } : undefined,
        };
        return streamSdk(model, call, {
          providerOptions: { openai },
          cacheMark: marksOnly ? OPENAI_CACHE_MARK : undefined,
          ...jsonMode(call),
          ...searchTool(call, "openai.web_search"),
        });
      },
    };
  },

  async google(endpoint) {
    const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
    const model = createGoogleGenerativeAI(connection(endpoint))(endpoint.name);
    return {
      search: "without-schema",
      // Google counts the schema as input, and does not say where it goes.
      schemaSplitsCache: true,
      send: (call) => streamSdk(model, call, { ...jsonMode(call), ...searchTool(call, "google.google_search") }),
    };
  },

  async openrouter(endpoint) {
    const { createOpenRouter } = await import("@openrouter/ai-sdk-provider");
    const openrouter = createOpenRouter(connection(endpoint));
    const [, maker, name = ""] = /^~?(anthropic|openai|google)\/(.*)/.exec(endpoint.name) ?? [];
    return {
      search: "without-schema",
      schemaSplitsCache: maker !== undefined,
      send(call) {
        const marksOnly = billsEveryWrite(name, call);
        const model = openrouter.chat(endpoint.name, {
          usage: { include: true },
          // Otherwise the call may be routed to a host that ignores the schema.
          provider: call.schema && { require_parameters: true },
          plugins: call.webSearch ? [{ id: "web", max_results: MOST_SEARCHES }] : undefined,
          extraBody: {
            // Each host has a cache of its own. Without a session, prompts that end differently go to any of them.
            session_id: call.cache?.key,
            prompt_cache_options: marksOnly ? { mode: "explicit" } : undefined,
          },
        });
        return streamSdk(model, call, {
          cacheMark: maker === "anthropic" || marksOnly ? CLAUDE_CACHE_MARK : undefined,
          // Claude has no JSON mode.
          ...(maker !== "anthropic" && jsonMode(call)),
        });
      },
    };
  },

  async compatible(endpoint) {
    const send = await patientFetch();
    return { hidesSchema: true, send: (call) => chatCompletions(endpoint, call, send) };
  },
};

async function chatCompletions(endpoint: Endpoint, call: WireCall, send: typeof fetch): ReturnType<Transport["send"]> {
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const server = createOpenAICompatible({
    ...connection(endpoint, send),
    name: "compatible",
    supportsStructuredOutputs: true,
    includeUsage: !call.quirks.noStreamOptions,
    transformRequestBody: (body) => nameLimit(body, call.quirks),
  });
  return streamSdk(server(endpoint.name), call, jsonMode(call));
}

/** From GPT-5.6 on, each whole prompt is written to the cache at a premium, unless only marks are asked for. */
function billsEveryWrite(name: string, { quirks }: WireCall): boolean {
  const [, major = 0, minor = 0] = /^gpt-(\d)(?:\.(\d+))?\b/.exec(name) ?? [];
  return !quirks.noCacheHints && (Number(major) > 5 || (Number(major) === 5 && Number(minor) >= 6));
}

function jsonMode({ anyJson }: WireCall): Partial<SdkOptions> {
  return anyJson ? { responseFormat: { type: "json" } } : {};
}

function nameLimit({ max_tokens, ...body }: Record<string, unknown>, quirks: Quirks): Record<string, unknown> {
  return { ...body, [quirks.renamedLimit ? "max_completion_tokens" : "max_tokens"]: max_tokens };
}

function searchTool(call: WireCall, id: `${string}.${string}`, args = {}): Partial<SdkOptions> {
  return call.webSearch ? { tools: [{ type: "provider", id, name: "web_search", args }] } : {};
}

/** Both the key and the address are always given, or the SDK would look in `process.env`. */
function connection(endpoint: Endpoint, send = fetch): { apiKey: string; baseURL: string; fetch: typeof fetch } {
  return {
    apiKey: endpoint.key ?? "",
    baseURL: endpoint.url,
    // A redirect is not followed, since it would carry the key to another host.
    fetch: async (input, init) => asStream(await send(input, { ...init, redirect: "manual" })),
  };
}

/** The SDKs read a 200 that is no stream as an empty one, which loses the error or the answer in it. */
async function asStream(response: Response): Promise<Response> {
  if (!response.ok) throw await ResponseError.from(response);
  const type = response.headers.get("content-type") ?? "";
  if (type.includes("html")) throw new ResponseError(404, "A web page came back in place of an answer.");
  if (!type.includes("json")) return response;
  const body = (await response.json()) as { choices?: { message?: unknown }[] };
  if (!body.choices?.length) throw new ResponseError(200, JSON.stringify(body), Object.fromEntries(response.headers));
  const choices = body.choices.map(({ message, ...choice }) => ({ finish_reason: "stop", ...choice, delta: message }));
  return new Response(`data: ${JSON.stringify({ ...body, choices })}\n\n`);
}
