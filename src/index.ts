export { InputError, StorageError } from "./core/errors.js";
export type { Estimate } from "./core/estimate.js";
export type { RunEvent } from "./core/events.js";
export type { LensDefinition } from "./core/lens.js";
export type { LogEntry, Stop } from "./core/log.js";
export type { CouncilRecord, DeclinedRecord, Mode } from "./core/record/council.js";
export type { RunRecord } from "./core/record/index.js";
export type { HostRequest } from "./core/run.js";
export type { RunStatus, RunSummary } from "./core/store.js";
export type { Upload } from "./evidence/uploads.js";
export * from "./library/committee/index.js";
export { convene } from "./library/convene.js";
export type { EvaluationResult } from "./library/evaluation/advance.js";
export type { EvaluationOptions } from "./library/evaluation/design.js";
export { nextInBulk, type Receipt, submitInBulk } from "./library/evaluation/host.js";
export {
  deleteEvaluation,
  evaluate,
  listEvaluations,
  previewEvaluation,
  resumeEvaluation,
} from "./library/evaluation/index.js";
export { type MakeOptions, makeQuestions } from "./library/evaluation/make.js";
export type { EvaluationPreview } from "./library/evaluation/plan.js";
export { type ForecastFigures, scoreForecasts } from "./library/evaluation/score.js";
export { next, type Submission, submit } from "./library/host.js";
export * from "./library/journal/index.js";
export type {
  CommonOptions,
  ConveneOptions,
  CouncilResult,
  ResumeOptions,
  RunOptions,
  RunResult,
} from "./library/options.js";
export { type Preview, preview } from "./library/preview.js";
export { resume } from "./library/resume.js";
export { cancel, getRun, listRuns, type RunDetail, writeReport } from "./library/runs.js";
export type { ModelChoice } from "./models/index.js";
