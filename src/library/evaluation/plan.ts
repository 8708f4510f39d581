import { basename, resolve } from "node:path";
import type { Estimate } from "../../core/estimate.js";
import { modelsIn, type RunSettings } from "../../core/log.js";
import { type Design, lineUp, withinLimit } from "../../eval/arms/lineup.js";
import type { Question } from "../../eval/question.js";
import { readQuestions } from "../../eval/read-questions.js";
import { openLog } from "../drive.js";
import { termsFor } from "../estimate/index.js";
import { ensureWritable } from "../files.js";
import { refuseIfHeld } from "../lease.js";
import type { RunOptions } from "../options.js";
import { checkSeed } from "../question.js";
import { type Arrangement, arrange } from "../settings.js";
import type { Workspace } from "../workspace.js";
import { designFor, type EvaluationOptions } from "./design.js";
import { estimateEvaluation } from "./estimate.js";
import { amended, enrol, settingsSoFar } from "./stored.js";

/** From a file and options to a stored evaluation. */

export interface Planned extends Arrangement {
  id: string;
  design: Design;
}

export interface EvaluationPreview {
  questions: number;
  /** Their ids, with those that the named ones and the experiments bring. */
  arms: string[];
  models: string[];
  /** Of the whole evaluation, whatever has been answered already. */
  estimate: Estimate;
}

export type Draft = Omit<Planned, "id"> & { questions: Question[]; preview: EvaluationPreview };

export async function draft(workspace: Workspace, file: string, options: EvaluationOptions): Promise<Draft> {
  const questions = await readQuestions(resolve(workspace.cwd, file));
  const design = await designFor(workspace, questions, options);
  const seats = [...design.lenses, ...design.bench].map(({ id }) => id);
  const arrangement = await arrange(workspace, options, seats);
  const { seating } = arrangement.settings;
  const asked = withinLimit(questions, design);
  // It refuses an experiment that these models cannot run.
  const entrants = lineUp(design, seating);
  const preview = {
    questions: asked.length,
    arms: entrants.map(({ id }) => id),
    models: modelsIn(seating),
    estimate: await estimateEvaluation(asked, design, entrants, seating, await termsFor(workspace, arrangement)),
  };
  return { ...arrangement, questions, design, preview };
}

/** A ceiling stands until the caller names another, or none. */
function withEarlierCeilings(
  settings: RunSettings,
  earlier: RunSettings | undefined,
  { budget, maxTokens }: RunOptions,
): RunSettings {
  return {
    ...settings,
    ...(budget === undefined && typeof earlier?.budgetUsd === "number" && { budgetUsd: earlier.budgetUsd }),
    ...(maxTokens === undefined && typeof earlier?.maxTokens === "number" && { maxTokens: earlier.maxTokens }),
  };
}

export async function plan(
  workspace: Workspace,
  file: string,
  drafted: Draft,
  options: EvaluationOptions,
): Promise<Planned> {
  const { questions, design, preview, supplied, settings: asked } = drafted;
  await ensureWritable(asked.outDir);
  const id = await enrol(workspace, { source: basename(file), questions, seed: checkSeed(options.seed ?? 1) });
  await refuseIfHeld(workspace.store, id);
  const log = await openLog(workspace, id);
  const settings = withEarlierCeilings(asked, settingsSoFar(log), options);
  await amended(workspace, log, design, settings);
  workspace.emit({ type: "estimate", estimate: preview.estimate });
  return { id, design, settings, supplied };
}
