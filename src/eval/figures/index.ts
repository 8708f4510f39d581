import type { Trials } from "../trial.js";
import { type ArmFigures, armFigures } from "./arms.js";
import { type Comparison, comparisonsOf } from "./comparisons.js";
import { type Probe, probeOf } from "./probe.js";
import { Sheet } from "./sheet.js";
import { type StageFigures, stagesOf } from "./stages.js";

/** Plain JSON. Shares and shifts are fractions, intervals are at 95%, and what could not be measured is null. */
export interface Figures extends Pick<Trials, "id" | "source" | "seed" | "models" | "hosted" | "spend"> {
  questions: number;
  /** Questions with a known answer. */
  known: number;
  arms: ArmFigures[];
  comparisons: Comparison[];
  stages: StageFigures[];
  probe: Probe;
}

export function figuresOf(trials: Trials): Figures {
  const { id, source, seed, models, hosted, spend, questions, arms } = trials;
  const sheet = new Sheet(trials);
  return {
    id,
    source,
    seed,
    models: [...new Set(models)],
    hosted,
    spend,
    questions: questions.length,
    known: questions.filter(({ answer }) => answer !== null).length,
    arms: arms.map((arm) => armFigures(sheet, arm)),
    comparisons: comparisonsOf(sheet, arms),
    stages: stagesOf(sheet, arms),
    probe: probeOf(sheet),
  };
}
