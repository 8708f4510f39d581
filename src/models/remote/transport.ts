import type { JsonSchema, ModelCall, ModelReply, TokenUsage } from "../../core/model.js";
import type { CachedPrefix } from "./prompt-cache.js";

/** What a server has shown that it cannot take. It starts empty and lasts as long as the model is open. */
export interface Quirks {
  noSchema?: true;
  noStreamOptions?: true;
  /** It takes no cache marks, keys or options. */
  noCacheHints?: true;
  /** A gateway at OpenAI's base URL that serves only chat completions. */
  noResponsesRoute?: true;
  /** The output limit goes by the name `max_completion_tokens`. */
  renamedLimit?: true;
  outputCap?: number;
  noLimit?: true;
}

/** One request, after the quirks have been applied to it. */
export interface SentCall extends Pick<ModelCall, "system" | "shared" | "own" | "webSearch"> {
  schema: JsonSchema | undefined;
  /** The schema is kept out of a cached prefix, but the server may still hold the answer to JSON. */
  anyJson: boolean;
  cache: CachedPrefix | undefined;
  maxOutputTokens: number | undefined;
  headers: Record<string, string>;
  quirks: Quirks;
}

export interface WireCall extends SentCall {
  signal: AbortSignal;
  /** Called whenever the server shows that it is alive. */
  heard(): void;
  /** Called once the model writes or thinks, which shows that it has read the prompt. */
  begun(): void;
}

/** One way of reaching a model. */
export interface Transport {
  /** Rejects with whatever went wrong; `readFault` makes sense of it. */
  send(call: WireCall): Promise<ModelReply>;
  /** It can search the web, and a schema can or cannot go with the search. */
  search?: "with-schema" | "without-schema";
  /** The server may hold the model to the schema without showing it, or ignore it, so the prompt carries it too. */
  hidesSchema?: boolean;
  /** The provider puts the schema before the prompt, so that calls with different schemas share no cache entry. */
  schemaSplitsCache?: boolean;
}

export const ENDED_EARLY = "The stream ended before the answer did.";

/** An error response, in the fields of the AI SDK's own error. Status 200 marks an error in the body. */
export class ResponseError extends Error {
  constructor(
    readonly statusCode: number,
    readonly responseBody: string,
    readonly responseHeaders: Record<string, string> = {},
  ) {
    super(responseBody);
  }

  static async from(response: Response): Promise<ResponseError> {
    return new ResponseError(response.status, await response.text(), Object.fromEntries(response.headers));
  }
}

/** No prompt is empty, so a count of zero means that nobody counted. */
export function usageOf(input?: number, output?: number, cacheRead = 0, cacheWrite = 0): TokenUsage | null {
  return input && output !== undefined ? { input, output, cacheRead, cacheWrite, estimated: false } : null;
}

/** Node's own `fetch` gives up after five minutes, and a self-hosted server may queue a call for longer. */
export async function patientFetch(): Promise<typeof fetch> {
  const undici = await import("undici");
  const dispatcher = new undici.Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const send = undici.fetch as unknown as (input: unknown, init: object) => Promise<Response>;
  return (input, init) => send(input, { ...init, dispatcher, redirect: "manual" });
}

const LOOKUP_LIMIT_MS = 5_000;

/** Asks a server about its models, free of charge. If it does not say, the first call reports what is wrong. */
export async function lookUp(url: string, init: RequestInit, signal: AbortSignal): Promise<unknown> {
  const limit = AbortSignal.any([signal, AbortSignal.timeout(LOOKUP_LIMIT_MS)]);
  return fetch(url, { ...init, redirect: "manual", signal: limit })
    .then((response) => response.json())
    .catch(() => undefined);
}
