/** Hand-made and simulated trials, whose true figures are known. */

/** Numbers from 0 to 1, the same for each seed. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export const sure = (pick, belief = 0.8) => ({
  pick,
  beliefs: [0, 1].map((option) => (pick === null ? 0.5 : option === pick ? belief : 1 - belief)),
  chances: null,
});

export const spend = (tokens = 1000) => ({ calls: 1, tokens, costUsd: tokens / 1e5, milliseconds: tokens });

export const trial = (question, arm, forecast, rest = {}) => ({
  question: `q${question}`,
  arm,
  variant: "plain",
  forecast,
  failure: forecast ? null : "The model refused.",
  reasoning: `Why ${arm} chose so on q${question}.`,
  missing: [],
  seats: [],
  counts: null,
  debated: false,
  reviews: [],
  spend: spend(),
  ...rest,
});

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();

const EXPERIMENTS = { unblinded: "blinding", "debate-always": "debate", "debate-never": "debate", swapped: "order" };

/** Questions and arms are those that the trials name. The first option is right, unless `answer` says otherwise. */
export function evaluation(trials, { answer = (_index) => 0, ...rest } = {}) {
  const questions = [...new Set(trials.map(({ question }) => question))].map((id, index) => ({
    id,
    question: `What about ${id}?`,
    options: [`Keep ${id}`, `Drop ${id}`],
    answer: answer(index),
  }));
  const arms = [...new Set(trials.map(({ arm }) => arm))].map((id) => {
    const [base, change] = id.split("/");
    return { id, label: id, experiment: change ? { name: EXPERIMENTS[change] ?? "seats", base } : null };
  });
  const about = { id: "e1", source: "set.jsonl", seed: 1, models: ["test:one"], hosted: false, spend: spend() };
  return { ...about, questions, arms, trials, ...rest };
}

const SEATS = ["a", "b", "c", "d", "e"];

/** Five seats, each wrong on 30% of questions, whose errors correlate at `correlation`. */
export function panel(random, correlation, answer = 0) {
  const common = random() < 0.3;
  return SEATS.map((seat) => {
    const wrong = random() < Math.sqrt(correlation) ? common : random() < 0.3;
    return { ...sure(wrong ? 1 - answer : answer), seat, reasoning: `Margins matter, says ${seat}${seat}${seat}.` };
  });
}

/** Each reviewer ranks the others at random, except that with the chance `bias` it keeps the order shown. */
export function reviews(random, bias) {
  return SEATS.map((seat, place) => {
    const shown = [...SEATS.slice(place + 1), ...SEATS.slice(0, place)];
    const shuffled = shown.map((other) => ({ other, key: random() })).sort((a, b) => a.key - b.key);
    return { seat, shown, ranking: random() < bias ? shown : shuffled.map(({ other }) => other) };
  });
}
