import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { localDate } from "../../core/dates.js";
import { InputError } from "../../core/errors.js";
import type { RunSettings } from "../../core/log.js";
import { entryFor, type RunLog } from "../../engine/run-log.js";
import type { Design } from "../../eval/arms/lineup.js";
import type { Question } from "../../eval/question.js";
import { EVALUATION_PREFIX } from "../../eval/trial.js";
import type { CommonOptions } from "../options.js";
import { type Workspace, withWorkspace } from "../workspace.js";

/** An evaluation is one run, with one log, in a store of its own. */

const QUESTIONS = "questions";
const DESIGN = "design";

/** What never changes in an evaluation. */
export interface QuestionSet {
  source: string;
  questions: Question[];
  seed: number;
  /** A calendar date. Every prompt holds it, so it stays that of the first day. */
  today: string;
}

/** A workspace whose store is that of evaluations, so that nothing in `work` can reach the journal. */
export function withLaboratory<Result>(
  options: CommonOptions,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  return withWorkspace(options, (workspace) => workspace.withEvaluations((store) => work({ ...workspace, store })));
}

/** Stores the evaluation of these questions, unless it is there already, and returns its id. */
export async function enrol({ store }: Workspace, set: Omit<QuestionSet, "today">): Promise<string> {
  const hash = createHash("sha256").update(JSON.stringify([set.questions, set.seed]));
  const id = EVALUATION_PREFIX + hash.digest("hex").slice(0, 10);
  if ((await store.listRuns({ idPrefix: id, limit: 1 })).length > 0) return id;
  const value: QuestionSet = { ...set, today: localDate(new Date()) };
  const first = entryFor(QUESTIONS, { type: "input", name: QUESTIONS, value });
  await store.createRun({ id, protocol: "evaluation", question: set.source, startedAt: first.at, status: "stopped" }, [
    first,
  ]);
  return id;
}

/** The evaluation that an id or its beginning names, or else the latest. */
export async function findEvaluation({ store }: Workspace, prefix = ""): Promise<string> {
  const typed = prefix.trim().toLowerCase();
  const idPrefix = typed.startsWith(EVALUATION_PREFIX) ? typed : EVALUATION_PREFIX + typed;
  const [found, other] = await store.listRuns({ idPrefix, limit: 2 });
  if (!found) {
    const which = typed === "" ? "There is no evaluation yet" : `No evaluation has an id that starts with "${prefix}"`;
    throw new InputError(`${which}. "council eval run FILE" starts one, and "council eval list" shows them.`);
  }
  if (other && typed !== "")
    throw new InputError(`More than one evaluation starts with "${prefix}". Give more of the id.`);
  return found.id;
}

export function questionSetIn(log: RunLog): QuestionSet {
  return log.find("input", QUESTIONS)?.value as QuestionSet;
}

export function designIn(log: RunLog): Design {
  return log.series("input", DESIGN).at(-1)?.value as Design;
}

/** An evaluation that has only just been enrolled has none. */
export function settingsSoFar(log: RunLog): RunSettings | undefined {
  return log.series("settings", "run").at(-1)?.settings;
}

/** Adds to the log what has changed since the evaluation last ran. */
export async function amended(
  workspace: Workspace,
  log: RunLog,
  design: Design,
  settings: RunSettings,
): Promise<RunLog> {
  const earlier = settingsSoFar(log);
  const redesigned = !isDeepStrictEqual(design, designIn(log));
  if (redesigned || !isDeepStrictEqual(settings.seating, earlier?.seating)) await workspace.store.reopen(log.runId);
  if (redesigned) await log.addNext(DESIGN, { type: "input", name: DESIGN, value: design });
  if (!isDeepStrictEqual(settings, earlier)) await log.addNext("run", { type: "settings", settings });
  return log;
}
