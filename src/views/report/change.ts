import { likenessOf, likenessOfPairs } from "../../core/likeness.js";
import type { CommitteeRecord } from "../../core/record/committee.js";
import type { Tally } from "../../core/record/common.js";
import type { CouncilRecord } from "../../core/record/council.js";

/** How alike the first positions were and what happened to them, for a council and a committee alike. */

interface SeatPick {
  seat: string;
  pick: string;
}

export interface Likeness {
  /** From 0 to 1. */
  mean: number;
  /** Null when no pair stands out. */
  closest: { seats: string[]; likeness: number } | null;
}

export interface Change {
  likeness: Likeness | null;
  first: Tally;
  /** Null in Quick, where the first picks are the ballots. */
  final: Tally | null;
  moves: { seat: string; from: string; to: string }[];
  /** The count's winner, with its row in each count. */
  chance: { option: string; before: Tally["rows"][number]; after: Tally["rows"][number] } | null;
  /** The chair's pick, where it is not the count's winner. */
  departure: string | null;
  /** No seat changed its pick, the same option leads, and it is the one recommended. */
  same: boolean;
}

export const leadersOf = ({ winner, tied }: Tally): string[] => (winner === null ? tied : [winner]);

function likenessIn(
  { brief, options }: CouncilRecord | CommitteeRecord,
  texts: Map<string, string[]>,
): Likeness | null {
  const given = [brief.decision, brief.situation, ...options.map(({ label }) => label)].join("\n");
  const [seats, reasoning] = [[...texts.keys()], [...texts.values()].map((parts) => parts.join("\n"))];
  const mean = likenessOf(reasoning, given);
  if (mean === null) return null;
  const [best, next] = likenessOfPairs(reasoning, given).sort((a, b) => b.likeness - a.likeness);
  if (!best || !next || best.likeness === next.likeness) return { mean, closest: null };
  return { mean, closest: { seats: best.pair.map((place) => seats[place] ?? ""), likeness: best.likeness } };
}

function compare(
  first: { picks: SeatPick[]; tally: Tally },
  final: { picks: SeatPick[]; tally: Tally | null },
  recommended: string | null,
): Omit<Change, "likeness"> {
  const count = final.tally ?? first.tally;
  const moves = first.picks.flatMap(({ seat, pick: from }) => {
    const to = final.picks.find((ballot) => ballot.seat === seat)?.pick ?? from;
    return to === from ? [] : { seat, from, to };
  });
  const option = count.winner ?? recommended;
  const [before, after] = [first.tally, final.tally].map((tally) =>
    tally?.rows.find((row) => row.option === option && row.chance !== null),
  );
  const departure = recommended === count.winner ? null : recommended;
  const sameLead = leadersOf(first.tally).toSorted().join() === leadersOf(count).toSorted().join();
  return {
    first: first.tally,
    final: final.tally,
    moves,
    chance: before && after ? { option: after.option, before, after } : null,
    departure,
    same: moves.length === 0 && sameLead && departure === null,
  };
}

export function councilChange(record: CouncilRecord): Change {
  // Deep asks every seat again, so after Standard the first picks are Standard's. Standard keeps Quick's.
  const { positions, firstTally } = record.escalation?.earlier.mode === "standard" ? record.escalation.earlier : record;
  const ballots = record.reviews.map(({ ballot }) => ballot);
  return {
    // A lens's own analysis is left out: its layout would make any two look unlike.
    likeness: likenessIn(record, new Map(positions.map((one) => [one.seat, [one.summary, ...one.arguments]]))),
    ...compare(
      { picks: positions, tally: firstTally },
      { picks: ballots, tally: ballots.length > 0 ? record.tally : null },
      record.verdict.pick,
    ),
  };
}

/** Null where nobody answered alone, or nobody voted. */
export function meetingChange(record: CommitteeRecord): Change | null {
  const { positions, firstTally, votes, tally, verdict } = record;
  if (!firstTally || !tally) return null;
  return {
    likeness: likenessIn(record, new Map(positions.map((one) => [one.seat, [one.stance, ...one.arguments]]))),
    ...compare({ picks: positions, tally: firstTally }, { picks: votes, tally }, verdict.pick),
  };
}
