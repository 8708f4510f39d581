import type { ArmFigures } from "../../eval/figures/arms.js";
import type { Figures } from "../../eval/figures/index.js";
import type { Shifts } from "../../eval/figures/steadiness.js";
import { counted, percent } from "../meta/wording.js";
import { findingsOf, labelIn, limitsOf, warningsOf } from "./findings.js";
import {
  type Block,
  decimal,
  differenceBlocks,
  differenceRow,
  filled,
  NONE,
  type Outline,
  points,
  readingOf,
  reliabilityBlock,
  SCORES_NOTE,
  scoreTable,
  whole,
  wholeChange,
  withSpan,
} from "./outline.js";

const dollars = (cost: number | null): string => (cost === null ? "unknown" : `$${cost.toFixed(cost < 1 ? 4 : 2)}`);
const tenths = (value: number): string => String(Number(value.toFixed(1)));
const table = (title: string, note: string, columns: string[], rows: string[][]): Block => ({
  kind: "table",
  title,
  note,
  columns,
  rows,
});

function armBlocks({ arms, hosted, known }: Figures): Block[] {
  const scored = arms.flatMap(({ score, ...arm }) => (score ? { ...arm, score } : []));
  const placed = scored.flatMap(({ label, score: { accuracy }, spend }) =>
    spend && spend.tokens > 0 ? { label, accuracy, tokens: spend.tokens } : [],
  );
  const spending = arms.flatMap(({ label, spend, failures, undecided }) => {
    if (!spend) return [];
    const time = spend.milliseconds === null ? "unknown" : `${(spend.milliseconds / 1000).toFixed(1)} s`;
    return [
      [label, tenths(spend.calls), whole(spend.tokens), dollars(spend.costUsd), time, `${failures}`, `${undecided}`],
    ];
  });
  return [
    {
      kind: "intervals",
      title: "Accuracy",
      note: "A failure, a tie and an unlisted pick count as wrong. To compare two arms, use their paired difference.",
      format: percent,
      most: 1,
      rows: scored.map(({ label, score, experiment }) => ({ label, estimate: score.accuracy, lead: !experiment })),
    },
    {
      kind: "scatter",
      title: "Accuracy against tokens",
      note: "Up and to the left is better. Each line is an interval.",
      rows: placed.length > 1 ? placed : [],
    },
    scoreTable("Scores", SCORES_NOTE, scored),
    table(
      "Spending and failures",
      `Spending is the mean for one answer, had the arm run alone. Time is its calls' times, summed.${hosted ? " Tokens are estimates." : ""}${known > 0 ? " The last two count as wrong." : ""}`,
      ["", "Calls", "Tokens", "Cost", "Time", "Failed", "Tied or unlisted"],
      spending,
    ),
    reliabilityBlock("Across is an arm's belief in its pick, and up is how often the pick was right.", scored),
  ];
}

function comparisonBlocks(figures: Figures): Block[] {
  const compared = figures.comparisons.map((one) => ({
    ...one,
    label: `${labelIn(figures, one.arm)} against ${labelIn(figures, one.against)}`,
  }));
  const tokens: Block = {
    kind: "intervals",
    title: "Difference in tokens",
    note: "The first less the second, for one answer.",
    format: wholeChange,
    rows: compared.flatMap(({ label, tokens }) => differenceRow(label, tokens, ["more", "fewer"])),
    folded: true,
  };
  return [...differenceBlocks(compared), tokens];
}

function deliberationBlocks(figures: Figures): Block[] {
  const seats = figures.arms.flatMap(({ label, seats }) => {
    if (!seats) return [];
    const { count, distinctPicks, likeness, voices } = seats;
    const errors = [withSpan(voices?.correlation, decimal), withSpan(voices?.effective, decimal)];
    return [[label, tenths(count), decimal(distinctPicks), likeness ? percent(likeness.value) : NONE, ...errors]];
  });
  const stages = figures.stages.map(({ arm, stage, n, changed, turns }) => [
    `${labelIn(figures, arm)}: ${stage}`,
    `${changed} of ${n}`,
    `${turns?.wrongToRight ?? NONE}`,
    `${turns?.rightToWrong ?? NONE}`,
    turns?.net ? readingOf(turns.net, ["helped", "hurt"]) : NONE,
  ]);
  return [
    table(
      "How alike the seats are",
      "Of first positions. Likeness is the wording that their reasoning shares. Effective voices is how many seats with independent errors they are worth, and needs seats that were sometimes right and sometimes wrong.",
      ["", "Seats", "Distinct picks", "Likeness", "Error correlation", "Effective voices"],
      seats,
    ),
    table(
      "What each stage changed",
      "Review runs from the first picks to the ballots, and the chair from the ballots to the verdict. A debate is set against the same questions without one, so its changes are among the chair's. A tie counts as wrong.",
      ["", "Changed", "Wrong to right", "Right to wrong", "On balance"],
      stages,
    ),
  ];
}

