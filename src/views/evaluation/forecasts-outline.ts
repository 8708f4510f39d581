import { ENOUGH } from "../../core/meta.js";
import { MOST_VOICES } from "../../eval/figures/voices.js";
import type { ForecastFigures, RoundFigures } from "../../eval/forecasts/figures.js";
import { counted, percent, score } from "../meta/wording.js";
import { voicesInWords } from "./findings.js";
import {
  type Block,
  comparedInWords,
  differenceBlocks,
  filled,
  INTERVALS,
  type Outline,
  reliabilityBlock,
  SCORES_NOTE,
  type Scored,
  scoreTable,
  withSpan,
} from "./outline.js";

const MOST_FORECASTERS = 12;

/** A lone forecaster is its own median. */
function poolsOf({ median, mean, against }: RoundFigures): Scored[] {
  const pools = [
    { label: "Median", score: median },
    { label: "Mean", score: mean },
  ];
  return against ? pools : [];
}

function roundBlocks(round: RoundFigures): Block[] {
  const members = round.forecasters.slice(0, MOST_FORECASTERS).map((one) => ({ label: one.name, score: one }));
  const hidden = round.forecasters.length - members.length;
  const more = hidden > 0 ? ` Those who did best against the median are shown, and ${hidden} more are in --json.` : "";
  const pools = poolsOf(round);
  const scored = [...pools, ...members];
  return [
    {
      kind: "intervals",
      title: "Accuracy",
      note: "A forecast is right when it is on the right side of 50%. Exactly 50% counts as no.",
      format: percent,
      most: 1,
      rows: scored.map(({ label, score }, index) => ({ label, estimate: score.accuracy, lead: index < pools.length })),
    },
    scoreTable("Scores", SCORES_NOTE + more, scored),
    reliabilityBlock("Across is the probability given, and up is how often the thing then happened.", scored),
  ];
}

function comparisons({ rounds, changes }: ForecastFigures) {
  const within = rounds.flatMap(({ round, against }) => {
    if (!against) return [];
    const median = rounds.length > 1 ? `Round ${round} median` : "Median";
    const { best, average, mean } = against;
    return [
      { label: `${median} against the average member`, ...average, isFinding: true },
      ...(best ? [{ label: `${median} against the best member, ${best.name}`, ...best, isFinding: true }] : []),
      { label: `${median} against the mean`, ...mean, isFinding: false },
    ];
  });
  const between = changes.flatMap(({ from, to, median, mean }) => [
    { label: `Round ${to} median against round ${from}`, ...median, isFinding: true },
    { label: `Round ${to} mean against round ${from}`, ...mean, isFinding: false },
  ]);
  return [...between, ...within];
}

function findingsOf(figures: ForecastFigures): string[] {
  const { rounds, changes } = figures;
  const opening = (round: number): string => (rounds.length > 1 ? `In round ${round}, the` : "The");
  return [
    ...rounds.map(
      ({ round, against, median: { accuracy, brier } }) =>
        `${opening(round)} ${against ? "median" : "forecaster"} was right on ${percent(accuracy.value)} of ${counted(accuracy.n, "question")}, with a Brier score of ${withSpan(brier, score)}.`,
    ),
    ...comparisons(figures).flatMap((one) =>
      one.isFinding && one.accuracy ? `${one.label}: ${comparedInWords(one)}.` : [],
    ),
    ...changes.map(
      ({ to, turns }) =>
        `Round ${to} turned the median from wrong to right on ${turns.wrongToRight} of ${counted(turns.n, "question")}, and from right to wrong on ${turns.rightToWrong}.`,
    ),
    ...rounds.flatMap(({ round, voices }) =>
      voices ? `${opening(round)} ${voicesInWords(voices, "forecasters")}` : [],
    ),
  ];
}

export function forecastOutline(figures: ForecastFigures): Outline {
  const { source, questions, forecasts, skipped, rounds } = figures;
  const warnings = [
    skipped > 0 && `Left out: ${counted(skipped, "row")} with no probability, or with no outcome yet.`,
    questions < ENOUGH && `${counted(questions, "question")} cannot support a comparison. Use 40 or more.`,
  ];
  const limits = [
    rounds.some(({ against }) => against?.best) &&
      "The best member is picked with hindsight, on these same questions, which flatters it.",
    rounds.some(({ complete }) => !complete) &&
      "Not everyone answered every question, so forecasters' scores rest on different questions, and effective voices is not given.",
    rounds.some(({ complete, forecasters }) => complete && forecasters.length > MOST_VOICES) &&
      `Effective voices is given for at most ${MOST_VOICES} forecasters.`,
    INTERVALS,
  ];
  return {
    eyebrow: "Recorded forecasts",
    title: "How the forecasts did",
    basis: `${counted(forecasts, "forecast")} on ${counted(questions, "question")} from ${source}, in ${counted(rounds.length, "round")}.`,
    warnings: warnings.filter((text) => typeof text === "string"),
    findings: findingsOf(figures),
    limits: limits.filter((text) => typeof text === "string"),
    topics: filled([
      ...rounds.map((one) => ({ id: `round-${one.round}`, title: `Round ${one.round}`, blocks: roundBlocks(one) })),
      { id: "differences", title: "Paired differences", blocks: differenceBlocks(comparisons(figures)) },
    ]),
  };
}
