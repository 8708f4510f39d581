import { join } from "node:path";
import pLimit from "p-limit";
import writeFileAtomic from "write-file-atomic";
import { type EntryOf, entriesOf, modelsIn, type Stop } from "../../core/log.js";
import { isHostModel } from "../../core/model.js";
import type { HostRequest, Run } from "../../core/run.js";
import { sum } from "../../core/tally.js";
import type { Driver } from "../../engine/driver.js";
import { execute } from "../../engine/execute.js";
import { HostDriver, type WaitingStep } from "../../engine/host-driver.js";
import type { RunLog } from "../../engine/run-log.js";
import { type SeatedTrial, withBestSeat } from "../../eval/arms/best-seat.js";
import { lineUp, withinLimit } from "../../eval/arms/lineup.js";
import { tryQuestion } from "../../eval/arms/try-question.js";
import { type Figures, figuresOf } from "../../eval/figures/index.js";
import type { Question } from "../../eval/question.js";
import type { Spend, Trials } from "../../eval/trial.js";
import { settingsIn } from "../drive.js";
import { ensureWritable } from "../files.js";
import type { Workspace } from "../workspace.js";
import { designIn, questionSetIn } from "./stored.js";

export type EvaluationResult = { id: string } & (
  | { status: "done"; figures: Figures; files: { report: string; trials: string } }
  /** The host has these to answer. */
  | { status: "waiting"; requests: HostRequest[] }
  /** It can be resumed. `figures` are those of the questions that every arm finished, if there are any. */
  | { status: "stopped"; stop: Stop; figures: Figures | null }
);

export function filesOf(id: string, folder: string): { report: string; trials: string } {
  return { report: join(folder, `council-${id}.html`), trials: join(folder, `council-${id}-trials.json`) };
}

function spendIn(replies: readonly EntryOf<"replied">[], hosted: boolean): Spend {
  const priced = replies.every(({ costUsd }) => costUsd !== null);
  return {
    calls: replies.length,
    tokens: sum(replies.map(({ usage }) => (usage ? usage.input + usage.output : 0))),
    costUsd: priced ? sum(replies.map(({ costUsd }) => costUsd ?? 0)) : null,
    milliseconds: hosted ? null : sum(replies.map(({ milliseconds }) => milliseconds)),
  };
}

/** Takes an evaluation as far as it can go, with `concurrency` questions under way at once. */
export async function advance(
  { store, signal, emit }: Workspace,
  log: RunLog,
  driver: Driver,
  concurrency: number,
): Promise<EvaluationResult> {
  const id = log.runId;
  const { source, seed, today, questions: all } = questionSetIn(log);
  const design = designIn(log);
  const { seating, outDir } = settingsIn(log.entries());
  const questions = withinLimit(all, design);
  const hosted = isHostModel(seating.chair);
  const entrants = lineUp(design, seating);
  const spendOn = (keys: Iterable<string>): Spend =>
    spendIn(
      [...keys].flatMap((key) => log.series("replied", key)),
      hosted,
    );
  const conditions = { design, entrants, seed, today, spendOn };
  const finished = new Map<string, SeatedTrial[]>();
  const tryAll = async (run: Run): Promise<void> => {
    await run.checkModels(modelsIn(seating));
    const limit = pLimit(concurrency);
    const tryOne = async (question: Question, index: number): Promise<void> => {
      finished.set(question.id, await tryQuestion(run, question, index + 1, conditions));
      emit({
        type: "notice",
        topic: "questions",
        message: `${finished.size} of ${questions.length} questions answered`,
      });
    };
    await Promise.all(questions.map((question, index) => limit(tryOne, question, index)));
  };
  const ending = await execute(tryAll, { log, driver, seating, signal, inherited: [] });
  if (ending.status !== "finished") await store.setStatus(id, ending.status);
  if (ending.status === "waiting") return { status: "waiting", id, requests: [] };

  const answered = questions.filter((question) => finished.has(question.id));
  const trials: Trials = {
    ...{ id, source, seed, hosted, models: modelsIn(seating) },
    questions: answered.map(({ id, question, options, answer }) => ({ id, question, options, answer })),
    arms: entrants.map(({ id, label, experiment }) => ({ id, label, experiment })),
    trials: withBestSeat(
      answered.flatMap((question) => finished.get(question.id) ?? []),
      answered,
    ),
    spend: spendIn(entriesOf(log.entries(), "replied"), hosted),
  };
  if (ending.status === "stopped") {
    return { status: "stopped", id, stop: ending.stop, figures: answered.length > 0 ? figuresOf(trials) : null };
  }
  const figures = figuresOf(trials);
  const { evaluationPage } = await import("../../views/evaluation/page.js");
  const files = filesOf(id, outDir);
  await ensureWritable(outDir);
  await writeFileAtomic(files.report, evaluationPage(figures));
  await writeFileAtomic(files.trials, JSON.stringify(trials));
  await store.setStatus(id, "done");
  return { status: "done", id, figures, files };
}

/** It calls no model, so any number of processes may do this at once. */
export async function replay(
  workspace: Workspace,
  log: RunLog,
): Promise<{ result: EvaluationResult; waiting: WaitingStep[] }> {
  const driver = new HostDriver();
  const result = await advance({ ...workspace, emit: () => {} }, log, driver, Number.POSITIVE_INFINITY);
  if (result.status !== "waiting") return { result, waiting: [] };
  return { result: { ...result, requests: driver.waiting.map(({ request }) => request) }, waiting: driver.waiting };
}
