import type { Ballot, Dissent, Tally } from "./record/common.js";

export function median(values: readonly number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const lower = sorted[Math.floor((sorted.length - 1) / 2)];
  const upper = sorted[Math.floor(sorted.length / 2)];
  return lower === undefined || upper === undefined ? null : (lower + upper) / 2;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** A majority of the seats, and at least two. */
export function quorumOf(seats: number): number {
  return Math.max(2, Math.floor(seats / 2) + 1);
}

/** Most ballots wins, then the greater summed confidence. A tie that remains is a tie. */
export function tally(options: readonly { id: string }[], ballots: readonly Ballot[]): Tally {
  const rows = options
    .map(({ id }) => {
      const votes = ballots.filter((ballot) => ballot.pick === id);
      const chances = ballots.flatMap((ballot) => ballot.chances[id] ?? []);
      return {
        option: id,
        votes: votes.length,
        summedConfidence: sum(votes.map((ballot) => ballot.confidence)),
        chance: median(chances),
        estimates: chances.length,
      };
    })
    .sort((a, b) => b.votes - a.votes || b.summedConfidence - a.summedConfidence);
  const mostVoted = rows.filter((row) => row.votes === rows[0]?.votes);
  const leaders = mostVoted
    .filter((row) => row.summedConfidence === rows[0]?.summedConfidence)
    .map((row) => row.option);
  const counted = { ballots: sum(rows.map((row) => row.votes)), rows };
  const [winner] = leaders;
  if (winner === undefined || leaders.length > 1) return { ...counted, winner: null, decidedBy: "tie", tied: leaders };
  return { ...counted, winner, decidedBy: mostVoted.length > 1 ? "confidence" : "votes", tied: [] };
}

export function hasMajority(count: Tally): boolean {
  return (count.rows[0]?.votes ?? 0) * 2 > count.ballots;
}

export function isUnanimous(count: Tally): boolean {
  return count.rows[0]?.votes === count.ballots;
}

export function ballotAsDissent({ seat, pick, confidence, reason }: Ballot): Dissent {
  return { seat, source: "ballot", pick, confidence, words: reason, arguments: [] };
}

/** A, B, … Z, AA, AB, … */
export function letterFor(index: number): string {
  return (index < 26 ? "" : letterFor(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}
