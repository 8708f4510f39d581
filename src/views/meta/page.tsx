import type { Child } from "hono/jsx";
import type { Meta } from "../../core/meta.js";
import { Ranges } from "../html/charts.js";
import {
  Bullets,
  Code,
  Contents,
  Fold,
  type Html,
  Note,
  Notice,
  type Part,
  Sections,
  Table,
} from "../html/components.js";
import { renderPage } from "../html/page.js";
import { allPlain, humanise } from "../text.js";
import { type Chart, MOST_FORECASTERS, nameOf, outline } from "./outline.js";
import { Reliability } from "./reliability.js";
import {
  basisOf,
  certainty,
  change,
  findingsOf,
  inFull,
  LEGEND,
  percent,
  score,
  shortfallsOf,
  TITLE,
} from "./wording.js";

export const META_STYLE = `
.notice code { display: block; margin-top: .3rem; }
.chart > li { margin-bottom: .5rem; }
.chart .head { font-size: .9rem; }
.chart .head .soft { margin-inline-start: .5rem; white-space: nowrap; }
.diagrams { display: grid; grid-template-columns: repeat(auto-fill, minmax(9.5rem, 1fr)); gap: .6rem 1rem; align-items: end; }
.diagrams figcaption { font-size: .8rem; }
.diagrams b { display: block; color: var(--ink); }
.diagrams svg { display: block; width: 100%; color: var(--soft); }
.diagrams .lead svg { color: var(--accent); }
.diagrams text { fill: var(--soft); font-size: 9px; }
.field { fill: var(--wash); }
.ideal { stroke: var(--mark); stroke-width: .7; stroke-dasharray: 3 3; }
.bin { fill: currentColor; stroke: currentColor; stroke-width: 1.2; }
.bin.thin { fill: var(--paper); stroke-width: .7; }
`;

function Intervals({ chart: { title, note, format, rows } }: { chart: Chart }): Html {
  const ranges = rows.map(({ label, estimate, note, lead }) => ({
    ...estimate,
    label: (
      <>
        <bdi>{label}</bdi> <span class="soft">{certainty(estimate, format)}</span>
      </>
    ),
    figure: format(estimate.value),
    note,
    lead,
  }));
  return (
    <>
      <h3>{title}</h3>
      <Note>{note}</Note>
      <Ranges rows={ranges} most={format === percent ? 1 : undefined} />
    </>
  );
}

function EverySeat({ meta: { kinds } }: { meta: Meta }): Html {
  const rows = kinds.flatMap(({ kind, seats }) =>
    seats
      .slice(0, MOST_FORECASTERS)
      .map((seat) => [humanise(kind), nameOf(seat), inFull(seat.brier, score), inFull(seat.againstPool, change)]),
  );
  return (
    <Fold summary="Every seat on every kind">
      <Table columns={["Kind", "Seat", "Brier score", "Less the pool's"]} rows={rows} />
    </Fold>
  );
}

export function renderMetaPage(meta: Meta): string {
  const shortfalls = shortfallsOf(meta).map(({ text, command }) => (
    <Notice>
      {text} <Code>{command}</Code>
    </Notice>
  ));
  return renderPage(
    { title: TITLE, voice: { lang: "en", dir: "ltr" }, style: META_STYLE },
    <MetaBody meta={meta}>{shortfalls}</MetaBody>,
  );
}

/** `children` say what data is lacking, and how to add it from where the reader is. */
export function MetaBody({ meta: stored, children }: { meta: Meta; children?: Child }): Html {
  const meta = allPlain(stored);
  const findings = findingsOf(meta);
  const parts: Part[] = outline(meta).map(({ id, title, charts, remarks = [] }) => ({
    id,
    title,
    body: (
      <>
        {remarks.map((text) => (
          <p>{text}</p>
        ))}
        {charts.map((chart) => (
          <Intervals chart={chart} />
        ))}
        {id === "forecasts" && <Reliability meta={meta} />}
        {id === "kinds" && <EverySeat meta={meta} />}
      </>
    ),
  }));
  return (
    <>
      <p class="eyebrow">Decision journal</p>
      <h1>{TITLE}</h1>
      <p>{basisOf(meta)}</p>
      {children}
      {findings.length > 0 && (
        <div class="panel">
          <h3>Findings</h3>
          <Bullets items={findings} />
          <Note>Only these are claims. Luck alone gives one to at most about one journal in twenty.</Note>
        </div>
      )}
      {parts.length > 0 && <Note>{LEGEND}</Note>}
      {parts.length > 0 && <Contents parts={parts} />}
      <Sections parts={parts} />
    </>
  );
}
