import { type Calibration, correctedChance, logOddsOf, type SeatChance } from "../../core/calibration.js";
import type { Correction, Meta } from "../../core/meta.js";
import { brierOf, type Case, type Forecast } from "./scoring.js";
import { meanOf } from "./statistics.js";

/** The first outcomes only teach. At least as many again must have been predicted before anything is judged. */
const FIRST_FIT = 25;
const NEEDED = 2 * FIRST_FIT;
/** Models and users change, and every council waits for this. */
const LATEST = 1000;
/** A correction is fitted afresh whenever the outcomes have grown by this factor. */
const REFIT_AT = 1.2;
/** How firmly the line is held to "change nothing". It counts for about ten outcomes. */
const RIDGE = 2;
/** A seat's lead over the pool is averaged as if it had also tied this many times. */
const IMAGINED_TIES = 20;
/** The lead in Brier score that multiplies a weight by e. */
const LEAD_SCALE = 0.02;
const MOST_WEIGHT = 10;

interface Lesson extends Forecast {
  seats: SeatChance[];
}

type Learner = (lessons: readonly Lesson[]) => Calibration;

function fitWeights(lessons: readonly Lesson[]): Record<string, number> {
  const leads = new Map<string, { total: number; n: number }>();
  for (const { chance: pooled, result, seats } of lessons) {
    for (const { seat, chance } of seats) {
      const lead = leads.get(seat) ?? { total: 0, n: IMAGINED_TIES };
      lead.total += brierOf(pooled, result) - brierOf(chance, result);
      lead.n++;
      leads.set(seat, lead);
    }
  }
  const bounded = (weight: number): number => Math.min(MOST_WEIGHT, Math.max(1 / MOST_WEIGHT, weight));
  return Object.fromEntries(
    [...leads].map(([seat, { total, n }]) => [seat, bounded(Math.exp(total / n / LEAD_SCALE))]),
  );
}

/** Logistic regression on log odds, by Newton's method with damped steps. */
function fitLine(forecasts: readonly Forecast[]): Calibration["rescale"] {
  const points = forecasts.map(({ chance, result }) => ({ x: logOddsOf(chance), result }));
  let [slope, intercept] = [1, 0];
  for (let round = 0, step = 1; round < 50 && step > 1e-6; round++) {
    let [bySlope, byIntercept, xx, x1, ones] = [RIDGE * (1 - slope), -RIDGE * intercept, RIDGE, 0, RIDGE];
    for (const { x, result } of points) {
      const chance = 1 / (1 + Math.exp(-(slope * x + intercept)));
      const spread = chance * (1 - chance);
      bySlope += (result - chance) * x;
      byIntercept += result - chance;
      xx += spread * x * x;
      x1 += spread * x;
      ones += spread;
    }
    const determinant = xx * ones - x1 * x1;
    const slopeStep = (ones * bySlope - x1 * byIntercept) / determinant;
    const interceptStep = (xx * byIntercept - x1 * bySlope) / determinant;
    step = Math.hypot(slopeStep, interceptStep);
    slope += slopeStep / (1 + 4 * step);
    intercept += interceptStep / (1 + 4 * step);
  }
  return { slope, intercept };
}

const recalibrated: Learner = (lessons) => ({ weights: null, rescale: fitLine(lessons), outcomes: lessons.length });

const weighted: Learner = (lessons) => ({ weights: fitWeights(lessons), rescale: null, outcomes: lessons.length });

/** The line is fitted to the weighted pool, or it would correct the same error twice. */
const both: Learner = (lessons) => {
  const first = weighted(lessons);
  const pooled = lessons.map(({ seats, result }) => ({ chance: correctedChance(seats, first), result }));
  return { ...first, rescale: fitLine(pooled) };
};

const EQUAL_WEIGHTS: Calibration = { weights: {}, rescale: null, outcomes: 0 };

/** The gain over the plain pool, or over `rival`, when each outcome is predicted from earlier decisions only. */
function heldOutGain(lessons: readonly Lesson[], learn: Learner, rival?: Calibration): Correction["gain"] {
  const gains: number[] = [];
  for (let seen = FIRST_FIT; seen < lessons.length; ) {
    const calibration = learn(lessons.slice(0, seen));
    const next = Math.ceil(seen * REFIT_AT);
    for (const { chance, result, seats } of lessons.slice(seen, next)) {
      const toBeat = rival ? correctedChance(seats, rival) : chance;
      gains.push(brierOf(toBeat, result) - brierOf(correctedChance(seats, calibration), result));
    }
    seen = next;
  }
  return meanOf(gains, -1);
}

function lessonsIn(cases: readonly Case[]): Lesson[] {
  return cases.flatMap(({ run, pooled, result, stated }) => {
    const seats = stated
      .filter(({ who }) => who.role === "advisor")
      .map(({ who, chance }) => ({ seat: who.seat, chance }));
    return run.source === "council" && pooled !== null && seats.length > 0 ? { chance: pooled, result, seats } : [];
  });
}

/** A correction is used only if the whole interval of its held-out gain is above zero. */
export function correctionsFrom(cases: readonly Case[]): Meta["corrections"] {
  const lessons = lessonsIn(cases).slice(-LATEST);
  const tryOut = (learn: Learner) => ({ learn, gain: lessons.length < NEEDED ? null : heldOutGain(lessons, learn) });
  const wins = (gain: Correction["gain"]): boolean => gain !== null && gain.low > 0;
  const [line, weights] = [tryOut(recalibrated), tryOut(weighted)];
  // A mean can beat a median by itself, which says nothing about any advisor.
  const weightsWin = wins(weights.gain) && wins(heldOutGain(lessons, weighted, EQUAL_WEIGHTS));
  const [best] = [line, ...(weightsWin ? [weights] : []), ...(weightsWin && wins(line.gain) ? [tryOut(both)] : [])]
    .filter(({ gain }) => wins(gain))
    .sort((a, b) => (b.gain?.value ?? 0) - (a.gain?.value ?? 0));
  const calibration = best?.learn(lessons) ?? null;
  return {
    outcomes: lessons.length,
    needed: NEEDED,
    recalibration: { inUse: Boolean(calibration?.rescale), gain: line.gain },
    weights: { inUse: Boolean(calibration?.weights), gain: weights.gain },
    calibration,
  };
}
