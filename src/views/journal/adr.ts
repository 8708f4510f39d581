import { localDate } from "../../core/dates.js";
import { type Decision, standingOutcome } from "../../core/journal.js";
import type { RunRecord } from "../../core/record/index.js";
import { type Block, code, heading, labelled, list, markdown, paragraph, quote } from "../markdown.js";
import { shorten } from "../shorten.js";
import { voiceFor } from "../wording/index.js";
import { journalWordsFor } from "./wording.js";

/** These keep it to a page. The report has everything in full. */
const MOST = { items: 3, item: 200, paragraph: 600 };

/** An architecture decision record, in the language of the decision. */
export function renderAdr({ entry, outcomes }: Decision, record: RunRecord | null): string {
  const { words, percent, date } = voiceFor(entry.language ?? "en");
  const say = journalWordsFor(entry.language ?? "en");
  const done = record?.status === "done" ? record : null;
  const outcome = standingOutcome(outcomes);
  const prose = (text?: string | null): Block[] => (text ? [paragraph(shorten(text, MOST.paragraph))] : []);
  const some = (items: string[], most = MOST.items): Block[] =>
    list([
      ...items.slice(0, most).map((item) => shorten(item, MOST.item)),
      ...(items.length > most ? [`… +${items.length - most}`] : []),
    ]);
  const section = (title: string, blocks: Block[]): Block[] => (blocks.length ? [heading(2, title), ...blocks] : []);
  const field = (label: string, text?: string | null): Block[] =>
    text ? [labelled(label, shorten(text, MOST.paragraph))] : [];

  const { chose } = outcome ?? {};
  const status = !chose
    ? say.proposed
    : chose.option !== null && chose.option === entry.pick
      ? say.accepted
      : say.decided;
  const options = entry.options.map(({ id, label }) => {
    const chance = entry.pooled[id];
    return `${id} · ${shorten(label, 150)}${chance === undefined ? "" : ` (${words.pair(say.chance, percent(chance))})`}`;
  });
  const failed = new Set(outcome?.assumptions.filter(({ held }) => !held).map(({ index }) => index));
  const lastWords = [...new Map(entry.dissent.map((one, index) => [one.seat ?? index, one])).values()];
  const nameOf = (seat: string): string => entry.forecasters.find((one) => one.seat === seat)?.name ?? seat;
  return markdown([
    heading(1, shorten(entry.decision, MOST.item)),
    ...(entry.trial ? [quote([paragraph(words.notices.trial)])] : []),
    labelled(say.status, `${status} · ${date(localDate(new Date(entry.startedAt)))} · `, code(entry.id)),
    ...section(say.context, prose(done?.brief.situation)),
    ...section(say.options, some(options, 10)),
    ...section(words.verdict.heading, [
      ...prose(entry.recommendation),
      ...field(words.verdict.why, done?.verdict.reasoning),
      ...field(words.verdict.confidence, entry.confidence === null ? entry.level : `${entry.confidence}/100`),
    ]),
    ...section(
      words.dissent.heading,
      some(lastWords.map((one) => (one.seat ? words.pair(nameOf(one.seat), one.words) : one.words))),
    ),
    ...section(
      words.findings.assumptions,
      some(entry.assumptions.map((text, index) => (failed.has(index) ? words.pair(say.failed, text) : text))),
    ),
    ...section(words.findings.breakers, some(entry.breakers.map(({ signal }) => signal))),
    ...section(say.outcome, [
      ...field(say.review, entry.reviewDate && `${date(entry.reviewDate)} · ${entry.successTest}`),
      ...field(say.chosen, chose?.label),
      ...field(say.result, outcome?.result && say.results[outcome.result]),
      ...prose(outcome?.note),
    ]),
  ]);
}
