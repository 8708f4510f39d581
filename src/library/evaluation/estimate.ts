import { localDate } from "../../core/dates.js";
import type { Estimate } from "../../core/estimate.js";
import type { Seating } from "../../core/log.js";
import { sum } from "../../core/tally.js";
import type { Design, Entrant } from "../../eval/arms/lineup.js";
import { tryQuestion } from "../../eval/arms/try-question.js";
import type { Question } from "../../eval/question.js";
import type { Spend } from "../../eval/trial.js";
import { estimateOf, totalAt } from "../estimate/forecast.js";
import { cutToWidestWindow, type PlannedCall, rehearsal, type Terms } from "../estimate/rehearsal.js";

const sizeOf = ({ question, papers, facts }: Question): number =>
  question.length + sum([...papers.map(({ text }) => text), ...facts].map(({ length }) => length));

/** Rehearses every arm on the question whose size is nearest the mean, and multiplies. */
export async function estimateEvaluation(
  questions: readonly Question[],
  design: Design,
  entrants: Entrant[],
  seating: Seating,
  models: ReadonlyMap<string, Terms>,
): Promise<Estimate> {
  const meanSize = sum(questions.map(sizeOf)) / questions.length;
  const distance = (question: Question): number => Math.abs(sizeOf(question) - meanSize);
  const nearest = questions.reduce((best, one) => (distance(one) < distance(best) ? one : best));
  const typical = { ...nearest, papers: cutToWidestWindow(nearest.papers, models) };

  const callsOf = async (long: boolean): Promise<PlannedCall[]> => {
    const { run, calls } = rehearsal(seating, models, { mode: "quick", escalates: false, long });
    const spendOn = (keys: Iterable<string>): Spend => {
      const wanted = new Set(keys);
      const own = calls.filter(({ step }) => wanted.has(step));
      return { calls: own.length, tokens: totalAt("typical", own).tokens, costUsd: null, milliseconds: null };
    };
    await tryQuestion(run, typical, 1, { design, entrants, seed: 1, today: localDate(new Date()), spendOn });
    return calls;
  };
  const [short, long] = [await callsOf(false), await callsOf(true)];
  const times = questions.length;
  return estimateOf(
    { low: short.length * times, high: long.length * times },
    { low: totalAt("low", short, times), high: totalAt("high", long, times) },
    models,
  );
}
