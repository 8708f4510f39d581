import type { ConfidenceLimit, Level } from "./record/council.js";

const MEDIUM_FROM = 50;
const HIGH_FROM = 75;

export function levelOf(confidence: number): Level {
  if (confidence < MEDIUM_FROM) return "low";
  return confidence < HIGH_FROM ? "medium" : "high";
}

/** Holds a figure just below high when code has any reason to. */
export function confidenceOf(
  figure: number,
  limits: ConfidenceLimit[],
): { value: number; level: Level; limits: ConfidenceLimit[] } {
  const value = limits.length > 0 ? Math.min(figure, HIGH_FROM - 1) : figure;
  return { value, level: levelOf(value), limits };
}
