import type { Run } from "../../core/run.js";
import type { Question } from "../question.js";
import type { Spend, Variant } from "../trial.js";
import type { SeatedTrial } from "./best-seat.js";
import { askCommittee } from "./committees.js";
import { askCouncil, voteOnFirstPicks } from "./councils.js";
import type { Finding } from "./forecasts.js";
import { type Design, type Entrant, rivalOf, variantsFor } from "./lineup.js";
import { askOnce, resample } from "./plain.js";
import { parseStepKey, SharedSteps, Unanswered } from "./shared-steps.js";
import { put } from "./variants.js";

export const MOST_SAMPLES = 100;

/** What every question of an evaluation is tried with. */
export interface Conditions {
  design: Design;
  entrants: Entrant[];
  seed: number;
  /** A calendar date. */
  today: string;
  spendOn(keys: Iterable<string>): Spend;
}

/** Puts one question to every arm, in each of its variants. `number` counts from 1. */
export function tryQuestion(
  engine: Run,
  question: Question,
  number: number,
  { design, entrants, today, spendOn, ...conditions }: Conditions,
): Promise<SeatedTrial[]> {
  const steps = new SharedSteps(engine, number);
  // Each question has its own order of review, and its own critic.
  const seed = conditions.seed + number;

  const samplesFor = async (variant: Variant): Promise<number> => {
    if (design.samples !== null) return design.samples;
    const [council, once] = await Promise.all([
      attempt({ kind: rivalOf(design.arms), changes: {} }, variant),
      attempt({ kind: "one-call", changes: {} }, variant),
    ]);
    // Where a server reports no usage, calls stand in for tokens.
    const worth = once.spend.tokens > 0 ? council.spend.tokens / once.spend.tokens : council.spend.calls;
    return Math.min(Math.max(Math.round(worth), 1), MOST_SAMPLES);
  };

  const find = async (
    run: Run,
    { kind, changes }: Pick<Entrant, "kind" | "changes">,
    variant: Variant,
  ): Promise<Finding> => {
    const putting = put(question, variant);
    const { seating: _, ...constitution } = { lenses: design.lenses, seed, today, ...changes };
    switch (kind) {
      case "one-call":
        return askOnce(run, putting, today);
      case "resampled":
        return resample(run, putting, today, await samplesFor(variant));
      case "vote":
      case "best-seat":
        return voteOnFirstPicks(run, putting, { ...constitution, mode: "standard" });
      case "staged":
      case "rounds":
      case "informed":
        return askCommittee(run, putting, { protocol: kind, seed, today, turn: number });
      default:
        return askCouncil(run, putting, { ...constitution, mode: kind });
    }
  };

  const attempt = async (
    entrant: Pick<Entrant, "kind" | "changes">,
    variant: Variant,
  ): Promise<Omit<SeatedTrial, "arm">> => {
    const { run, keys, lost } = steps.runFor(variant, entrant.changes.seating ?? engine.seating);
    const finding = await find(run, entrant, variant).catch((error: unknown) => {
      if (error instanceof Unanswered) return { forecast: null, reasoning: "", failure: error.message };
      throw error;
    });
    const trial = { failure: null, seats: [], counts: null, debated: false, reviews: [], ...finding };
    const own = (seat: string): string[] => [...keys].filter((key) => parseStepKey(key).step === `advise/${seat}`);
    const seatSpends = Object.fromEntries(trial.seats.map(({ seat }) => [seat, spendOn(own(seat))]));
    const missing = lost.map((key) => parseStepKey(key).step).sort();
    return { question: question.id, variant, ...trial, missing, spend: spendOn(keys), seatSpends };
  };

  return Promise.all(
    entrants.flatMap((entrant) =>
      variantsFor(entrant, question, design).map(async (variant) => ({
        arm: entrant.id,
        ...(await attempt(entrant, variant)),
      })),
    ),
  );
}
