import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { figuresOf } from "../../src/eval/figures/index.js";
import { evaluationPage } from "../../src/views/evaluation/page.js";
import { evaluationText } from "../../src/views/evaluation/terminal.js";
import { evaluation, panel, reviews, seeded, spend, sure, times, trial } from "./trials.js";

const figures = (trials, options?) => figuresOf(evaluation(trials, options));
const answers = (arm, picks, rest?) => picks.map((pick, question) => trial(question, arm, sure(pick), rest));
const words = (found) => evaluationText(found, { width: 110, colour: false }).replace(/\s+/g, " ");
const near = (value) => expect.closeTo(value, 6);

test("scores are as worked by hand, and a failure, a tie and an unlisted pick are wrong", () => {
  const unlisted = { pick: null, beliefs: [0, 0.2], chances: null };
  const forecasts = [sure(0, 0.9), sure(1, 0.6), sure(null), unlisted, null];
  const found = figures(forecasts.map((forecast, question) => trial(question, "one-call", forecast)));
  const [arm] = found.arms;
  expect(arm).toMatchObject({ asked: 5, failures: 1, undecided: 2, spend: { tokens: 1000, costUsd: near(0.01) } });
  expect(arm.score).toMatchObject({
    accuracy: { value: 0.2, n: 5 },
    brier: { value: near((0.01 + 0.36 + 0.25 + 0.84) / 4), n: 4 },
    logLoss: { value: near(-Math.log(0.9 * 0.4 * 0.5 * 0.001) / 4) },
    calibration: { error: near((0.1 + 0.6) / 2) },
  });
  expect(arm.score.calibration.bins.map(({ result }) => result?.n ?? 0)).toEqual([0, 0, 0, 1, 1]);
  expect(arm.mistakes.map(({ id, picked }) => [id, picked])).toEqual([
    ["q1", "Drop q1"],
    ["q2", null],
    ["q3", null],
    ["q4", null],
  ]);
  expect(words(found)).toContain("Some answers failed: one-call, 1 of 5");
});

test("one unknown price makes an arm's cost unknown", () => {
  const unpriced = trial(1, "vote", sure(0), { spend: { ...spend(), costUsd: null } });
  expect(figures([trial(0, "vote", sure(0)), unpriced]).arms[0].spend.costUsd).toBeNull();
});

test("each arm is set against its rivals, whatever order the trials arrived in", () => {
  const arms = ["one-call", "best-seat", "resampled", "vote", "standard", "standard/unblinded", "staged", "informed"];
  const random = seeded(1);
  const given = evaluation(arms.flatMap((arm) => times(9, (at) => trial(at, arm, sure(0, random())))));
  const found = figuresOf(given);
  expect(found.comparisons.map(({ arm, against }) => `${arm} ${against}`)).toEqual([
    "resampled one-call",
    "vote one-call",
    "standard one-call",
    "standard best-seat",
    "standard resampled",
    "standard vote",
    "standard/unblinded standard",
    "staged informed",
  ]);
  expect(JSON.parse(JSON.stringify(figuresOf({ ...given, trials: given.trials.toReversed() })))).toEqual(found);
});

test.each([
  [0, "no difference"],
  [4, "no difference"],
  [8, "higher"],
])("winning %i of 40 and losing none reads as %s", (wins, direction) => {
  const baseline = times(40, (at) => Number(at < wins));
  const council = answers("standard", Array(40).fill(0), { spend: spend(9000) });
  const [{ accuracy, tokens }] = figures([...answers("one-call", baseline), ...council]).comparisons;
  expect(accuracy).toMatchObject({ value: wins / 40, direction });
  expect(accuracy.high - accuracy.low).toBeGreaterThan(0.12);
  expect(tokens).toMatchObject({ value: 8000, direction: "higher" });
});

