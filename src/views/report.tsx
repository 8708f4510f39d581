import type { DeclinedRecord } from "../core/record/council.js";
import type { RunRecord } from "../core/record/index.js";
import {
  bulletsOr,
  Code,
  Contents,
  type Fact,
  Facts,
  type Html,
  Note,
  type Part,
  Prose,
  Sections,
} from "./html/components.js";
import { Notices, Spending } from "./html/envelope.js";
import { type Content, renderPage } from "./html/page.js";
import { movedParts } from "./journal/moved-section.js";
import { minutesContent } from "./minutes/report.js";
import { type Reading, read } from "./reading.js";
import { agreement } from "./report/agreement.js";
import { councilChange } from "./report/change.js";
import { changeParts } from "./report/change-section.js";
import { analyses, debate, reviews } from "./report/deliberation.js";
import { dissent } from "./report/dissent.js";
import { evidence } from "./report/evidence.js";
import { assumptions, biasAudit, breakers, clashes, history, unknowns } from "./report/findings.js";
import { decisionGraph } from "./report/graph.js";
import { feasibility, science } from "./report/numbers.js";
import { chosenSeats } from "./report/seats.js";
import { REPORT_STYLE } from "./report/style.js";
import { masthead, verdict } from "./report/verdict.js";
import { shorten } from "./shorten.js";
import { allPlain } from "./text.js";
import { DECLINED } from "./wording/en.js";
import { voiceFor } from "./wording/index.js";

/** One self-contained HTML file: the verdict and the dissent, then what they rest on. */
export function renderReport(stored: RunRecord): string {
  const content = stored.status === "declined" ? declinedContent(allPlain(stored)) : reportContent(stored);
  return renderPage(content, content.body);
}

/** A council's report or a committee's minutes. `afterHeading` stands between the heading and the verdict. */
export function reportContent(stored: Exclude<RunRecord, DeclinedRecord>, afterHeading: Html = null): Content {
  const record = allPlain(stored);
  if (record.protocol !== "council") return minutesContent(record, afterHeading);
  const reading = read(record);
  const { words } = reading;
  const parts = supportingParts(reading);
  const body = (
    <>
      <Notices record={record} voice={reading} />
      {masthead(reading)}
      {afterHeading}
      <Sections
        parts={[
          { id: "verdict", title: words.verdict.heading, body: verdict(reading) },
          ...movedParts(record),
          { id: "dissent", title: words.dissent.heading, body: dissent(reading) },
        ]}
      />
      <Contents parts={parts} />
      <Sections parts={parts} />
    </>
  );
  return { title: shorten(record.brief.decision, 160), voice: reading, style: REPORT_STYLE, body };
}

function supportingParts(reading: Reading): Part[] {
  const { record, words } = reading;
  const { findings, deliberation } = words;
  return [
    { id: "assumptions", title: findings.assumptions, body: assumptions(reading) },
    { id: "unknowns", title: findings.unknowns, body: unknowns(reading) },
    { id: "breakers", title: findings.breakers, body: breakers(reading) },
    { id: "agreements", title: findings.agreements, body: bulletsOr(record.verdict.agreements) },
    { id: "clashes", title: findings.clashes, body: clashes(reading) },
    { id: "blind-spots", title: findings.blindSpots, body: bulletsOr(record.verdict.blindSpots) },
    { id: "bias", title: words.stages.bias, body: biasAudit(reading) },
    { id: "history", title: findings.history, body: history(reading) },
    { id: "evidence", title: words.evidence.heading, body: evidence(reading) },
    { id: "picks", title: words.agreement.heading, body: agreement(reading) },
    ...changeParts(reading, councilChange(record)),
    { id: "graph", title: words.agreement.graph, body: decisionGraph(reading) },
    { id: "feasibility", title: words.feasibility.heading, body: feasibility(reading) },
    { id: "science", title: words.stages.science, body: science(reading) },
    { id: "analyses", title: deliberation.analyses, body: analyses(reading) },
    { id: "reviews", title: deliberation.reviews, body: reviews(reading) },
    { id: "debate", title: deliberation.debate, body: debate(reading) },
    { id: "seats", title: words.chosen.heading, body: chosenSeats(reading) },
    { id: "about", title: words.usage.heading, body: about(reading) },
  ];
}

function about(reading: Reading): Html {
  const { record, words } = reading;
  const seats = record.seats.map(({ name, model }): Fact => [name, <Code>{model}</Code>]);
  return (
    <>
      <Facts rows={[...seats, [words.stages["chair/consensus"], <Code>{record.verdict.chairModel}</Code>]]} />
      <Spending record={record} voice={reading} />
      <footer class="folds soft">
        <Code>decision-council · {record.id}</Code> · {words.pair(words.usage.seed, String(record.seed))}
      </footer>
    </>
  );
}

/** Triage names no language, so the fixed wording is English and the text finds its own direction. */
function declinedContent(record: DeclinedRecord): Content {
  const voice = voiceFor("en");
  const body = (
    <>
      <Notices record={record} voice={voice} />
      <h1>{DECLINED.title}</h1>
      <blockquote>
        <Prose foreign text={record.question} />
      </blockquote>
      <Prose foreign text={record.declined.reply} />
      <Note>{DECLINED.force}</Note>
    </>
  );
  return { title: DECLINED.title, voice, body };
}
