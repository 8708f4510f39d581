import { groupBy } from "../../journal/meta/statistics.js";
import type { Trial, Trials, Variant } from "../trial.js";
import { lossesOf, type Mark, type Marks } from "./scores.js";

export type Asked = Trials["questions"][number];

/** An evaluation's trials, arranged for looking up. */
export class Sheet {
  readonly questions: ReadonlyMap<string, Asked>;
  readonly #byArm: ReadonlyMap<string, Trial[]>;

  constructor({ questions, trials }: Trials) {
    this.questions = new Map(questions.map((question) => [question.id, question]));
    // In the questions' order, so that no figure depends on which answer arrived first.
    const byQuestion = groupBy(trials, ({ question }) => question);
    const ordered = questions.flatMap(({ id }) => byQuestion.get(id) ?? []);
    this.#byArm = groupBy(ordered, ({ arm }) => arm);
  }

  everyVariant(arm: string): Trial[] {
    return this.#byArm.get(arm) ?? [];
  }

  /** By question. */
  trials(arm: string, variant: Variant = "plain"): Map<string, Trial> {
    return new Map(this.everyVariant(arm).flatMap((one) => (one.variant === variant ? [[one.question, one]] : [])));
  }

  answerTo({ question }: Trial): number | null {
    return this.questions.get(question)?.answer ?? null;
  }

  /** For the questions with a known answer. */
  marks(arm: string, variant: Variant = "plain"): Marks {
    const marks = new Map<string, Mark>();
    for (const [question, trial] of this.trials(arm, variant)) {
      const answer = this.answerTo(trial);
      if (answer !== null) marks.set(question, markOf(trial, answer));
    }
    return marks;
  }
}

/** Calibration is judged on the belief in the option that was picked. */
function markOf({ forecast }: Trial, answer: number): Mark {
  if (!forecast) return { right: 0, brier: null, logLoss: null, claim: null };
  const { pick, beliefs } = forecast;
  const right = Number(pick === answer);
  const claim = pick === null ? null : { probability: beliefs[pick] ?? 0, result: right };
  return { right, ...lossesOf(beliefs, answer), claim };
}
