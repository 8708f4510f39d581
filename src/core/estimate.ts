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
