import { ENOUGH } from "../../core/meta.js";
import { Mode } from "../../core/record/council.js";
import type { ArmFigures } from "../../eval/figures/arms.js";
import type { Comparison } from "../../eval/figures/comparisons.js";
import type { Figures } from "../../eval/figures/index.js";
import type { Difference } from "../../eval/figures/intervals.js";
import type { Shifts } from "../../eval/figures/steadiness.js";
import type { Voices } from "../../eval/figures/voices.js";
import { counted, percent } from "../meta/wording.js";
import { humanise } from "../text.js";
import { comparedInWords, decimal, INTERVALS, points, readingOf, withSpan } from "./outline.js";

/** An evaluation in plain sentences. */

export const labelIn = ({ arms }: Figures, id: string): string => arms.find((arm) => arm.id === id)?.label ?? id;

const differs = (difference: Difference | null | undefined): boolean =>
  (difference?.direction ?? "no difference") !== "no difference";

const listed = (items: readonly string[]): string => items.join("; ");

export function voicesInWords({ members, effective, correlation }: Voices, noun: string): string {
  const errors = correlation.direction === "higher" ? "err together" : "are not shown to err together";
  return `${Number(members.toFixed(1))} ${noun} ${errors}, with a correlation of ${withSpan(correlation, decimal)}. They are worth ${withSpan(effective, decimal, " independent voices")}.`;
}

function accuracyFindings({ arms }: Figures): string[] {
  const scores = arms.flatMap(({ label, experiment, score }) =>
    score && !experiment ? `${label} ${percent(score.accuracy.value)}` : [],
  );
  return scores.length > 0 ? [`Right answers: ${listed(scores)}.`] : [];
}

/** A sentence for each comparison that shows something, and one for all the rest of an arm's. */
function comparisonFindings(figures: Figures): string[] {
  const shows = ({ accuracy, brier, logLoss }: Comparison): boolean => [accuracy, brier, logLoss].some(differs);
  const name = (id: string): string => labelIn(figures, id);
  const judged = figures.comparisons.filter(({ accuracy }) => accuracy);
  const isExperiment = ({ arm }: Comparison): boolean => figures.arms.some((one) => one.id === arm && one.experiment);
  const level = judged.filter((one) => !shows(one));
  const ties = level
    .filter((one) => !isExperiment(one))
    .map(
      ({ arm, against, accuracy }) => `${name(arm)} against ${name(against)}, ${withSpan(accuracy, points, " points")}`,
    );
  const idle = level.filter(isExperiment).map(({ arm }) => name(arm));
  return [
    ...judged.filter(shows).map((one) => `${name(one.arm)} against ${name(one.against)}: ${comparedInWords(one)}.`),
    ...(ties.length > 0 ? [`No difference in accuracy or scores: ${listed(ties)}.`] : []),
    ...figures.comparisons.flatMap(({ arm, against, share }) =>
      share ? `${name(arm)} reached ${withSpan(share, percent)} of the score of ${name(against)}.` : [],
    ),
    ...(idle.length > 0 ? [`These changes made no difference in accuracy or scores: ${listed(idle)}.`] : []),
  ];
}

function stageFindings(figures: Figures): string[] {
  return figures.arms.flatMap(({ id, label, experiment }) => {
    const clauses = figures.stages.flatMap(({ arm, stage, turns }) =>
      arm === id && turns && (!experiment || stage === "debate")
        ? `${stage === "chair" ? "the chair" : stage} turned ${turns.wrongToRight} wrong to right and ${turns.rightToWrong} right to wrong, of ${turns.n}`
        : [],
    );
    return clauses.length > 0 ? `${label}: ${listed(clauses)}.` : [];
  });
}

function reviewFindings({ label, experiment, reviews }: ArmFigures): string[] {
  if (!reviews) return [];
  const { position, againstBase } = reviews;
  const findings: string[] = [];
  if (position.excess && (!experiment || (againstBase && differs(position.excess)))) {
    const bias = readingOf(position.excess, ["favour the answer shown first", "mark down the answer shown first"]);
    findings.push(
      `${label}: reviewers ${differs(position.excess) ? bias : "are not shown to favour the answer shown first"}. It was ranked first in ${percent(position.first)} of reviews, against ${percent(position.chance)} by chance.`,
    );
  }
  if (againstBase) {
    findings.push(
      `${label}: a reviewer's top choice changed in ${withSpan(againstBase.topChanged, percent)} of reviews.`,
    );
  }
  return findings;
}

