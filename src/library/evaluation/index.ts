import { rm } from "node:fs/promises";
import { InputError } from "../../core/errors.js";
import { isHostModel } from "../../core/model.js";
import type { RunSummary } from "../../core/store.js";
import { DirectDriver } from "../../engine/direct-driver.js";
import type { RunLog } from "../../engine/run-log.js";
import { openLog, settingsIn } from "../drive.js";
import { refuseIfHeld, withLease } from "../lease.js";
import type { CommonOptions, RunOptions } from "../options.js";
import { summaryOf } from "../runs.js";
import { override, withModels } from "../settings.js";
import type { Workspace } from "../workspace.js";
import { checked } from "../yaml-file.js";
import { advance, type EvaluationResult, filesOf, replay } from "./advance.js";
import { Count, type EvaluationOptions } from "./design.js";
import { draft, type EvaluationPreview, type Planned, plan } from "./plan.js";
import { amended, designIn, findEvaluation, withLaboratory } from "./stored.js";

const USUAL_CONCURRENCY = 4;

async function conduct(
  workspace: Workspace,
  { id, design, ...arrangement }: Planned,
  { concurrency = USUAL_CONCURRENCY }: Pick<EvaluationOptions, "concurrency">,
): Promise<EvaluationResult> {
  const { settings } = arrangement;
  const atOnce = checked("concurrency", Count, concurrency);
  const currentLog = async (): Promise<RunLog> => amended(workspace, await openLog(workspace, id), design, settings);
  if (isHostModel(settings.seating.chair)) return (await replay(workspace, await currentLog())).result;
  return withModels(workspace, arrangement, (models) =>
    withLease(workspace.store, id, async (lost) => {
      const log = await currentLog();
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
  return withLaboratory(options, async (workspace) => {
    const drafted = await draft(workspace, file, options);
    return conduct(workspace, await plan(workspace, file, drafted, options), options);
  });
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
    const drafted = await draft(workspace, file, options);
    if (isHostModel(drafted.settings.seating.chair))
      throw new InputError("A worker cannot answer for a host. Leave out --queue.");
    const { id } = await plan(workspace, file, drafted, options);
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

/** Removes an evaluation's questions and answers, and the files that it wrote. */
export function deleteEvaluation(prefix: string, options: CommonOptions = {}): Promise<string> {
  return withLaboratory(options, async (workspace) => {
    const id = await findEvaluation(workspace, prefix.trim() || "none");
    await refuseIfHeld(workspace.store, id);
    const folders = (await openLog(workspace, id)).series("settings", "run").map(({ settings }) => settings.outDir);
    await workspace.store.erase(id, []);
    const files = folders.flatMap((folder) => Object.values(filesOf(id, folder)));
    await Promise.all(files.map((path) => rm(path, { force: true })));
    return id;
  });
}
