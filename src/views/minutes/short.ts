import { type Block, code, heading, list, paragraph, prose, quote, strong } from "../markdown.js";
import { missingSteps } from "../reading.js";
import type { Entry } from "../screen.js";
import { shorten } from "../shorten.js";
import {
  countLine,
  dissentHeading,
  figuresLine,
  limitsLine,
  type Minutes,
  meetingCaveats,
  objections,
  resolutionIn,
  shortfall,
} from "./reading.js";

/** The two short views of a meeting: one screen of a terminal, and a summary for an agent to relay. */

function dissentLines({ record, words, say, seatName, optionLabel }: Minutes, cut: (text: string) => string): string[] {
  if (!record.tally) return [];
  const lines = objections(record).map(({ seat, pick, words: said, cameRound }) => {
    const later = cameRound ? ` → ${record.verdict.pick}` : "";
    return words.pair(
      `${shorten(seatName(seat), 40)} · ${pick} (${shorten(optionLabel(pick), 30)})${later}`,
      cut(said),
    );
  });
  return record.verdict.minority.length > 0 ? lines : [say.unanimous, ...lines];
}

function actionLines({ record, words, seatName }: Minutes): string[] {
  return record.verdict.actions.map(({ action, owner }) => words.pair(seatName(owner), action));
}

export function minutesEntries(minutes: Minutes): Entry[][] {
  const { record, words, say } = minutes;
  const { pick, reasoning } = record.verdict;
  const { title, text } = resolutionIn(minutes);
  const outcome: Entry[] = [
    { label: say.title, text: record.institution.name, lines: 1 },
    { label: words.verdict.decision, text: record.brief.decision, lines: 1 },
    { label: say.resolution, text: pick ? `${pick} · ${title}` : title, lines: 2, style: pick ? "green" : "yellow" },
    { label: "", text, lines: 6, least: 4, style: "bold" },
    { label: words.verdict.why, text: reasoning, lines: 4 },
    { label: say.actions, text: actionLines(minutes)[0] ?? "", lines: 2 },
    { label: words.verdict.confidence, text: figuresLine(minutes), lines: 2, style: "cyan" },
    { label: "", text: limitsLine(minutes), lines: 2 },
    { label: words.count.heading, text: countLine(minutes), lines: 2, least: 2 },
    { label: "", text: shortfall(minutes), lines: 3, least: 2, style: "yellow" },
  ];
  return [
    outcome.filter((entry) => entry.text !== ""),
    dissentLines(minutes, String).map((line, index) => ({
      label: index ? "" : dissentHeading(minutes),
      text: line,
      lines: 3,
    })),
  ];
}

export function minutesSummary(minutes: Minutes, cut: (text: string, shares?: number) => string): Block[] {
  const { record, words, say } = minutes;
  const { verdict, files } = record;
  const field = (label: string, text: string): Block[] =>
    text ? [paragraph(strong(words.pair(label, "")), " ", text)] : [];
  const section = (title: string, items: string[]): Block[] =>
    items.length ? [heading(3, title), ...list(items)] : [];
  const missing = missingSteps(record, minutes).map(({ what }) => what);
  const { title, text } = resolutionIn(minutes);
  const pointers = [
    [words.verdict.report, files.report],
    [words.verdict.transcript, files.transcript],
    [words.verdict.outcome, minutes.outcomeCommand],
  ] as const;
  return [
    ...(missing.length ? [quote(field(words.notices.missing, cut(missing.join("; "), 3)))] : []),
    heading(
      2,
      words.pair(cut(record.institution.name, 0.4), verdict.pick ? `${verdict.pick} (${cut(title, 0.4)})` : title),
    ),
    paragraph(cut(text, 3)),
    ...field(words.verdict.why, cut(verdict.reasoning, 2)),
    ...field(words.verdict.confidence, [figuresLine(minutes), limitsLine(minutes)].filter(Boolean).join(". ")),
    ...field(words.count.heading, countLine(minutes)),
    ...prose(shortfall(minutes)),
    ...section(
      dissentHeading(minutes),
      dissentLines(minutes, (said) => words.quoted(cut(said, 1.5))),
    ),
    ...section(
      say.actions,
      actionLines(minutes)
        .slice(0, 4)
        .map((line) => cut(line)),
    ),
    ...section(
      words.findings.breaker,
      verdict.reopenIf.slice(0, 2).map((signal) => cut(signal)),
    ),
    ...section(
      words.caveats.heading,
      meetingCaveats(minutes).map((note) => cut(note, 2)),
    ),
    ...pointers.flatMap(([label, path]) => (path ? [paragraph(words.pair(label, ""), code(path))] : [])),
  ];
}
