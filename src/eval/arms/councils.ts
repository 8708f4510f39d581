import { paragraphs } from "../../core/prompt.js";
import type { Mode, Position } from "../../core/record/council.js";
import type { Run } from "../../core/run.js";
import { tally } from "../../core/tally.js";
import { brief } from "../../council/briefing.js";
import { firstBallot } from "../../council/first-positions.js";
import type { CouncilInput } from "../../council/input.js";
import { holdCouncil } from "../../council/protocol.js";
import { firstPositions } from "../../council/sitting.js";
import type { SeatForecast } from "../trial.js";
import {
  chancesIn,
  type Finding,
  forecastOf,
  indexIn,
  pooledChances,
  pooledForecast,
  seatForecastOf,
} from "./forecasts.js";
import { everyDocument, type Putting } from "./variants.js";

/** Which council sits. The rest of its input comes from the question. */
export type Constitution = Pick<CouncilInput, "lenses" | "seed" | "today" | "departures" | "choice"> & { mode: Mode };

function inputFor(putting: Putting, constitution: Constitution): CouncilInput {
  return {
    ...constitution,
    ...{ question: putting.text, options: putting.options, documents: everyDocument(putting), skipped: [] },
    ...{ force: true, science: false, research: false, candidates: [], revisited: null, calibration: null },
  };
}

function seatsOf(ids: readonly string[], positions: readonly Position[]): SeatForecast[] {
  return positions.map((position) => seatForecastOf(ids, position, [position.summary, ...position.arguments]));
}

export async function askCouncil(run: Run, putting: Putting, constitution: Constitution): Promise<Finding> {
  const { ids } = putting;
  const record = await holdCouncil(run, inputFor(putting, constitution));
  if (record.status === "declined") throw new Error("A forced council declined its question.");
  const { verdict, positions, firstTally, reviews } = record;
  const stated = { pick: verdict.pick, confidence: verdict.confidence.value, chances: verdict.chairChances };
  return {
    // The chances are those that a report shows: the advisors' medians.
    forecast: { ...forecastOf(ids, stated), chances: chancesIn(ids, pooledChances(record.tally)) },
    reasoning: paragraphs(verdict.recommendation, verdict.reasoning),
    seats: seatsOf(ids, positions),
    counts: { first: indexIn(ids, firstTally.winner), final: indexIn(ids, record.tally.winner) },
    debated: record.debate !== null,
    reviews: reviews.map(({ seat, shown, ranking }) => ({ seat, shown: shown.map((one) => one.seat), ranking })),
  };
}

/** The council as far as its first picks, counted with no review, debate or chair. */
export async function voteOnFirstPicks(run: Run, putting: Putting, constitution: Constitution): Promise<Finding> {
  const input = inputFor(putting, constitution);
  const briefing = await brief(run, input, undefined);
  if ("declined" in briefing) throw new Error("A forced council declined its question.");
  const { options, positions } = await firstPositions(run, { ...input, ...briefing }, constitution.mode);
  const { winner } = tally(options, positions.map(firstBallot));
  const seats = seatsOf(putting.ids, positions);
  const reasoning = positions.find(({ pick }) => pick === winner)?.summary ?? "";
  return { forecast: pooledForecast(putting.ids, winner, seats), reasoning, seats };
}