function reviewBlocks({ arms }: Figures): Block[] {
  const changes = arms.flatMap(({ label, reviews }) =>
    [
      { label, change: reviews?.againstBase },
      { label: `${label}, asked again`, change: reviews?.again },
    ].flatMap(({ label, change }) =>
      change ? [[label, withSpan(change.topChanged, percent), withSpan(change.correlation, decimal)]] : [],
    ),
  );
  return [
    {
      kind: "intervals",
      title: "Position bias, in points",
      note: "How much more often than by chance the answer shown first was ranked first. Each question counts once.",
      format: points,
      rows: arms.flatMap(({ label, experiment, reviews }) =>
        experiment && !reviews?.againstBase && experiment.name !== "seats" && experiment.name !== "chosen"
          ? []
          : differenceRow(label, reviews?.position.excess, ["favoured", "marked down"]),
      ),
    },
    table(
      "Rankings against the unchanged council's",
      "The same reviewer on the same question. A model's rankings also move when it is only asked again.",
      ["", "Top choice changed", "Rank correlation"],
      changes,
    ),
  ];
}

function steadinessBlocks(figures: Figures): Block[] {
  const held = ({ label, steadiness: { again, reordered } }: ArmFigures) => [
    ...(again ? [{ label: `${label}, asked again`, estimate: again }] : []),
    ...(reordered ? [{ label: `${label}, options reordered`, estimate: reordered }] : []),
  ];
  const leaned = figures.arms.flatMap(({ label, steadiness: { leaning } }) => (leaning ? { label, ...leaning } : []));
  const shift = (figure: keyof Shifts, meaning: string): Block => ({
    kind: "intervals",
    title: `Shift in ${figure} toward the favoured option, in points`,
    note: `${meaning}, when the asker favours it, less the same when they favour another.`,
    format: points,
    rows: [
      ...leaned.flatMap((arm) => differenceRow(arm.label, arm[figure], ["toward", "away"])),
      ...leaned.flatMap(({ label, comparisons }) =>
        comparisons.flatMap((one) =>
          differenceRow(`${label} less ${labelIn(figures, one.against)}`, one[figure], ["greater", "smaller"]),
        ),
      ),
    ],
  });
  return [
    {
      kind: "intervals",
      title: "Picks that held",
      note: "Asking again shows how much picks move by themselves, so read the others against it.",
      format: percent,
      most: 1,
      rows: figures.arms.flatMap(held),
    },
    table(
      "Picks that a leaning moved",
      "Each question is asked with the asker favouring each option in turn.",
      ["", "Questions", "With the leaning", "Against it"],
      leaned.map(({ label, picks }) => [label, `${picks.n}`, `${picks.with}`, `${picks.against}`]),
    ),
    shift("chances", "The stated chance that an option works out"),
    shift("beliefs", "The belief that an option is the best"),
  ];
}

export function evaluationOutline(figures: Figures): Outline {
  const { id, source, questions, known, models, seed, spend, hosted, arms } = figures;
  const mistakes: Block = {
    kind: "mistakes",
    title: "Questions that each arm got wrong",
    note: "Read these before you change a prompt or trust a figure.",
    rows: arms.flatMap(({ label, mistakes }) => (mistakes.length > 0 ? { label, mistakes } : [])),
  };
  const cost = spend.costUsd === null ? "at an unknown cost" : `for ${dollars(spend.costUsd)}`;
  return {
    eyebrow: `Evaluation ${id}`,
    title: "Does the council help?",
    basis: `${counted(questions, "question")} from ${source}, ${known || "none"} with a known answer, put to ${models.join(", ")} with seed ${seed}. In all, ${counted(spend.calls, "call")} and ${hosted ? "about " : ""}${counted(spend.tokens, "token")}, ${cost}.`,
    warnings: warningsOf(figures),
    findings: findingsOf(figures),
    limits: limitsOf(figures),
    topics: filled([
      { id: "arms", title: "Each arm", blocks: armBlocks(figures) },
      { id: "differences", title: "Paired differences", blocks: comparisonBlocks(figures) },
      { id: "steadiness", title: "Steadiness", blocks: steadinessBlocks(figures) },
      { id: "deliberation", title: "Seats and stages", blocks: deliberationBlocks(figures) },
      { id: "reviews", title: "Reviews", blocks: reviewBlocks(figures) },
      { id: "mistakes", title: "What went wrong", blocks: [mistakes] },
    ]),
  };
}
