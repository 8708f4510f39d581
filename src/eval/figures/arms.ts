import { likenessOf } from "../../core/likeness.js";
import type { Estimate } from "../../core/meta.js";
import { mean, meanOf } from "../../journal/meta/statistics.js";
import type { Arm, Spend, Trial } from "../trial.js";
import { type ReviewFigures, reviewsOf } from "./reviews.js";
import { type Score, scoreOf } from "./scores.js";
import type { Sheet } from "./sheet.js";
import { type Steadiness, steadinessOf } from "./steadiness.js";
import { type Voices, voicesOf } from "./voices.js";

/** Score, seats, reviews and mistakes are of the questions as they stand. */
export interface ArmFigures extends Arm {
  /** Answers asked for. With no plain variant, this and the next four cover the variants that there are. */
  asked: number;
  failures: number;
  /** Answers that were reached without a seat or a step. */
  incomplete: number;
  /** Ties, and picks of an option that the question did not list. */
  undecided: number;
  /** The mean for one answer. */
  spend: Spend | null;
  /** Null with no known answers. */
  score: Score | null;
  seats: SeatFigures | null;
  reviews: ReviewFigures | null;
  steadiness: Steadiness;
  mistakes: Mistake[];
}

/** Of first positions. The counts are means for one question. */
export interface SeatFigures {
  count: number;
  distinctPicks: number;
  /** The wording that the seats' reasoning shares, from 0 to 1. */
  likeness: Estimate | null;
  voices: Voices | null;
}

export interface Mistake {
  id: string;
  question: string;
  answer: string;
  /** Null for a failure, a tie or an unlisted option. */
  picked: string | null;
  failure: string | null;
  reasoning: string;
  /** The seats whose first pick was the right one. */
  seatsRight: string[];
}

function meanSpend(trials: readonly Trial[]): Spend | null {
  if (trials.length === 0) return null;
  const ifAllKnown = (figure: "costUsd" | "milliseconds"): number | null => {
    const known = trials.flatMap(({ spend }) => spend[figure] ?? []);
    return known.length === trials.length ? mean(known) : null;
  };
  return {
    calls: mean(trials.map(({ spend }) => spend.calls)),
    tokens: mean(trials.map(({ spend }) => spend.tokens)),
    costUsd: ifAllKnown("costUsd"),
    milliseconds: ifAllKnown("milliseconds"),
  };
}

function seatsOf(sheet: Sheet, trials: readonly Trial[]): SeatFigures | null {
  const panels = trials.filter(({ seats }) => seats.length > 1);
  if (panels.length === 0) return null;
  const errors = panels.flatMap((trial) => {
    const answer = sheet.answerTo(trial);
    return answer === null ? [] : new Map(trial.seats.map(({ seat, pick }) => [seat, pick !== answer]));
  });
  const likenesses = panels.flatMap(({ question, seats }) => {
    const asked = sheet.questions.get(question);
    const texts = seats.map(({ reasoning }) => reasoning).filter(Boolean);
    return likenessOf(texts, asked ? [asked.question, ...asked.options].join("\n") : "") ?? [];
  });
  return {
    count: mean(panels.map(({ seats }) => seats.length)),
    distinctPicks: mean(panels.map(({ seats }) => new Set(seats.map(({ pick }) => pick)).size)),
    likeness: meanOf(likenesses, 0),
    voices: voicesOf(errors),
  };
}

function mistakesIn(sheet: Sheet, trials: readonly Trial[]): Mistake[] {
  return trials.flatMap(({ question: id, forecast, failure, reasoning, seats }) => {
    const { question = "", options = [], answer = null } = sheet.questions.get(id) ?? {};
    const pick = forecast?.pick ?? null;
    if (answer === null || pick === answer) return [];
    const picked = pick === null ? null : (options[pick] ?? null);
    const seatsRight = seats.filter((seat) => seat.pick === answer).map(({ seat }) => seat);
    return { id, question, answer: options[answer] ?? "", picked, failure, reasoning, seatsRight };
  });
}

export function armFigures(sheet: Sheet, arm: Arm): ArmFigures {
  const plain = [...sheet.trials(arm.id).values()];
  const asked = plain.length > 0 ? plain : sheet.everyVariant(arm.id);
  return {
    ...arm,
    asked: asked.length,
    failures: asked.filter(({ forecast }) => forecast === null).length,
    incomplete: asked.filter(({ forecast, missing }) => forecast !== null && missing.length > 0).length,
    undecided: asked.filter(({ forecast }) => forecast?.pick === null).length,
    spend: meanSpend(asked),
    score: scoreOf(sheet.marks(arm.id)),
    seats: seatsOf(sheet, plain),
    reviews: reviewsOf(sheet, arm),
    steadiness: steadinessOf(sheet, arm),
    mistakes: mistakesIn(sheet, plain),
  };
}
