import type { LogEntry } from "../core/log.js";
import type { Envelope, Tally } from "../core/record/common.js";
import type { CouncilRecord, Sitting } from "../core/record/council.js";
import type { RunRecord } from "../core/record/index.js";
import {
  type Block,
  code,
  heading,
  labelled,
  list,
  markdown,
  paragraph,
  prose,
  quote,
  strong,
  table,
} from "./markdown.js";
import { readMinutes } from "./minutes/reading.js";
import { meetingBlocks } from "./minutes/transcript.js";
import {
  caveats,
  confidenceLimits,
  countResult,
  departure,
  figures,
  missingSteps,
  type Reading,
  read,
} from "./reading.js";
import { spendColumns, spendFigures, spendNotes, spendTables } from "./spend.js";
import { parseStep, stepTitle } from "./step-keys.js";
import { entriesByStep, stepBlocks, stopBlocks } from "./transcript-steps.js";
import { DECLINED } from "./wording/en.js";
import { type Voice, voiceFor } from "./wording/index.js";

type Steps = Map<string, LogEntry[]>;

/** Every step in process order, with the blinding revealed and failures included. */
export function renderTranscript(record: RunRecord, log: readonly LogEntry[]): string {
  const voice = voiceFor("en");
  const steps = entriesByStep(log);
  const reading = record.protocol === "council" && record.status === "done" ? read(record, "en") : null;
  const minutes = record.protocol === "council" ? null : readMinutes(record, "en");
  const declined = (): Block[] => [
    heading(2, DECLINED.title),
    ...inProcessOrder([...steps.keys()], []).flatMap((step) =>
      stepBlocks({ step, title: stepTitle(step, voice.words), entries: steps.get(step) ?? [] }),
    ),
  ];
  const body = minutes ? meetingBlocks(minutes, steps) : reading ? councilBlocks(reading, steps, log) : declined();
  return markdown([
    heading(1, minutes ? "Meeting transcript" : "Council transcript"),
    ...(record.trial ? [quote([paragraph(strong(voice.words.notices.trial))])] : []),
    ...missingSteps(record, reading ?? minutes ?? voice).map(({ what }) => quote([labelled("Missing", what)])),
    paragraph("Run ", code(record.id), ` · ${voice.date(record.startedAt)} · seed ${record.seed}`),
    heading(2, "The question"),
    quote(prose(record.question)),
    ...body,
    ...stopBlocks(log),
    ...usageBlocks(record, voice),
  ]);
}

function inProcessOrder(steps: string[], seats: readonly { id: string }[]): string[] {
  const place = (step: string): number => {
    const { order, seat } = parseStep(step);
    return order * (seats.length + 1) + seats.findIndex(({ id }) => id === seat);
  };
  return steps.toSorted((a, b) => place(a) - place(b) || (a < b ? -1 : 1));
}

/** After escalation only repeated steps carry a suffix. The others are known by coming after the first verdict. */
function stepsAfterEscalation({ escalation, mode }: CouncilRecord, log: readonly LogEntry[]): Set<string> {
  if (!escalation) return new Set();
  const stepOf = (entry: LogEntry): string => ("step" in entry ? entry.step : "");
  const repeated = (step: string): boolean => parseStep(step).suffixes.includes(mode);
  const firstVerdict = log.map(stepOf).findLastIndex((step) => step.startsWith("chair/consensus") && !repeated(step));
  const earlier = new Set(log.slice(0, firstVerdict + 1).map(stepOf));
  if (escalation.earlier.mode !== "quick") earlier.add("chair/dissent").add("dissent");
  return new Set(log.map(stepOf).filter((step) => repeated(step) || !earlier.has(step)));
}

function councilBlocks(reading: Reading, steps: Steps, log: readonly LogEntry[]): Block[] {
  const { record, words } = reading;
  const ordered = inProcessOrder([...steps.keys()], record.seats);
  const later = stepsAfterEscalation(record, log);
  const { documents, skipped } = record.evidence;
  const files = [
    ...documents.map(({ name, characters }) => `${name} (${words.evidence.characters(reading.number(characters))})`),
    ...skipped.map(({ name, reason }) => `${name} was not read: ${reason}`),
  ];
  return [
    ...(files.length ? [heading(2, "Documents"), ...list(files)] : []),
    ...sittingBlocks(
      reading,
      record.escalation?.earlier ?? record,
      ordered.filter((step) => !later.has(step)),
      steps,
    ),
    ...(record.escalation
      ? sittingBlocks(
          reading,
          record,
          ordered.filter((step) => later.has(step)),
          steps,
        )
      : []),
    ...verdictBlocks(reading),
  ];
}