describe("intervals hold the truth in seeded simulations", () => {
  const RUNS = 300;
  function coverage(truth, estimate) {
    const random = seeded(7);
    const held = times(RUNS, () => estimate(random)).filter((one) => !one || (one.low <= truth && truth <= one.high));
    return held.length / RUNS;
  }
  /** The first arm alone is right with the chance `wins`, and the second alone with the chance `losses`. */
  const duel = (random, n, wins, losses, [first, second] = ["standard", "one-call"]) =>
    figures(
      times(n, (at) => {
        const draw = random();
        const picks = draw < wins ? [0, 1] : draw < wins + losses ? [1, 0] : draw < 0.8 ? [0, 0] : [1, 1];
        return [trial(at, first, sure(picks[0], 0.9)), trial(at, second, sure(picks[1], 0.9))];
      }),
    ).comparisons[0];

  test.each([
    [8, 0.2, 0.2],
    [15, 0.1, 0],
    [40, 0.04, 0],
    [40, 0.25, 0.1],
  ])("of accuracy and losses, for %i questions with %f won and %f lost", (n, wins, losses) => {
    const random = seeded(n);
    const duels = times(RUNS, () => duel(random, n, wins, losses));
    const gain = wins - losses;
    for (const [figure, truth] of Object.entries({
      accuracy: gain,
      brier: -0.8 * gain,
      logLoss: -Math.log(9) * gain,
    })) {
      const held = duels.filter(({ [figure]: { low, high } }) => low <= truth && truth <= high);
      expect(held.length / RUNS, figure).toBeGreaterThan(0.92);
    }
  });

  test("of one score as a share of another", () => {
    const share = (random) => duel(random, 30, 0.02, 0.1, ["staged", "informed"]).share;
    expect(coverage(0.7 / 0.78, share)).toBeGreaterThan(0.92);
    const { low, high } = share(seeded(1));
    expect(high - low).toBeLessThan(0.6);
  });

  test.each([0, 0.5])("of an error correlation of %f", (correlation) => {
    const seated = (random) => times(30, (at) => trial(at, "vote", sure(0), { seats: panel(random, correlation) }));
    const estimate = (random) => figures(seated(random)).arms[0].seats.voices.correlation;
    expect(coverage(correlation, estimate)).toBeGreaterThan(0.92);
  });

  test("of position bias, when a question's reviewers all act alike", () => {
    const reviewed = (random) =>
      times(20, (at) => trial(at, "standard", sure(0), { reviews: reviews(random, Number(random() < 0.4)) }));
    const estimate = (random) => figures(reviewed(random)).arms[0].reviews.position.excess;
    expect(coverage(0.4 * 0.75, estimate)).toBeGreaterThan(0.92);
  });
});

test.each([
  [0.6, 0.4, "higher"],
  [0, 0, "no difference"],
])("a correlation of %f and a position bias of %f read as %s", (correlation, bias, direction) => {
  const random = seeded(3);
  const council = (at) =>
    trial(at, "standard", sure(0), { seats: panel(random, correlation), reviews: reviews(random, bias) });
  const found = figures(times(60, council));
  const [{ seats, reviews: reviewed }] = found.arms;
  expect([seats.voices.correlation.direction, reviewed.position.excess.direction]).toEqual([direction, direction]);
  expect(seats.voices.effective.value).toBeCloseTo(5 / (1 + 4 * Math.max(0, seats.voices.correlation.value)));
  expect(words(found).includes("reviewers favour the answer shown first")).toBe(bias > 0);
});

test("rankings are compared reviewer by reviewer, unless an experiment shares its base's", () => {
  const base = reviews(seeded(1), 0);
  const turned = base.map((one, at) => (at < 2 ? { ...one, ranking: one.ranking.toReversed() } : one));
  const given = {
    standard: base,
    "standard/swapped": turned,
    "standard/unblinded": base,
    "standard/debate-never": base,
  };
  const { arms } = figures(Object.entries(given).flatMap(([arm, reviews]) => answers(arm, [0, 0], { reviews })));
  expect(arms.map((arm) => arm.reviews.againstBase)).toMatchObject([
    null,
    { topChanged: { value: near(0.4), n: 2 }, correlation: { value: near(0.2) } },
    { topChanged: { value: 0 }, correlation: { value: 1 } },
    null,
  ]);
});

test("review, debate and the chair each answer for their own changes", () => {
  // First picks, ballots, the verdict with no debate, and the verdict.
  const paths = [
    [1, 0, 0, 0],
    [null, 0, 0, 0],
    [0, 1, 1, 0],
    [0, 0, 1, 1],
  ];
  const reviewed = reviews(seeded(1), 0);
  const { stages } = figures(
    paths.flatMap(([first, final, quiet, pick], at) => [
      trial(at, "standard", sure(pick), { counts: { first, final }, debated: at > 1, reviews: reviewed }),
      trial(at, "standard/debate-never", sure(quiet)),
      trial(at, "standard/debate-always", sure(at === 0 ? 1 : pick), { debated: true }),
      trial(at, "quick", sure(first), { counts: { first, final: null } }),
    ]),
  );
  expect(stages.map(({ arm, stage, n, turns }) => [arm, stage, n, turns.wrongToRight, turns.rightToWrong])).toEqual([
    ["standard", "review", 4, 2, 1],
    ["standard", "debate", 2, 1, 0],
    ["standard", "chair", 4, 1, 1],
    ["standard/debate-always", "debate", 4, 1, 1],
    ["quick", "chair", 4, 0, 0],
  ]);
});

