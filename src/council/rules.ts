import { type Calibration, calibratedChance } from "../core/calibration.js";
import { confidenceOf, levelOf } from "../core/confidence.js";
import type { Dissent } from "../core/record/common.js";
import type {
  Brief,
  ConfidenceLimit,
  EscalationReason,
  Mode,
  Position,
  Sitting,
  Verdict,
} from "../core/record/council.js";
import type { Answer } from "../core/run.js";
import { ballotAsDissent, hasMajority, isUnanimous } from "../core/tally.js";
import type { Departures } from "./departures.js";
import { firstBallot } from "./first-positions.js";
import type { Proceedings } from "./proceedings.js";
import type { Draft } from "./stages/chair.js";

/** What the council decides in code, whatever its models write. */

export const DEEPER: Record<Mode, Mode | null> = { quick: "standard", standard: "deep", deep: null };

const DEBATE_FROM_CONSENSUS = 4;

export function modeFor({ stakes, reversibility }: Brief): Mode {
  if (reversibility === "irreversible") return stakes === "high" ? "deep" : "standard";
  return stakes === "low" ? "quick" : "standard";
}

export function needsDebate(
  { mode, meanConsensus, firstTally }: Pick<Sitting, "mode" | "meanConsensus" | "firstTally">,
  { debate, debateFrom }: Departures = {},
): boolean {
  if (mode !== "standard") return mode === "deep";
  if (debate) return debate === "always";
  if (debateFrom !== undefined) return (meanConsensus ?? 0) >= debateFrom;
  return (meanConsensus ?? 0) >= DEBATE_FROM_CONSENSUS || isUnanimous(firstTally);
}

export function reasonsToGoDeeper({ positions, verdict }: Sitting): EscalationReason[] {
  const unsure = positions.filter(({ confidence }) => levelOf(confidence) === "low");
  const reasons: EscalationReason[] = [];
  if (levelOf(verdict.confidence.chair) === "low") reasons.push("chair-unsure");
  if (unsure.length * 2 > positions.length) reasons.push("advisors-unsure");
  if (verdict.clashes.filter(({ resolved }) => !resolved).length >= 2) reasons.push("unresolved-clashes");
  return reasons;
}

function limitsOn({ seats, positions, firstTally, tally }: Proceedings, pick: string): ConfidenceLimit[] {
  const limits: ConfidenceLimit[] = [];
  if (tally.ballots < seats.length) limits.push("seats-lost");
  if (!hasMajority(firstTally)) limits.push("no-first-majority");
  if (positions.some(({ feasibility }) => feasibility?.missingFacts.some(({ decisive }) => decisive)))
    limits.push("missing-fact");
  if (tally.winner === null) limits.push("tied-count");
  else if (tally.winner !== pick) limits.push("against-the-count");
  return limits;
}

export function verdictOf(
  proceedings: Proceedings,
  { value: draft, model }: Answer<Draft>,
  restored: Verdict["restored"],
  calibration: Calibration | null,
): Verdict {
  const { positions, reviews, tally } = proceedings;
  const { confidence: chair, confidenceReason: reason, chances, departure, assumptions, ...words } = draft;
  const ballots = reviews.length > 0 ? reviews.map(({ ballot }) => ballot) : positions.map(firstBallot);
  return {
    ...words,
    departure: draft.pick === tally.winner ? null : departure,
    confidence: { ...confidenceOf(chair, limitsOn(proceedings, draft.pick)), chair, reason },
    chance: tally.rows.find(({ option }) => option === draft.pick)?.chance ?? null,
    calibrated: calibration && calibratedChance(ballots, draft.pick, calibration),
    chairChances: chances,
    chairModel: model,
    assumptions: assumptions.map((one) => ({ ...one, heldBy: [...new Set(one.heldBy)] })),
    restored,
    deeperMode: null,
  };
}

/** Every position and ballot that lost, copied from its author. No model has a say in this. */
export function dissentIn({ positions, reviews, verdict }: Sitting, earlier: Sitting | null): Dissent[] {
  const from = (source: Dissent["source"]) => (position: Position) => {
    const { seat, pick, confidence, summary } = position;
    return { seat, source, pick, confidence, words: summary, arguments: position.arguments };
  };
  const givenUp = earlier?.positions.filter(
    (old) => !positions.some(({ seat, pick }) => seat === old.seat && pick === old.pick),
  );
  const all: Dissent[] = [
    ...positions.map(from("position")),
    ...(givenUp ?? []).map(from("earlier-position")),
    ...reviews.map(({ ballot }) => ballotAsDissent(ballot)),
  ];
  return all.filter(({ pick }) => pick !== verdict.pick);
}
