import type { Dissent, Envelope, Option, Tally } from "../core/record/common.js";
import type { CouncilRecord } from "../core/record/council.js";
import { seatNameFrom, stepTitle } from "./step-keys.js";
import { type Voice, voiceFor } from "./wording/index.js";

/** What the report, the terminal and the summary all say about a record, worked out once. */

export interface Reading extends Voice {
  record: CouncilRecord;
  /** Those of both sittings. */
  options: Option[];
  seatName(id: string): string;
  optionLabel(id: string): string;
  /** Such as "B (Renew the lease)". */
  optionName(id: string): string;
}

export function read(record: CouncilRecord, language: string = record.brief.language): Reading {
  const earlier = record.escalation?.earlier;
  const seats = [...record.seats, ...(earlier?.seats ?? [])];
  const givenUp = (earlier?.options ?? []).filter(({ id }) => !record.options.some((option) => option.id === id));
  const options = [...record.options, ...givenUp];
  const optionLabel = (id: string): string => options.find((option) => option.id === id)?.label ?? id;
  return {
    ...voiceFor(language),
    record,
    options,
    seatName: (id) => seats.find((seat) => seat.id === id)?.name ?? seatNameFrom(id),
    optionLabel,
    optionName: (id) => `${id} (${optionLabel(id)})`,
  };
}

export function votesFor(tally: Tally, option: string): number {
  return tally.rows.find((row) => row.option === option)?.votes ?? 0;
}

/** Each step without an answer: who and why in brief, then the provider's or the engine's own account. */
export function missingSteps(
  { dropped }: Envelope,
  { words, seatName }: Voice & { seatName?: (id: string) => string },
): { what: string; detail: string }[] {
  return dropped.map(({ step, cause, model, reason }) => ({
    what: `${stepTitle(step, words, seatName)} – ${words.notices.causes[cause]}`,
    detail: reason.includes(model) ? reason : `${model}: ${reason}`,
  }));
}

/** A count is close when one ballot could have turned it. */
export function marginOf({ winner, rows }: Tally): "tie" | "close" | "clear" {
  if (winner === null) return "tie";
  const [first = 0, second = 0] = rows.map((row) => row.votes);
  return second > 0 && first - second <= 1 ? "close" : "clear";
}

/** The result of a count, with a tie or a close call named as such. */
export function countResult(tally: Tally, voice: Voice, name: (option: string) => string): string {
  const { count } = voice.words;
  if (tally.winner === null) return count.tie(voice.list(tally.tied.map(name)));
  if (tally.decidedBy === "confidence") return count.byConfidence(name(tally.winner));
  const won = count.won(voice.share(votesFor(tally, tally.winner), tally.ballots), name(tally.winner));
  return marginOf(tally) === "close" ? `${count.close} ${won}` : won;
}

export function firstAgreement({ record, words, share }: Reading): string {
  if (record.reviews.length === 0) return words.count.unreviewed;
  return words.count.before(share(votesFor(record.firstTally, record.verdict.pick), record.firstTally.ballots));
}

export function departure({ record, words }: Reading): { label: string; reason: string } | null {
  const { verdict, tally } = record;
  if (verdict.pick === tally.winner) return null;
  const label =
    tally.winner === null && tally.tied.includes(verdict.pick) ? words.count.tieBreak : words.count.departure;
  return { label, reason: verdict.departure ?? "" };
}

/** What code did to the chair's confidence, or "" when it did nothing. */
export function confidenceLimits({ record, words, number, list }: Reading): string {
  const { limits, chair, value } = record.verdict.confidence;
  if (limits.length === 0) return "";
  const limited = words.verdict.limited(list(limits.map((limit) => words.verdict.limits[limit])));
  return chair === value ? limited : `${words.verdict.chairsFigure(number(chair))} ${limited}`;
}

export function calibration({ record, words, percent, number }: Reading): string {
  const { calibrated } = record.verdict;
  return calibrated ? words.verdict.calibrated(percent(calibrated.chance), number(calibrated.outcomes)) : "";
}

/** Confidence and chance in one line. */
export function figures(reading: Reading): string {
  const { record, words, percent, number } = reading;
  const { confidence, chance } = record.verdict;
  return [
    `${number(confidence.value)}/100 (${words.levels[confidence.level]})`,
    chance === null ? "" : words.pair(words.verdict.chance, percent(chance)),
    calibration(reading),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** What a reader should know about how the verdict came about. Each starts with what matters most. */
export function caveats({ record, words, list }: Reading): string[] {
  const { caveats: say, modes } = words;
  const { leaning, escalation, verdict } = record;
  const notes: string[] = [];
  if (leaning?.withheld.length) {
    const withheld = words.pair(say.withheld, leaning.withheld.map(words.quoted).join(" "));
    const result = leaning.councilAgreed ? say.agreed : say.disagreed;
    notes.push(leaning.councilAgreed === null ? withheld : `${result} ${withheld}`);
  }
  const [model, ...others] = new Set(record.positions.map((position) => position.model));
  if (model && others.length === 0) notes.push(say.oneModel(model));
  if (record.driver === "host") notes.push(say.host);
  if (escalation) {
    const reasons = list(escalation.reasons.map((reason) => say.reasons[reason]));
    notes.push(say.escalated(modes[escalation.earlier.mode], modes[record.mode], reasons));
  }
  if (verdict.deeperMode) notes.push(say.deeper(`--mode ${verdict.deeperMode}`));
  return notes;
}

export interface Dissenter {
  seat: string;
  /** In the order in which they were written. */
  entries: Dissent[];
  latest: Dissent;
  /** Its last word was for the recommendation. */
  cameRound: boolean;
}

const SOURCES: Dissent["source"][] = ["earlier-position", "position", "ballot"];

/** The ledger by seat, those who still disagree first. */
export function dissenters(record: CouncilRecord): Dissenter[] {
  return [...new Set(record.dissent.map((entry) => entry.seat))]
    .map((seat) => {
      const entries = record.dissent
        .filter((entry) => entry.seat === seat)
        .sort((a, b) => SOURCES.indexOf(a.source) - SOURCES.indexOf(b.source));
      return {
        seat,
        entries,
        latest: entries.at(-1) as Dissent,
        cameRound: lastPick(record, seat) === record.verdict.pick,
      };
    })
    .sort((a, b) => Number(a.cameRound) - Number(b.cameRound));
}

export function lastPick({ reviews, positions }: CouncilRecord, seat: string): string | undefined {
  const ballot = reviews.find((review) => review.seat === seat)?.ballot;
  return (ballot ?? positions.find((position) => position.seat === seat))?.pick;
}

export function outcomeCommand({ record, words }: Reading): string {
  return `council outcome ${record.id} "${words.verdict.whatHappened}"`;
}