function sittingBlocks(reading: Reading, sitting: Sitting, keys: string[], steps: Steps): Block[] {
  const blocksOf = (step: string): Block[] => councilStep(reading, sitting, step, steps.get(step) ?? []);
  const beforeCount = (step: string): boolean => parseStep(step).order <= parseStep("review").order;
  return [
    heading(2, `${reading.words.modes[sitting.mode]} council`),
    ...keys.filter(beforeCount).flatMap(blocksOf),
    ...countBlocks(reading, sitting),
    ...keys.filter((step) => !beforeCount(step)).flatMap(blocksOf),
  ];
}

function councilStep(reading: Reading, sitting: Sitting, step: string, entries: LogEntry[]): Block[] {
  const { stage, seat } = parseStep(step);
  const shown = (stage === "review" && sitting.reviews.find((review) => review.seat === seat)?.shown) || [];
  const authors = new Map(shown.map(({ label, seat }) => [label, reading.seatName(seat)]));
  const key = [...authors].map(([label, author]) => `${label} was ${author}`).join("; ");
  const gloss = (text: string): string =>
    reading.options.some(({ id }) => id === text)
      ? reading.optionName(text)
      : text.replace(/POS-\d+/g, (label) => (authors.has(label) ? `${label} (${authors.get(label)})` : label));
  const citations =
    (stage === "advise" && sitting.positions.find((position) => position.seat === seat)?.citations) || [];
  const checks = citations.map(({ source, quote, place }) =>
    place === null ? `Not found in ${source}, so no citation: ${quote}` : `Found in ${source}, ${place}: “${quote}”`,
  );
  return [
    ...stepBlocks({
      step,
      entries,
      gloss,
      title: stepTitle(step, reading.words, reading.seatName),
      preface: key ? [labelled("Blinding, revealed", key)] : [],
    }),
    ...(checks.length ? [paragraph(strong("Quotations, as checked by code:")), ...list(checks)] : []),
  ];
}

function countBlocks(reading: Reading, { tally, firstTally }: Sitting): Block[] {
  const first = (option: string): Tally["rows"][number] | undefined =>
    firstTally.rows.find((row) => row.option === option);
  const rows = tally.rows.map(({ option, votes, summedConfidence, chance }) => [
    reading.optionName(option),
    ...[first(option)?.votes ?? 0, votes, summedConfidence].map(reading.number),
    chance === null ? "none given" : reading.percent(chance),
  ]);
  return [
    heading(3, "The count, by code"),
    table(["Option", "First picks", "Ballots", "Summed confidence", "Median chance"], rows),
    paragraph(countResult(tally, reading, reading.optionName)),
  ];
}

function verdictBlocks(reading: Reading): Block[] {
  const { verdict } = reading.record;
  const departed = departure(reading);
  const limits = confidenceLimits(reading);
  return [
    heading(2, "Verdict"),
    labelled(reading.optionName(verdict.pick), verdict.recommendation),
    labelled("Confidence", figures(reading)),
    ...(limits ? [paragraph(limits)] : []),
    ...(departed ? [labelled(departed.label, departed.reason)] : []),
    ...list(caveats(reading)),
  ];
}

function usageBlocks({ usage }: Envelope, voice: Voice): Block[] {
  const steps = new Map(usage.steps.map((spend) => [spend.step, spend]));
  const rows = inProcessOrder([...steps.keys()], []).flatMap((step) => steps.get(step) ?? []);
  return [
    heading(2, "Usage"),
    table(
      ["Step", ...spendColumns(voice)],
      [...rows, { ...usage, step: "Total" }].map((spend) => [
        spend.step,
        ...spendFigures(spend, usage.estimated, voice),
      ]),
    ),
    ...spendTables(usage, voice).map(({ by, rows }) => table([by, ...spendColumns(voice)], rows)),
    ...spendNotes(usage, voice).map((note) => paragraph(note)),
  ];
}
