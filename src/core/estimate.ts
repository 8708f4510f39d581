export interface Range {
  low: number;
  high: number;
}

/** What a run is likely to take, from a short one with brief answers to a long one with full answers. */
export interface Estimate {
  calls: Range;
  /** Input and output together. */
  tokens: Range;
  /** Null when a model's price is unknown. */
  costUsd: Range | null;
  /** The models whose price is unknown. */
  unpriced: string[];
}

export interface Amount {
  usd: number;
  /** Input and output together. */
  tokens: number;
}

export const NOTHING: Amount = { usd: 0, tokens: 0 };

export function plus(a: Amount, b: Amount, times = 1): Amount {
  return { usd: a.usd + b.usd * times, tokens: a.tokens + b.tokens * times };
}

export function isWithin(amount: Amount, limit: Amount): boolean {
  return amount.usd <= limit.usd && amount.tokens <= limit.tokens;
}
