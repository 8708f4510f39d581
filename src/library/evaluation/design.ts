import { z } from "zod";
import { InputError } from "../../core/errors.js";
import type { Design } from "../../eval/arms/lineup.js";
import { MOST_SAMPLES } from "../../eval/arms/try-question.js";
import type { Question } from "../../eval/question.js";
import { ARMS, type ArmName, CHECKS, type Check, EXPERIMENTS, type Experiment } from "../../eval/trial.js";
import { loadBench, loadLenses } from "../lenses.js";
import type { ConveneOptions, RunOptions } from "../options.js";
import type { Workspace } from "../workspace.js";
import { checked } from "../yaml-file.js";

export interface EvaluationOptions extends RunOptions, Pick<ConveneOptions, "lenses"> {
  /** One call, the vote and Standard if not given. */
  arms?: ArmName[];
  experiments?: Experiment[];
  /** All three if no answer is known and no experiment is named. */
  steadiness?: Check[];
  /** Also asks each question with its context left out. */
  probe?: boolean;
  /** How often the `resampled` arm asks, instead of as often as the council's tokens would buy. */
  samples?: number;
  /** Only the first so many questions. */
  limit?: number;
  /** 1 if not given. The same questions and seed are the same evaluation. */
  seed?: number;
  /** How many questions are worked on at once. */
  concurrency?: number;
}

const USUAL_ARMS: ArmName[] = ["one-call", "vote", "standard"];

export const Count = z.int("give a whole number, at least 1.").min(1, "give a whole number, at least 1.");

function namesIn<Name extends string>(what: string, known: readonly Name[], given: readonly string[] = []): Name[] {
  const names = [...new Set(given.map((name) => name.trim().toLowerCase()))];
  const unknown = names.find((name) => !known.includes(name as Name));
  if (unknown === undefined) return names as Name[];
  throw new InputError(`There is no ${what} "${unknown}". Choose from: ${known.join(", ")}.`);
}

/** Checks what was asked for against the questions, and fills in the defaults. */
export async function designFor(
  { config, cwd }: Workspace,
  questions: readonly Question[],
  options: EvaluationOptions,
): Promise<Design> {
  const named = namesIn("arm", ARMS, options.arms);
  const experiments = namesIn("experiment", EXPERIMENTS, options.experiments);
  const checks = namesIn("test of steadiness", CHECKS, options.steadiness);
  const probe = options.probe ?? false;
  const scored = questions.some(({ answer }) => answer !== null);
  if (!scored && (probe || named.includes("best-seat"))) {
    throw new InputError(
      `${probe ? "The probe" : "The best-seat arm"} needs known answers, and no question has one. Add them, or leave it out.`,
    );
  }
  const usual = probe || experiments.length > 0 ? [] : USUAL_ARMS;
  const Samples = Count.max(MOST_SAMPLES, `give at most ${MOST_SAMPLES}.`);
  return {
    arms: named.length > 0 ? named : usual,
    experiments,
    steadiness: checks.length > 0 || scored || experiments.length > 0 ? checks : [...CHECKS],
    probe,
    samples: options.samples === undefined ? null : checked("samples", Samples, options.samples),
    limit: options.limit === undefined ? null : checked("limit", Count, options.limit),
    lenses: await loadLenses([...(config.lenses ?? []), ...(options.lenses ?? [])], cwd),
    bench: await loadBench(),
  };
}