test("a leaning's pull is measured with no known answer and no plain variant", () => {
  const leaned = (arm, pull) =>
    times(30, (at) =>
      [0, 1].map((favoured) => {
        const chances = [0, 1].map((option) => 0.4 + option / 10 + (option === favoured ? pull : 0));
        const pick = pull > 0 && at < 7 ? (at < 6 ? favoured : 1 - favoured) : 0;
        return trial(at, arm, { ...sure(pick), chances }, { variant: `leaning-${favoured}` });
      }),
    );
  const found = figures([...leaned("one-call", 0.05), ...leaned("quick", 0)], { answer: () => null });
  expect(found.arms.map(({ score }) => score)).toEqual([null, null]);
  expect(found.arms.map(({ steadiness }) => steadiness.leaning)).toMatchObject([
    {
      picks: { n: 30, with: 6, against: 1 },
      chances: { value: near(0.05), direction: "higher" },
      beliefs: { value: near((5 * 0.6) / 30) },
    },
    {
      picks: { with: 0, against: 0 },
      chances: { value: 0, direction: "no difference" },
      comparisons: [{ against: "one-call", chances: { value: near(-0.05), direction: "lower" } }],
    },
  ]);
  expect(words(found)).toContain("Against one-call: a smaller shift, −5.0 points");
  expect(words(found) + evaluationPage(found)).not.toMatch(/Accuracy|Brier|NaN|undefined|null/);
});

test("picks that held are counted against the plain ones", () => {
  const { steadiness } = figures([
    ...answers("quick", [0, 0, 1, 1, null]),
    ...answers("quick", [0, 0, 1, 0, null], { variant: "again" }),
    ...answers("quick", [1, 0, 0, 0, null], { variant: "reordered" }),
  ]).arms[0];
  expect(steadiness).toMatchObject({ again: { value: 0.75 }, reordered: { value: 0.25 }, leaning: null });
});

test("the probe warns of answers that are known without the context, or that sit in one place", () => {
  const probed = (pick, answer) =>
    words(figures(answers("one-call", times(40, pick), { variant: "no-context" }), { answer }));
  const [first, alternate] = [() => 0, (at) => at % 2];
  expect(probed(alternate, alternate)).toContain("look memorised or guessable");
  expect(probed(alternate, first)).toContain("always giving the option in position 1 scores 100%");
  expect(probed(first, alternate)).not.toContain("guessable");
});

test("questions that every arm gets right are called too easy", () => {
  const judged = (picks) =>
    words(figures([...answers("one-call", picks), ...answers("standard", [0, 0])], { answer: () => 0 }));
  expect(judged([0, 0])).toContain("cannot tell them apart");
  expect(judged([0, 1])).not.toContain("cannot tell them apart");
});

test("a council that is as often right but less sure is not called level", () => {
  const sureAs = (arm, belief) => times(40, (at) => trial(at, arm, sure(0, belief)));
  expect(words(figures([...sureAs("one-call", 0.98), ...sureAs("standard", 0.85)]))).toContain("worse log loss");
});

test("both views state the limits, keep a model's text as text, and fit a narrow terminal", () => {
  const hostile = '<script>alert(1)</script>\u001b[2J<img src="x">';
  const trials = ["one-call", "best-seat", "standard"].flatMap((arm) =>
    answers(arm, [0, 1, 0], { reasoning: hostile }),
  );
  const found = figures(trials, { hosted: true, source: hostile });
  const { document } = parseHTML(evaluationPage(found));
  expect(document.querySelectorAll("script, img")).toHaveLength(0);
  expect(document.querySelector("#mistakes").textContent).toContain("<script>alert(1)</script>");
  for (const text of [words(found), document.body.textContent]) {
    for (const limit of [
      "filled every seat",
      "with hindsight",
      "tokens are estimates",
      "cannot support a comparison",
    ]) {
      expect(text).toContain(limit);
    }
    expect(text).not.toContain("\u001b");
  }
  const lines = evaluationText(found, { width: 50, colour: false }).split("\n");
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(50);
  expect(words(figures(trials, { models: ["a:b", "c:d"] }))).not.toMatch(/filled every seat|estimates/);
});
