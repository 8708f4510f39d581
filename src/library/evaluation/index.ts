import { basename, resolve } from "node:path";
import { InputError } from "../../core/errors.js";
import type { Estimate } from "../../core/estimate.js";
import { modelsIn, type RunSettings } from "../../core/log.js";
import { isHostModel } from "../../core/model.js";
import type { RunSummary } from "../../core/store.js";
import { DirectDriver } from "../../engine/direct-driver.js";
import type { RunLog } from "../../engine/run-log.js";
import { type Design, lineUp } from "../../eval/arms/lineup.js";
import type { Question } from "../../eval/question.js";
import { readQuestions } from "../../eval/read-questions.js";
import { openLog, settingsIn } from "../drive.js";
import { termsFor } from "../estimate/index.js";
import { ensureWritable } from "../files.js";
import { refuseIfHeld, withLease } from "../lease.js";
import type { CommonOptions, RunOptions } from "../options.js";
import { checkSeed } from "../question.js";
import { summaryOf } from "../runs.js";
import { type Arrangement, arrange, override, withModels } from "../settings.js";
import type { Workspace } from "../workspace.js";
import { checked } from "../yaml-file.js";
import { advance, type EvaluationResult, replay } from "./advance.js";
import { Count, designFor, type EvaluationOptions } from "./design.js";
import { estimateEvaluation } from "./estimate.js";
import { amended, designIn, enrol, findEvaluation, withLaboratory } from "./stored.js";

const USUAL_CONCURRENCY = 4;

interface Planned extends Arrangement {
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

type Draft = Omit<Planned, "id"> & { questions: Question[]; preview: EvaluationPreview };

async function draft(workspace: Workspace, file: string, options: EvaluationOptions): Promise<Draft> {
  const questions = await readQuestions(resolve(workspace.cwd, file));
  const design = await designFor(workspace, questions, options);
  const seats = [...design.lenses, ...design.bench].map(({ id }) => id);
  const arrangement = await arrange(workspace, options, seats);
  const { seating } = arrangement.settings;
  const preview = {
    questions: Math.min(questions.length, design.limit ?? questions.length),
    // It refuses an experiment that these models cannot run.
    arms: lineUp(design, seating).map(({ id }) => id),
    models: modelsIn(seating),
    estimate: await estimateEvaluation(questions, design, seating, await termsFor(workspace, arrangement)),
  };
  return { ...arrangement, questions, design, preview };
}

/** A ceiling stands until the caller names another, or none. */
function withEarlierCeilings(settings: RunSettings, log: RunLog, { budget, maxTokens }: RunOptions): RunSettings {
  const earlier = log.series("settings", "run").at(-1)?.settings;
  return {
    ...settings,
    ...(budget === undefined && typeof earlier?.budgetUsd === "number" && { budgetUsd: earlier.budgetUsd }),
    ...(maxTokens === undefined && typeof earlier?.maxTokens === "number" && { maxTokens: earlier.maxTokens }),
  };
}

async function plan(workspace: Workspace, file: string, options: EvaluationOptions): Promise<Planned> {
  const { questions, design, preview, supplied, settings: asked } = await draft(workspace, file, options);
  await ensureWritable(asked.outDir);
  const id = await enrol(workspace, { source: basename(file), questions, seed: checkSeed(options.seed ?? 1) });
  await refuseIfHeld(workspace.store, id);
  const settings = withEarlierCeilings(asked, await openLog(workspace, id), options);
  await amended(workspace, id, design, settings);
  workspace.emit({ type: "estimate", estimate: preview.estimate });
  return { id, design, settings, supplied };
}

async function conduct(
  workspace: Workspace,
  { id, design, ...arrangement }: Planned,
  { concurrency = USUAL_CONCURRENCY }: Pick<EvaluationOptions, "concurrency">,
): Promise<EvaluationResult> {
  const { settings } = arrangement;
  const atOnce = checked("concurrency", Count, concurrency);
  if (isHostModel(settings.seating.chair))
    return (await replay(workspace, await amended(workspace, id, design, settings))).result;
  return withModels(workspace, arrangement, (models) =>
    withLease(workspace.store, id, async (lost) => {
      const log = await amended(workspace, id, design, settings);
      await workspace.store.setStatus(id, "running");
      workspace.emit({ type: "started", id, seating: settings.seating, resumed: false });
      const signal = AbortSignal.any([workspace.signal, lost]);
      return advance({ ...workspace, signal }, log, new DirectDriver(models, log, settings), atOnce);
    }),
  );
}

/**
 * Runs a file of questions through the chosen arms. The same questions and seed are the same evaluation, so calling
 * it again resumes, and pays only for steps that it has not had answered.
 */
export function evaluate(file: string, options: EvaluationOptions = {}): Promise<EvaluationResult> {
  return withLaboratory(options, async (workspace) =>
    conduct(workspace, await plan(workspace, file, options), options),
  );
}

/** What `evaluate` would take. It sends nothing and stores no evaluation. */
export function previewEvaluation(file: string, options: EvaluationOptions = {}): Promise<EvaluationPreview> {
  return withLaboratory(options, async (workspace) => (await draft(workspace, file, options)).preview);
}

/** Stores an evaluation and queues it for a team's workers, unless it has finished. Returns its id. */
export function queueEvaluation(file: string, options: EvaluationOptions = {}): Promise<string> {
  return withLaboratory(options, async (workspace) => {
    if (workspace.databaseUrl === null) {
      throw new InputError("Only a team's database has a queue. Set COUNCIL_DATABASE_URL, or leave out --queue.");
    }
    const { id, settings } = await plan(workspace, file, options);
    if (isHostModel(settings.seating.chair))
      throw new InputError("A worker cannot answer for a host. Leave out --queue.");
    const { openDispatcher } = await import("../dispatch/index.js");
    const dispatcher = await openDispatcher({ ...options, concurrency: 0 });
    await dispatcher.dispatch(id).finally(() => dispatcher.close());
    return id;
  });
}

/** Goes on with an evaluation as it was last asked for, by default the latest. A finished one gives its figures again. */
export function resumeEvaluation(
  prefix?: string,
  options: RunOptions & Pick<EvaluationOptions, "concurrency"> = {},
): Promise<EvaluationResult> {
  return withLaboratory(options, async (workspace) => {
    const id = await findEvaluation(workspace, prefix);
    const log = await openLog(workspace, id);
    const arrangement = override(workspace, options, settingsIn(log.entries()));
    return conduct(workspace, { ...arrangement, id, design: designIn(log) }, options);
  });
}

/** The newest first. `question` is the name of the file. */
export function listEvaluations(options: CommonOptions = {}): Promise<RunSummary[]> {
  return withLaboratory(options, async ({ store }) => (await store.listRuns({ limit: 100 })).map(summaryOf));
}

/** Removes an evaluation's questions and answers. The pages that it wrote stay. */
export function deleteEvaluation(prefix: string, options: CommonOptions = {}): Promise<string> {
  return withLaboratory(options, async (workspace) => {
    const id = await findEvaluation(workspace, prefix.trim() || "none");
    await refuseIfHeld(workspace.store, id);
    await workspace.store.erase(id, []);
    return id;
  });
}
