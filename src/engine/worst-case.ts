import type { Amount } from "../core/estimate.js";
import { costOf, type Model, NO_TOKENS, type TokenUsage } from "../core/model.js";

/** What a provider wraps a prompt in: roles, a tool's preamble, its own instructions on JSON. */
const WRAPPING_TOKENS = 1_000;
/** Five searches of 10,000 tokens, with the earlier results read again after each. */
const SEARCHING = { searches: 5, tokens: 150_000 };

export type Billing = Pick<Model, "price" | "maxOutputTokens" | "unboundedOutput">;

export function amountOf(usage: TokenUsage, { price }: Pick<Model, "price">): Amount {
  return { usd: price ? costOf(usage, price) : 0, tokens: usage.input + usage.output };
}

/** A token holds at least one byte, in any script. The schema may be sent both as a schema and in words. */
export function mostInputTokens(prompt: string, schema: string): number {
  return Buffer.byteLength(prompt) + 2 * Buffer.byteLength(schema) + WRAPPING_TOKENS;
}

export function worstCaseOf(model: Billing, mostInput: number, room: number, webSearch: boolean): Amount {
  const input = mostInput + (webSearch ? SEARCHING.tokens : 0);
  const output = model.unboundedOutput ? model.maxOutputTokens : room;
  const usage = { ...NO_TOKENS, input, output, searches: webSearch ? SEARCHING.searches : 0 };
  const [fresh, written] = [amountOf(usage, model), amountOf({ ...usage, cacheWrite: input }, model)];
  return written.usd > fresh.usd ? written : fresh;
}

/** Half of a step's room still holds more than twice its usual answer. */
export function leastRoom(usual: number): number {
  return Math.ceil(usual / 2);
}
