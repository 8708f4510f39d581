/** The port that every provider implements. Failure is data here: `call` never rejects. */

export type JsonSchema = Record<string, unknown>;

export interface ModelCall {
  runId: string;
  /** The step key. A repeat adds a suffix after `/`. */
  step: string;
  system: string;
  /** The start of the prompt, identical for parallel seats, so that a cache can serve it. */
  shared: string;
  /** How many characters at the start of `shared` other steps send too, even those of other stages. */
  commonLength?: number;
  /** The rest of the prompt. The model reads `shared + own`. */
  own: string;
  schema: JsonSchema;
  maxOutputTokens: number;
  /** Set only when the user asked for research and the model has `searchesWeb`. */
  webSearch: boolean;
  signal: AbortSignal;
}

export interface TokenUsage {
  /** All prompt tokens, cached ones included. */
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  /** Web searches that the call made, where it made any. */
  searches?: number;
  /** Worked out from the length of the text, because nobody counted. */
  estimated: boolean;
}

export interface WebSource {
  url: string;
  title: string;
}

export interface ModelReply {
  ok: true;
  /** The answer alone: reasoning that the provider returns separately is left out. */
  text: string;
  finish: "stop" | "length" | "refusal";
  /** Null when the provider did not say. */
  usage: TokenUsage | null;
  sources?: WebSource[];
}

export type FailureKind =
  /** The set-up is wrong and no retry can help: the run stops. */
  | "key"
  | "credit"
  | "model"
  | "window"
  /** Try later. */
  | "rate-limit"
  | "outage"
  /** The provider turned down this one request. */
  | "rejected";

export interface ModelFailure {
  ok: false;
  kind: FailureKind;
  /** Names the model, the cause and the remedy. Never holds a key. */
  message: string;
  retryAfterMs?: number;
  /** Zero when the provider turned the call away, and null when it was lost and may have been billed. */
  usage: TokenUsage | null;
}

/** US dollars for a million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number | undefined;
  cacheWrite?: number | undefined;
  /** US dollars for one web search. */
  search?: number | undefined;
  /** The rates for the whole of a call whose prompt holds more tokens than `above`, lowest first. */
  tiers?: (Price & { above: number })[] | undefined;
}

export interface Model {
  /** `provider:model` */
  readonly id: string;
  /** Models with the same value share one back-off. */
  readonly provider: string;
  readonly contextTokens: number;
  /** The most that one answer can hold. */
  readonly maxOutputTokens: number;
  /** Null when unknown. */
  readonly price: Price | null;
  readonly searchesWeb: boolean;
  /** A call's `maxOutputTokens` does not bound what it may write. */
  readonly unboundedOutput?: boolean;
  call(call: ModelCall): Promise<ModelReply | ModelFailure>;
  /** The cheapest call that proves the key, the credit and the model's name. */
  check?(call: Pick<ModelCall, "runId" | "step" | "signal">): Promise<ModelReply | ModelFailure>;
  close?(): Promise<void>;
}

/** What a user may say about one model in their configuration. */
export interface ModelSettings {
  contextTokens?: number | undefined;
  price?: Price | undefined;
}

export type Environment = Readonly<Record<string, string | undefined>>;

/** What a provider is given to open a model with. It reads `env`, never `process.env`. */
export interface ModelContext {
  env: Environment;
  settings: ModelSettings;
  /** Where downloaded models are kept. */
  modelsDir: string;
  /** Progress that belongs to no step, such as a download. */
  notify(notice: Notice): void;
  signal: AbortSignal;
}

export interface Notice {
  message: string;
  /** Later notices on the same topic replace earlier ones. */
  topic?: string;
}

export const NO_TOKENS: TokenUsage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, estimated: false };

export const TRIAL_MODEL = "local:trial";

export function isHostModel(id: string): boolean {
  return id.startsWith("host:");
}

/** Counts bytes, not words, so that it holds in any script. It errs on the high side for English. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3.4);
}

export function costOf(usage: TokenUsage, price: Price): number {
  const rates = price.tiers?.findLast(({ above }) => usage.input > above) ?? price;
  const fresh = Math.max(0, usage.input - usage.cacheRead - usage.cacheWrite);
  const millionths =
    fresh * rates.input +
    usage.cacheRead * (rates.cacheRead ?? rates.input) +
    usage.cacheWrite * (rates.cacheWrite ?? rates.input) +
    usage.output * rates.output;
  return millionths / 1e6 + (usage.searches ?? 0) * (price.search ?? 0);
}
