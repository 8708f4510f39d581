import type { Arm, Trial } from "../trial.js";
import { pairsOf } from "./intervals.js";
import { type Turns, turnsOf } from "./scores.js";
import type { Sheet } from "./sheet.js";

/** What one stage of an arm did to its answer. A tie counts as wrong. */
export interface StageFigures {
  arm: string;
  /** `discussion` is a committee's, between first positions and the vote. */
  stage: "review" | "discussion" | "debate" | "chair";
  /** For a debate, the arm that went without it on the same questions. */
  without: string | null;
  n: number;
  changed: number;
  /** Null with no known answers. */
  turns: Turns | null;
}

interface Move {
  trial: Trial;
  before: number | null;
  after: number | null;
}

const COUNCILS = ["quick", "standard", "deep"];

function tallyMoves(sheet: Sheet, moves: readonly Move[]): Pick<StageFigures, "n" | "changed" | "turns"> {
  const judged = moves.flatMap(({ trial, before, after }) => {
    const answer = sheet.answerTo(trial);
    return answer === null ? [] : [[before === answer, after === answer] as const];
  });
  const changed = moves.filter(({ before, after }) => before !== after).length;
  return { n: moves.length, changed, turns: judged.length > 0 ? turnsOf(judged) : null };
}

function debateMoves(sheet: Sheet, arm: string, without: string): Move[] {
  return pairsOf(sheet.trials(arm), sheet.trials(without)).flatMap(([trial, quiet]) =>
    trial.debated && !quiet.debated && trial.forecast && quiet.forecast
      ? { trial, before: quiet.forecast.pick, after: trial.forecast.pick }
      : [],
  );
}

/** The arm that shows what this one would have said with no debate. */
function undebated({ id, experiment }: Arm, arms: readonly Arm[]): string | null {
  if (experiment && !id.endsWith("/debate-always")) return null;
  const base = experiment?.base ?? id;
  return arms.find((arm) => arm.id === `${base}/debate-never`)?.id ?? experiment?.base ?? null;
}

export function stagesOf(sheet: Sheet, arms: readonly Arm[]): StageFigures[] {
  return arms.flatMap((arm) => {
    const counted = [...sheet.trials(arm.id).values()].flatMap((trial) =>
      trial.counts && trial.forecast ? { trial, ...trial.counts, pick: trial.forecast.pick } : [],
    );
    const base = arm.experiment?.base ?? arm.id;
    const isReviewed = counted.some(
      ({ trial, first, final }) => trial.reviews.length > 0 || (final ?? first) !== first,
    );
    const ballots = counted.map(({ trial, first, final }) => ({ trial, before: first, after: final }));
    const chair = counted.map(({ trial, first, final, pick }) => ({
      trial,
      before: isReviewed ? final : first,
      after: pick,
    }));
    const without = undebated(arm, arms);
    const stages: [StageFigures["stage"], Move[]][] = [
      ["review", COUNCILS.includes(base) && isReviewed ? ballots : []],
      ["discussion", base === "staged" ? ballots : []],
      ["debate", without ? debateMoves(sheet, arm.id, without) : []],
      ["chair", COUNCILS.includes(base) ? chair : []],
    ];
    return stages
      .filter(([, moves]) => moves.length > 0)
      .map(([stage, moves]) => ({
        arm: arm.id,
        stage,
        without: stage === "debate" ? without : null,
        ...tallyMoves(sheet, moves),
      }));
  });
}
