import type { Envelope } from "../core/record/common.js";
import type { DeclinedRecord } from "../core/record/council.js";
import type { RunRecord } from "../core/record/index.js";
import { type Minutes, meetingCaveats, readMinutes } from "./minutes/reading.js";
import { minutesEntries } from "./minutes/short.js";
import {
  caveats,
  confidenceLimits,
  countResult,
  departure,
  dissenters,
  figures,
  firstAgreement,
  missingSteps,
  outcomeCommand,
  type Reading,
  read,
} from "./reading.js";
import { type Entry, layOut, type Screen } from "./screen.js";
import { shorten } from "./shorten.js";
import { allPlain, paragraphsOf } from "./text.js";
import { DECLINED } from "./wording/en.js";
import { type Voice, voiceFor } from "./wording/index.js";

export { plain } from "./text.js";

const HEIGHT = 30;
const WIDTH = 100;
const MOST_QUOTED = 2;

/** The verdict on one screen. Long fields are shortened; the report has them whole. */
export function renderVerdict(stored: RunRecord, { width, colour }: Screen): string {
  const record = allPlain(stored);
  const screen = { width: Math.max(30, Math.min(width || WIDTH, 120)), colour };
  if (record.status === "declined") return renderDeclined(record, screen);

  const reading = record.protocol === "council" ? read(record) : readMinutes(record);
  // A narrow terminal gets as much text, in more lines.
  const stretch = Math.max(1, WIDTH / screen.width);
  const [body, notes] =
    "say" in reading
      ? [minutesEntries(reading), meetingCaveats(reading)]
      : [[verdict(reading), dissent(reading)], caveats(reading)];
  const groups = [
    notices(record, reading),
    ...body,
    notes.map((text, index) =>
      // The first is the user's leaning, when there is one, and needs room for their words.
      index ? { label: "", text, lines: 2 } : { label: reading.words.caveats.heading, text, lines: 2, least: 2 },
    ),
    pointers(reading),
  ].map((group: Entry[]) =>
    group.map((entry) => ({
      ...entry,
      lines: Math.ceil(entry.lines * stretch),
      least: Math.round((entry.least ?? 1) * stretch),
    })),
  );
  return layOut(groups, Math.round(HEIGHT * stretch), screen);
}

function renderDeclined(record: DeclinedRecord, screen: Screen): string {
  const voice = voiceFor("en");
  const reply = paragraphsOf(record.declined.reply).map((text) =>
    text.split("\n").map((line) => ({ text: line, lines: 99 })),
  );
  const hint: Entry = { text: `${DECLINED.title}. ${DECLINED.force}`, lines: 4, style: "dim" };
  return layOut([notices(record, voice), ...reply, [hint]], 999, screen);
}

function notices(record: Envelope, voice: Voice): Entry[] {
  const { words } = voice;
  const missing = missingSteps(record, voice).map(({ what }) => what);
  return [
    ...(record.trial ? [words.notices.trial] : []),
    ...(missing.length ? [words.pair(words.notices.missing, missing.join("; "))] : []),
  ].map((text) => ({ text, lines: 4, least: 2, style: "yellow" }));
}

function verdict(reading: Reading): Entry[] {
  const { record, words } = reading;
  const { verdict } = record;
  const departed = departure(reading);
  const limits = confidenceLimits(reading);
  const name = (id: string): string => (id === verdict.pick ? id : `${id} (${shorten(reading.optionLabel(id), 32)})`);
  const count = `${countResult(record.tally, reading, name)} ${firstAgreement(reading)}`;
  const entries: (Entry | false)[] = [
    { label: words.verdict.decision, text: record.brief.decision, lines: 1 },
    {
      label: words.verdict.heading,
      text: `${verdict.pick} · ${reading.optionLabel(verdict.pick)}`,
      lines: 2,
      style: "green",
    },
    { label: "", text: verdict.recommendation, lines: 6, least: 4, style: "bold" },
    { label: words.verdict.firstStep, text: verdict.firstStep, lines: 3, least: 2 },
    { label: words.verdict.confidence, text: figures(reading), lines: 2, least: 2, style: "cyan" },
    { label: "", text: `${limits} ${verdict.confidence.reason}`, lines: 3, least: limits ? 2 : 1 },
    { label: words.count.heading, text: count, lines: 3, least: 2 },
    departed !== null && {
      label: "",
      text: words.pair(departed.label, departed.reason),
      lines: 3,
      least: 2,
      style: "yellow",
    },
    ...verdict.breakers.slice(0, 1).map(({ signal }) => ({ label: words.findings.breaker, text: signal, lines: 2 })),
  ];
  return entries.filter((entry) => entry !== false);
}

function dissent({ record, words, seatName, optionLabel }: Reading): Entry[] {
  const line = (who: string, pick: string, said: string, later = ""): string =>
    words.pair(`${who} · ${pick} (${shorten(optionLabel(pick), 22)})${later}`, said);
  const all = dissenters(record);
  const firm = all.filter((dissenter) => !dissenter.cameRound);
  // Those who came round are quoted too while there is room, and otherwise only named.
  const quoted = all.slice(0, Math.max(firm.length, MOST_QUOTED));
  const lines = quoted.map(({ seat, latest, cameRound }) =>
    line(seatName(seat), latest.pick, latest.words, cameRound ? ` → ${record.verdict.pick}` : ""),
  );
  const named = all
    .slice(quoted.length)
    .map(({ seat, latest }) => `${seatName(seat)} (${latest.pick} → ${record.verdict.pick})`);
  if (named.length) lines.push(words.pair(words.dissent.cameRound, named.join(", ")));
  if (all.length === 0) lines.push(words.dissent.none);
  if (record.minority && firm.length < 2) {
    lines.push(line(words.stages["chair/dissent"], record.minority.pick, record.minority.argument));
  }
  return lines.map((text, index) => ({ label: index ? "" : words.dissent.heading, text, lines: 3 }));
}

function pointers(reading: Reading | Minutes): Entry[] {
  const { verdict: say } = reading.words;
  const { report, transcript } = reading.record.files;
  return [
    { label: say.report, text: report ?? `council report ${reading.record.id}` },
    ...(transcript ? [{ label: say.transcript, text: transcript }] : []),
    { label: say.outcome, text: "say" in reading ? reading.outcomeCommand : outcomeCommand(reading) },
  ].map(({ label, text }) => ({ label, text: text.replaceAll("\n", " "), lines: 1, verbatim: true }));
}
