import type { LogEntry } from "../../core/log.js";
import { type Block, heading, labelled, list, paragraph, strong, table } from "../markdown.js";
import { countResult, votesFor } from "../reading.js";
import { parseStep, stepTitle } from "../step-keys.js";
import { stepBlocks } from "../transcript-steps.js";
import {
  figuresLine,
  limitsLine,
  type Minutes,
  meetingCaveats,
  objections,
  resolutionIn,
  shortfall,
} from "./reading.js";

/** By stage, round and seat. An answer is followed by its persona check, and that by the second answer. */
function inMeetingOrder(steps: string[], { record }: Minutes): string[] {
  const placeOf = (step: string): number[] => {
    const subject = step.replace(/^drift\//, "");
    const { stage, order, seat, suffixes } = parseStep(subject);
    const [round, member] = stage === "round" ? [Number(suffixes[0]), suffixes[1]] : [0, seat ?? suffixes[1]];
    const again = suffixes.length % 2 === 1 && suffixes.at(-1) === "again";
    return [order, round, record.seats.findIndex(({ id }) => id === member), again ? 2 : Number(subject !== step)];
  };
  const places = new Map(steps.map((step) => [step, placeOf(step)]));
  const compare = (a: number[] = [], b: number[] = []): number =>
    a.map((part, index) => part - (b[index] ?? 0)).find(Boolean) ?? 0;
  return steps.toSorted((a, b) => compare(places.get(a), places.get(b)));
}

function meetingStep(minutes: Minutes, step: string, entries: LogEntry[]): Block[] {
  const { record, words, seatName, optionName } = minutes;
  const authors = record.critique?.shown.map(({ label, seat }) => `${label} was ${seatName(seat)}`) ?? [];
  return stepBlocks({
    step,
    entries,
    title: stepTitle(step, words, seatName),
    gloss: (text) => (record.options.some(({ id }) => id === text) ? optionName(text) : text),
    preface: step === "critique" && authors.length > 0 ? [labelled("Blinding, revealed", authors.join("; "))] : [],
  });
}

function checkedFacts({ record, seatName }: Minutes): Block[] {
  const checks = [...record.positions, ...record.remarks].flatMap(({ seat, facts }) =>
    facts
      .flatMap(({ citation }) => citation ?? [])
      .map(({ source, place, quote }) =>
        place === null
          ? `${seatName(seat)}: not found, so no citation: ${quote}`
          : `${seatName(seat)}: found in ${source}, ${place}: “${quote}”`,
      ),
  );
  return checks.length > 0 ? [heading(2, "Quotations, as checked by code"), ...list(checks)] : [];
}

function countBlocks(minutes: Minutes): Block[] {
  const { tally, firstTally } = minutes.record;
  if (!tally || !firstTally) return [];
  const rows = tally.rows.map(({ option, votes, summedConfidence }) => [
    minutes.optionName(option),
    ...[votesFor(firstTally, option), votes, summedConfidence].map(minutes.number),
  ]);
  return [
    heading(2, "The count, by code"),
    table(["Option", "Positions", "Votes", "Summed confidence"], rows),
    paragraph(countResult(tally, minutes, minutes.optionName)),
  ];
}

export function meetingBlocks(minutes: Minutes, steps: Map<string, LogEntry[]>): Block[] {
  const { record, seatName, optionName } = minutes;
  const { documents, skipped } = record.evidence;
  const files = [
    ...documents.map(({ name }) => name),
    ...skipped.map(({ name, reason }) => `${name} was not read: ${reason}`),
  ];
  const { title, text } = resolutionIn(minutes);
  const dissent = objections(record).map(({ seat, pick, words, source }) => [
    labelled(`${seatName(seat)}, ${source === "ballot" ? "voting" : "at first"} for ${optionName(pick)}`, words),
  ]);
  return [
    heading(2, record.institution.name),
    ...list([
      ...record.seats.map(({ name, role }) => [labelled(name, role)]),
      ...record.unseated.map(({ name, role }) => [labelled(`${name} (not seated)`, role)]),
    ]),
    ...(files.length > 0 ? [heading(2, "Documents"), ...list(files)] : []),
    heading(2, "The meeting"),
    ...inMeetingOrder([...steps.keys()], minutes).flatMap((step) => meetingStep(minutes, step, steps.get(step) ?? [])),
    ...checkedFacts(minutes),
    ...countBlocks(minutes),
    heading(2, "Resolution"),
    labelled(title, text),
    ...(record.verdict.confidence ? [labelled("Confidence", figuresLine(minutes))] : []),
    ...list([limitsLine(minutes), shortfall(minutes), ...meetingCaveats(minutes)].filter(Boolean)),
    ...(dissent.length > 0 ? [paragraph(strong("Dissent:")), ...list(dissent)] : []),
  ];
}
