import type { Level } from "./record/council.js";

const MEDIUM_FROM = 50;
const HIGH_FROM = 75;

/** The most that a verdict may claim when code has a reason to hold it down. */
export const HIGHEST_MEDIUM = HIGH_FROM - 1;

export function levelOf(confidence: number): Level {
  if (confidence < MEDIUM_FROM) return "low";
  return confidence < HIGH_FROM ? "medium" : "high";
}
