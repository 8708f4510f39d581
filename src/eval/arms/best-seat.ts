import type { Question } from "../question.js";
import type { Spend, Trial } from "../trial.js";

/** A trial, with what each seat's own step cost. */
export type SeatedTrial = Trial & { seatSpends: Record<string, Spend> };

/**
 * Turns the `best-seat` arm's votes into the answers of the one seat that was right most often. That is known only
 * with hindsight, so it flatters the seat.
 */
export function withBestSeat(trials: readonly SeatedTrial[], questions: readonly Question[]): Trial[] {
  const answers = new Map(questions.map(({ id, answer }) => [id, answer]));
  const scores = new Map<string, number>();
  for (const { arm, variant, question, seats } of trials) {
    if (arm !== "best-seat" || variant !== "plain") continue;
    for (const { seat, pick } of seats) {
      scores.set(seat, (scores.get(seat) ?? 0) + Number(pick !== null && pick === answers.get(question)));
    }
  }
  const [best] = [...scores].sort((a, b) => b[1] - a[1])[0] ?? [];
  return trials.map(({ seatSpends, ...trial }) => {
    if (trial.arm !== "best-seat") return trial;
    const own = trial.seats.find(({ seat }) => seat === best);
    if (!own) return { ...trial, forecast: null, failure: trial.failure ?? `${best} gave no answer.`, seats: [] };
    const { seat, reasoning, ...forecast } = own;
    return { ...trial, forecast, reasoning, seats: [own], spend: seatSpends[seat] ?? trial.spend };
  });
}
