import type { CommitteeRecord } from "../../core/record/committee.js";
import type { Dissent } from "../../core/record/common.js";
import { countResult, votesFor } from "../reading.js";
import { type Voice, voiceFor } from "../wording/index.js";
import { ar } from "./wording/ar.js";
import { de } from "./wording/de.js";
import { en, type MinutesWording } from "./wording/en.js";
import { es } from "./wording/es.js";
import { fr } from "./wording/fr.js";
import { ja } from "./wording/ja.js";

/** What every view says about a meeting, worked out once. */

const WORDINGS = new Map<string, MinutesWording>(Object.entries({ en, de, fr, es, ja, ar }));

export interface Minutes extends Voice {
  record: CommitteeRecord;
  say: MinutesWording;
  outcomeCommand: string;
  seatName(id: string): string;
  optionLabel(id: string): string;
  /** Such as "B (Renew the lease)". */
  optionName(id: string): string;
}

export function readMinutes(record: CommitteeRecord, language: string = record.brief.language): Minutes {
  const voice = voiceFor(language);
  const optionLabel = (id: string): string => record.options.find((option) => option.id === id)?.label ?? id;
  return {
    ...voice,
    record,
    say: WORDINGS.get(new Intl.Locale(voice.lang).language) ?? en,
    outcomeCommand: `council outcome ${record.id} "${voice.words.verdict.whatHappened}"`,
    seatName: (id) => record.seats.find((seat) => seat.id === id)?.name ?? id,
    optionLabel,
    optionName: (id) => `${id} (${optionLabel(id)})`,
  };
}

/** The outcome's heading and text. A tie is worded here, in the reader's language. */
export function resolutionIn(minutes: Minutes): { title: string; text: string } {
  const { record, say, optionLabel, optionName } = minutes;
  const { verdict, tally } = record;
  if (verdict.pick !== null) return { title: optionLabel(verdict.pick), text: verdict.recommendation };
  return { title: say.tied, text: tally ? countResult(tally, minutes, optionName) : verdict.recommendation };
}

/** What this meeting lacked of a staged one, or "". */
export function shortfall({ record, say, seatName }: Minutes): string {
  if (record.seats.length === 1) return say.alone(seatName(record.verdict.speaker));
  if (record.protocol === "rounds") return say.inRounds;
  return record.critique ? "" : say.noCritique;
}

export function supportBefore({ record: { firstTally, verdict }, words, say, share }: Minutes): string {
  if (!firstTally || verdict.pick === null) return "";
  return words.pair(say.before, share(votesFor(firstTally, verdict.pick), firstTally.ballots));
}

/** The count and the support before it, or "" where nothing was carried by a vote. */
export function countLine(minutes: Minutes): string {
  const { tally } = minutes.record;
  return tally?.winner ? `${countResult(tally, minutes, String)} ${supportBefore(minutes)}.` : "";
}

export function limitsLine({ record, words, list }: Minutes): string {
  const limits = record.verdict.confidence?.limits ?? [];
  return limits.length > 0 ? words.verdict.limited(list(limits.map((limit) => words.verdict.limits[limit]))) : "";
}

/** Confidence and chance in one line, or "" after a tie. */
export function figuresLine(minutes: Minutes): string {
  const { record, words, number, percent } = minutes;
  const { confidence, chance } = record.verdict;
  if (!confidence) return "";
  const likely = chance === null ? "" : ` · ${words.pair(words.verdict.chance, percent(chance))}`;
  return `${number(confidence.value)}/100 (${words.levels[confidence.level]})${likely}`;
}

export function officer({ say, seatName, list }: Minutes, seat: string, standsInFor: string[]): string {
  return standsInFor.length > 0 ? say.standingIn(seatName(seat), list(standsInFor.map(seatName))) : seatName(seat);
}

export function meetingCaveats({ record, words, say }: Minutes): string[] {
  const { leaning } = record;
  const notes: string[] = [];
  if (leaning) {
    const withheld = words.pair(say.withheld, leaning.withheld.map(words.quoted).join(" "));
    const result = leaning.councilAgreed ? say.agreed : say.disagreed;
    notes.push(leaning.councilAgreed === null ? withheld : `${result} ${withheld}`);
  }
  notes.push(say.simulated);
  if (record.seats.length === 1) return notes;
  const [model, ...others] = new Set([...record.positions, ...record.remarks].map((one) => one.model));
  if (model && others.length === 0) notes.push(words.caveats.oneModel(model));
  if (record.driver === "host") notes.push(words.caveats.host);
  return notes;
}

export interface Objection extends Pick<Dissent, "seat" | "source" | "pick" | "confidence" | "words"> {
  reply: string;
  /** They voted for the resolution in the end. */
  cameRound: boolean;
}

/** The losing votes, then each losing position for which its author's vote does not speak. */
export function objections({ verdict, dissent, votes }: CommitteeRecord): Objection[] {
  const outvoted = verdict.minority.map((vote) => ({ ...vote, source: "ballot" as const, cameRound: false }));
  const cameRound = (seat: string): boolean => votes.some((vote) => vote.seat === seat && vote.pick === verdict.pick);
  const earlier = dissent
    .filter(({ seat, pick }) => !outvoted.some((vote) => vote.seat === seat && vote.pick === pick))
    .map((position) => ({ ...position, reply: "", cameRound: cameRound(position.seat) }));
  return [...outvoted, ...earlier.sort((a, b) => Number(a.cameRound) - Number(b.cameRound))];
}

export function dissentHeading({ record, say }: Minutes): string {
  return record.verdict.pick === null ? say.sides : say.minority;
}
