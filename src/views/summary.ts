import { estimateTokens } from "../core/model.js";
import type { RunRecord } from "../core/record/index.js";
import { movedBlocks } from "./journal/moved.js";
import { type Block, code, heading, list, markdown, paragraph, quote, strong } from "./markdown.js";
import { readMinutes } from "./minutes/reading.js";
import { minutesSummary } from "./minutes/short.js";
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
import { shorten } from "./shorten.js";
import { DECLINED } from "./wording/en.js";
import { voiceFor } from "./wording/index.js";

const MOST_TOKENS = 1500;

/** Shortens a field to `shares` of the room that each has. */
type Cut = (text: string, shares?: number) => string;

/** The short verdict as Markdown, for an agent to relay. Fields are shortened evenly until it fits. */
export function renderSummary(record: RunRecord): string {
  const { words } = voiceFor(record.status === "done" ? record.brief.language : "en");
  const body = (cut: Cut): Block[] => {
    if (record.status === "declined") return [heading(2, DECLINED.title), paragraph(cut(record.declined.reply, 8))];
    return record.protocol === "council" ? summary(read(record), cut) : minutesSummary(readMinutes(record), cut);
  };
  for (let room = 480; ; room = Math.floor(room * 0.9)) {
    const cut: Cut = (text, shares = 1) => shorten(text, Math.ceil(room * shares));
    const trial = record.trial ? [quote([paragraph(strong(words.notices.trial))])] : [];
    const text = markdown([...trial, ...body(cut)]);
    if (estimateTokens(text) < MOST_TOKENS || room < 16) return text;
  }
}

function summary(reading: Reading, cut: Cut): Block[] {
  const { record, words } = reading;
  const { verdict, files } = record;
  const field = (label: string, text: string): Block => paragraph(strong(words.pair(label, "")), " ", text);
  const section = (title: string, items: string[]): Block[] =>
    items.length ? [heading(3, title), ...list(items)] : [];
  const name = (id: string): string => `${id} (${cut(reading.optionLabel(id), 0.4)})`;
  const missing = missingSteps(record, reading).map(({ what }) => what);
  const departed = departure(reading);
  const pointers = [
    [words.verdict.report, files.report],
    [words.verdict.transcript, files.transcript],
    [words.verdict.outcome, outcomeCommand(reading)],
  ] as const;
  return [
    ...(missing.length ? [quote([field(words.notices.missing, cut(missing.join("; "), 3))])] : []),
    heading(2, words.pair(words.verdict.heading, name(verdict.pick))),
    paragraph(cut(verdict.recommendation, 3)),
    field(words.verdict.why, cut(verdict.reasoning, 2)),
    field(words.verdict.firstStep, cut(verdict.firstStep, 2)),
    field(words.verdict.confidence, figures(reading)),
    paragraph(`${confidenceLimits(reading)} ${cut(verdict.confidence.reason)}`.trim()),
    field(words.count.heading, `${countResult(record.tally, reading, name)} ${firstAgreement(reading)}`),
    ...(departed ? [field(departed.label, cut(departed.reason))] : []),
    ...movedBlocks(record, (text) => cut(text, 0.5)),
    ...section(words.dissent.heading, dissent(reading, cut, name)),
    ...section(
      words.findings.assumptions,
      verdict.assumptions.slice(0, 2).map(({ assumption }) => cut(assumption)),
    ),
    ...section(
      words.findings.breakers,
      verdict.breakers.slice(0, 2).map(({ signal }) => cut(signal)),
    ),
    ...section(
      words.caveats.heading,
      caveats(reading).map((note) => cut(note, 2)),
    ),
    ...pointers.flatMap(([label, text]) => (text ? [paragraph(words.pair(label, ""), code(text))] : [])),
  ];
}

function dissent({ record, words, seatName }: Reading, cut: Cut, name: (option: string) => string): string[] {
  const lines = dissenters(record).map(({ seat, latest, cameRound }) => {
    const said = words.pair(`${cut(seatName(seat), 0.4)}, ${name(latest.pick)}`, words.quoted(cut(latest.words, 1.5)));
    return cameRound ? `${said} (${words.dissent.cameRound})` : said;
  });
  const { minority } = record;
  const chair =
    minority && words.pair(`${words.stages["chair/dissent"]}, ${name(minority.pick)}`, cut(minority.argument, 1.5));
  return [...(lines.length ? lines : [words.dissent.none]), ...(chair ? [chair] : [])];
}
