import type { TokenUsage } from "../../core/model.js";

/** Characters to a token. Prose seldom averages more than the first, and no tokenizer reaches the second. */
const LONG_TOKEN = 5;
const IMPOSSIBLE_TOKEN = 8;
/** A smaller count is a cached prompt or a placeholder, not a window. */
const SMALLEST_WINDOW = 1_000;
const EDGE_SLACK = 8;

/** Makes a judge of whether one server dropped part of a prompt. A false alarm stops the run, so it needs proof. */
export function cutDetector(): (prompt: string, usage: TokenUsage) => boolean {
  // Some servers leave a cached prefix out of the count. It is no longer than a prompt that they counted before.
  let mostCounted = 0;
  return (prompt, { input, cacheRead }) => {
    // Indents and table rules take almost no tokens.
    const characters = prompt.replace(/([^\p{L}\p{N}])\1+/gu, "$1").length;
    const atWindowEdge = Math.abs(input - 2 ** Math.round(Math.log2(input))) <= EDGE_SLACK;
    const tooFew = atWindowEdge
      ? input < characters / LONG_TOKEN
      : input + Math.max(cacheRead, mostCounted) < characters / IMPOSSIBLE_TOKEN;
    if (input >= SMALLEST_WINDOW && tooFew) return true;
    mostCounted = Math.max(mostCounted, input);
    return false;
  };
}
