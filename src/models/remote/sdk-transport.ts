import type { LanguageModel } from "ai";
import type { JsonSchema, ModelReply, TokenUsage, WebSource } from "../../core/model.js";
import { mapSchema } from "../bound-schema.js";
import { ENDED_EARLY, ResponseError, usageOf, type WireCall } from "./transport.js";

/** A language model object from any AI SDK provider. */
export type SdkModel = Exclude<LanguageModel, string>;

type CurrentModel = Extract<SdkModel, { specificationVersion: "v3" }>;
export type SdkOptions = Parameters<CurrentModel["doStream"]>[0];
type PartOf<M extends SdkModel> =
  Awaited<ReturnType<M["doStream"]>>["stream"] extends ReadableStream<infer Part> ? Part : never;
type Part = PartOf<CurrentModel> | PartOf<Exclude<SdkModel, CurrentModel>>;
type Finish = Extract<Part, { type: "finish" }>;

export interface SdkExtras extends Partial<SdkOptions> {
  /** The options that mark the end of a cached prefix, for a provider that needs it marked. */
  cacheMark?: SdkOptions["providerOptions"];
}

/** OpenRouter takes this mark too, and translates it for the model's maker. */
export const CLAUDE_CACHE_MARK = { anthropic: { cacheControl: { type: "ephemeral" } } };

/** Earlier events only acknowledge the request, and can come before the prompt has been read. */
const MODEL_AT_WORK = /^(text|reasoning|tool-input)-/;

/**
 * Calls the provider's stream directly. `streamText` would add retries, parsing and console warnings,
 * and the engine owns all three.
 */
export async function streamSdk(model: SdkModel, call: WireCall, extras: SdkExtras = {}): Promise<ModelReply> {
  const { cacheMark, ...extra } = extras;
  const { stream } = await (model as CurrentModel).doStream({
    prompt: promptOf(call, cacheMark),
    maxOutputTokens: call.maxOutputTokens,
    responseFormat: call.schema && { type: "json", name: "answer", schema: portable(call.schema) },
    headers: call.headers,
    abortSignal: call.signal,
    includeRawChunks: true,
    ...extra,
  });
  let text = "";
  let toolCalls = 0;
  let finish: Finish | undefined;
  const sources = new Map<string, WebSource>();
  for await (const part of stream as ReadableStream<Part>) {
    call.heard();
    if (MODEL_AT_WORK.test(part.type)) call.begun();
    if (part.type === "text-delta") text += part.delta;
    else if (part.type === "finish") finish = part;
    else if (part.type === "tool-call") toolCalls++;
    else if (part.type === "error") throw part.error;
    else if (part.type === "raw") throwIfError(part.rawValue);
    else if (part.type === "source" && part.sourceType === "url") {
      sources.set(part.url, { url: part.url, title: part.title || part.url });
    } else if (part.type === "tool-result") {
      // Whatever came before a search was the model announcing it.
      text = "";
      for (const url of consulted(part.result)) if (!sources.has(url)) sources.set(url, { url, title: url });
    }
  }
  const ending = finish && endingOf(finish);
  if (!finish || !ending) throw new Error(ENDED_EARLY);
  const reply: ModelReply = { ok: true, text, finish: ending, usage: countsOf(finish) };
  if (!call.webSearch) return reply;
  // A provider that shows its sources and not its searches made at least one.
  const searches = queriesOf(finish) || toolCalls || Math.min(1, sources.size);
  return { ...reply, usage: reply.usage && { ...reply.usage, searches }, sources: [...sources.values()] };
}

/** Google bills each query. */
function queriesOf({ providerMetadata }: Finish): number | undefined {
  const grounding = providerMetadata?.google?.groundingMetadata as { webSearchQueries?: string[] } | undefined;
  return grounding?.webSearchQueries?.length;
}

function promptOf({ system, shared, own, cache }: WireCall, mark: SdkExtras["cacheMark"]): SdkOptions["prompt"] {
  const parts =
    cache && mark
      ? [{ text: shared.slice(0, cache.length), providerOptions: mark }, { text: shared.slice(cache.length) + own }]
      : [{ text: shared + own }];
  const content = parts.filter(({ text }) => text.trim()).map((part) => ({ type: "text" as const, ...part }));
  return [...(system ? [{ role: "system" as const, content: system }] : []), { role: "user", content }];
}

/** Strict modes want closed objects and some reject `uniqueItems` and `minLength`. The engine checks both anyway. */
function portable(schema: JsonSchema): JsonSchema {
  return mapSchema(schema, ({ $schema, uniqueItems, minLength, ...node }) =>
    node.type === "object" ? { ...node, additionalProperties: false } : node,
  );
}

/** Some SDKs pass over an error event in mid-stream, and others drop its code. */
function throwIfError(event: unknown): void {
  if ((event as { error?: unknown } | null)?.error) throw new ResponseError(200, JSON.stringify(event));
}

/** OpenAI cites nothing inside JSON, but lists the pages that it read. */
function consulted(result: unknown): string[] {
  const sources = (result as { sources?: { url?: string }[] } | null)?.sources;
  return sources?.flatMap(({ url }) => url ?? []) ?? [];
}

function endingOf({ finishReason }: Finish): ModelReply["finish"] | undefined {
  const { unified, raw } = typeof finishReason === "string" ? { unified: finishReason, raw: undefined } : finishReason;
  if (unified === "content-filter") return "refusal";
  if (unified === "length" || raw === "pause_turn") return "length";
  if (unified === "error") return undefined;
  return unified === "stop" || raw ? "stop" : undefined;
}

function countsOf({ usage }: Finish): TokenUsage | null {
  const { inputTokens, outputTokens } = usage;
  if (typeof inputTokens === "object" && typeof outputTokens === "object") {
    // The SDK for OpenAI-compatible servers passes over the tokens written.
    const { raw } = usage as { raw?: { prompt_tokens_details?: { cache_write_tokens?: unknown } } };
    const written = inputTokens.cacheWrite ?? (Number(raw?.prompt_tokens_details?.cache_write_tokens) || 0);
    return usageOf(inputTokens.total, outputTokens.total, inputTokens.cacheRead, written);
  }
  const flat = usage as { inputTokens?: number; outputTokens?: number; cachedInputTokens?: number };
  return usageOf(flat.inputTokens, flat.outputTokens, flat.cachedInputTokens);
}
