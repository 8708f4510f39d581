import { estimateTokens, type FailureKind, type JsonSchema, type Model, NO_TOKENS, type Price } from "../core/model.js";

/** One call, as the model received it. */
export interface ScriptedCall {
  /** The step key. A repeat adds `/2`, `/3` and so on. */
  step: string;
  system: string;
  prompt: string;
  schema: JsonSchema;
  maxOutputTokens: number;
  webSearch: boolean;
  signal: AbortSignal;
}

class Mishap {
  constructor(readonly result: Awaited<ReturnType<Model["call"]>>) {}
}

/** Text is sent as it is. An object is laid over a placeholder answer that fits the schema. Nothing gives the placeholder. */
export type ScriptedAnswer = string | object | undefined;
export type Script = (call: ScriptedCall) => ScriptedAnswer | Promise<ScriptedAnswer>;

export interface ScriptedOptions {
  id?: string;
  contextTokens?: number;
  /** US dollars for a million tokens. Free if not given. */
  price?: Price | null;
  searchesWeb?: boolean;
}

export type ScriptedModel = Model & { readonly calls: ScriptedCall[] };

/** A script's answer for a call that fails. It is retried without a wait unless `retryAfterMs` is given. */
export function failure(kind: FailureKind, message = `Scripted failure: ${kind}.`, retryAfterMs = 0): ScriptedAnswer {
  return new Mishap({ ok: false, kind, message, retryAfterMs, usage: NO_TOKENS });
}

/** A script's answer for a model that refuses. */
export function refusal(): ScriptedAnswer {
  return new Mishap({ ok: true, text: "", finish: "refusal", usage: NO_TOKENS });
}

/** A model for tests. It gives no advice: whatever the script does not say is a placeholder. */
export function scriptedModel(script: Script = () => undefined, options: ScriptedOptions = {}): ScriptedModel {
  const {
    id = "scripted:test",
    contextTokens = 200_000,
    price = { input: 0, output: 0 },
    searchesWeb = false,
  } = options;
  const calls: ScriptedCall[] = [];
  return {
    ...{ id, provider: id, contextTokens, maxOutputTokens: 64_000, price, searchesWeb, calls },
    async call({ step, system, shared, own, schema, maxOutputTokens, webSearch, signal }) {
      const call = { step, system, prompt: shared + own, schema, maxOutputTokens, webSearch, signal };
      calls.push(call);
      const answer = await script(call);
      if (answer instanceof Mishap) return answer.result;
      const text = typeof answer === "string" ? answer : JSON.stringify(placeholderAnswer(schema, answer));
      const usage = { ...NO_TOKENS, input: estimateTokens(system + call.prompt), output: estimateTokens(text) };
      return { ok: true, text, finish: "stop", usage };
    },
  };
}

export interface SchemaNode {
  type?: string;
  enum?: unknown[];
  properties?: Record<string, SchemaNode>;
  items?: SchemaNode;
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  uniqueItems?: boolean;
}

/** The smallest answer that fits a request's schema, with `fields` laid over it at any depth. */
export function placeholderAnswer(schema: JsonSchema, fields: object = {}): Record<string, unknown> {
  return fill(schema, fields, "answer") as Record<string, unknown>;
}

function fill(node: SchemaNode, given: unknown, path: string): unknown {
  const { properties, items = {}, minimum = 0, maximum = minimum } = node;
  if (properties && (given === undefined || (typeof given === "object" && given !== null))) {
    const fields = (given ?? {}) as Record<string, unknown>;
    return Object.fromEntries(
      Object.entries(properties).map(([key, child]) => [key, fill(child, fields[key], `${path}.${key}`)]),
    );
  }
  if (Array.isArray(given)) return given.map((item, index) => fill(items, item, `${path}.${index}`));
  if (given !== undefined) return given;
  if (node.enum) return node.enum[0];
  if (node.type === "array") {
    const length = node.minItems ?? 0;
    if (node.uniqueItems && items.enum) return items.enum.slice(0, length);
    return Array.from({ length }, (_, index) => fill(items, undefined, `${path}.${index}`));
  }
  if (node.type === "boolean") return false;
  if (node.type === "string") return `[placeholder for ${path}]`;
  return Math.round((minimum + maximum) / 2);
}