function steadinessFindings(figures: Figures, { label, steadiness }: ArmFigures): string[] {
  const { again, reordered, leaning } = steadiness;
  const held = [
    again && `${withSpan(again, percent)} when asked again`,
    reordered && `${withSpan(reordered, percent)} with the options reordered`,
  ].filter(Boolean);
  const findings = held.length > 0 ? [`${label}: the pick held in ${held.join(", and in ")}.`] : [];
  const figure: keyof Shifts = leaning?.chances ? "chances" : "beliefs";
  const shift = leaning?.[figure];
  if (!leaning || !shift) return findings;
  const effect = differs(shift)
    ? `moved its ${figure} ${readingOf(shift, ["toward", "away from"])} the favoured option`
    : `made no difference to its ${figure}`;
  const versus = leaning.comparisons.flatMap(({ against, [figure]: gap }) =>
    gap
      ? ` Against ${labelIn(figures, against)}: ${readingOf(gap, ["a greater shift", "a smaller shift"])}, ${withSpan(gap, points, " points")}.`
      : [],
  );
  return [
    ...findings,
    `${label}: the asker's leaning ${effect}, ${withSpan(shift, points, " points")}.${versus.join("")}`,
  ];
}

export function findingsOf(figures: Figures): string[] {
  const { arms, probe } = figures;
  const blind = probe.withoutContext;
  const panels = arms.filter(({ id, experiment, seats }) => seats?.voices && !experiment && id !== "vote");
  return [
    ...accuracyFindings(figures),
    ...comparisonFindings(figures),
    ...arms.flatMap((arm) => steadinessFindings(figures, arm)),
    ...(panels.length > 0 ? panels : arms).flatMap(({ id, label, seats }) =>
      seats?.voices ? `${label}: its ${voicesInWords(seats.voices, id === "resampled" ? "samples" : "seats")}` : [],
    ),
    ...stageFindings(figures),
    ...arms.flatMap(reviewFindings),
    ...(blind && !blind.beyondChance
      ? [
          `With the context left out, one call got ${withSpan(blind.accuracy, percent)}, against ${percent(blind.chance)} by chance: no sign that it knows the answers.`,
        ]
      : []),
  ];
}

const EQUAL_WITHIN = 0.2;

/** Councils that are set against the resampled model on more or fewer tokens than it had. */
function unequalTo(arms: readonly ArmFigures[]): string[] {
  const tokens = arms.find(({ id }) => id === "resampled")?.spend?.tokens;
  return arms.flatMap(({ id, label, spend }) => {
    const ratio = tokens && spend && Mode.safeParse(id).success ? spend.tokens / tokens : 1;
    return Math.abs(ratio - 1) > EQUAL_WITHIN ? `${label} had ${percent(ratio)} of its tokens` : [];
  });
}

export function warningsOf({ probe: { withoutContext: blind, shortcuts }, arms, questions, known }: Figures): string[] {
  const count = known || questions;
  const failing = arms.flatMap(({ label, failures, asked }) => (failures ? `${label}, ${failures} of ${asked}` : []));
  const lacking = arms.flatMap(({ label, incomplete, asked }) =>
    incomplete ? `${label}, ${incomplete} of ${asked}` : [],
  );
  const reason = arms.flatMap(({ mistakes }) => mistakes).find(({ failure }) => failure)?.failure;
  const unequal = unequalTo(arms);
  const accuracies = arms.flatMap(({ score }) => score?.accuracy.value ?? []);
  return [
    accuracies.length > 1 &&
      accuracies.every((accuracy) => accuracy === 1) &&
      "Every arm got every question right, so accuracy cannot tell them apart. That takes harder questions.",
    blind?.beyondChance &&
      `The answers look memorised or guessable: with the context left out, one call got ${withSpan(blind.accuracy, percent)}, against ${percent(blind.chance)} by chance. Make fresh questions with "council eval make".`,
    ...shortcuts.map(
      ({ always, value, accuracy, chance }) =>
        `The answers look guessable: always giving ${always === "option" ? `“${value}”` : `the option in position ${value}`} scores ${percent(accuracy.value)}, against ${percent(chance)} by chance. Judge each arm against that.`,
    ),
    count < ENOUGH && `${humanise(counted(count, "question"))} cannot support a comparison. Use 40 or more.`,
    failing.length > 0 &&
      `Some answers failed: ${listed(failing)}.${known > 0 ? " They count as wrong, and are left out of Brier score and log loss." : ""}${reason ? ` The first failed at ${reason}` : ""}`,
    lacking.length > 0 && `Some answers were reached without a seat or a step: ${listed(lacking)}.`,
    unequal.length > 0 && `The resampled model is not compared at equal tokens: ${listed(unequal)}.`,
  ].filter((warning) => typeof warning === "string");
}

export function limitsOf({ models, hosted, arms, known }: Figures): string[] {
  const hindsight = arms.find(({ id }) => id === "best-seat");
  return [
    known === 0 && "No question has a known answer, so nothing here says which arm is right more often.",
    models.length === 1 &&
      `One model, ${models[0]}, filled every seat. This cannot show what a council of different models would do.`,
    hindsight && `${hindsight.label} is picked with hindsight, on these same questions, which flatters it.`,
    hosted && "A host answered, so tokens are estimates from the text, and keeping the seats apart rests on the host.",
    INTERVALS,
  ].filter((limit) => typeof limit === "string");
}
