import type { Mistake } from "../../eval/figures/arms.js";
import type { Figures } from "../../eval/figures/index.js";
import type { ForecastFigures } from "../../eval/forecasts/figures.js";
import { Ranges } from "../html/charts.js";
import {
  Bullets,
  Contents,
  Facts,
  Fold,
  type Html,
  Note,
  Notice,
  Prose,
  Sections,
  Table,
  Tag,
} from "../html/components.js";
import { renderPage } from "../html/page.js";
import { counted } from "../meta/wording.js";
import { allPlain } from "../text.js";
import { evaluationOutline } from "./arms-outline.js";
import { DRAWING_STYLE, Reliability, Scatter } from "./drawings.js";
import { forecastOutline } from "./forecasts-outline.js";
import { type Block, type Outline, spanOf } from "./outline.js";

const STYLE = `${DRAWING_STYLE}
.chart > li { margin-bottom: .5rem; }
.chart .head { font-size: .9rem; }
.chart .head :is(.soft, .tag) { margin-inline-start: .3rem; white-space: nowrap; }
.chart .head .soft { display: inline-block; }
.numeric tr > :first-child { overflow-wrap: break-word; }
.numeric td .soft { display: block; font-size: .75rem; white-space: normal; }
@media screen and (max-width: 40rem) { .numeric { font-size: .75rem; } .numeric :is(th, td) { padding-inline: .2rem; } .numeric thead th { font-size: .72rem; } }
details details { margin-inline-start: 1rem; }
details + h3 { margin-top: 1rem; }
`;

function WrongAnswer({ mistake }: { mistake: Mistake }): Html {
  const { id, question, answer, picked, failure, reasoning, seatsRight } = mistake;
  return (
    <Fold summary={<bdi>{id}</bdi>}>
      <Facts
        rows={[
          ["Question", <Prose text={question} foreign />],
          ["Right answer", answer],
          ["Picked", picked ?? (failure ? null : "A tie, or an option that was not listed")],
          ["Failed", failure],
          ["Right at first", seatsRight.join(", ")],
          ["Reasoning", reasoning && <Prose text={reasoning} foreign />],
        ]}
      />
    </Fold>
  );
}

/** An interval goes under its figure, which keeps the columns narrow. */
function Cell({ text }: { text: string }): Html {
  const [figure, span] = text.split(/ (?=\()/);
  return (
    <>
      {figure} {span && <span class="soft">{span}</span>}
    </>
  );
}

function Drawing({ block }: { block: Block }): Html {
  switch (block.kind) {
    case "intervals": {
      const rows = block.rows.map(({ label, estimate, reading, lead }) => ({
        ...estimate,
        label: (
          <>
            <bdi>{label}</bdi>{" "}
            <span class="soft">
              {spanOf(estimate, block.format)}, n = {estimate.n}
            </span>{" "}
            {reading && (
              <Tag tone={reading === "better" ? "good" : reading === "worse" ? "warn" : undefined}>{reading}</Tag>
            )}
          </>
        ),
        figure: block.format(estimate.value),
        lead,
      }));
      return <Ranges rows={rows} most={block.most} />;
    }
    case "table": {
      const rows = block.rows.map(([label, ...cells]) => [
        <bdi>{label}</bdi>,
        ...cells.map((text) => <Cell text={text} />),
      ]);
      return (
        <Table numeric columns={block.columns.map((name) => name || <span class="unseen">Name</span>)} rows={rows} />
      );
    }
    case "scatter":
      return <Scatter points={block.rows} />;
    case "reliability":
      return <Reliability diagrams={block.rows} />;
    case "mistakes": {
      const folds = block.rows.map(({ label, mistakes }) => (
        <Fold summary={`${label}: ${counted(mistakes.length, "question")}`}>
          {mistakes.map((mistake) => (
            <WrongAnswer mistake={mistake} />
          ))}
        </Fold>
      ));
      return <>{folds}</>;
    }
  }
}

function Titled({ block }: { block: Block }): Html {
  const body = [<Note>{block.note}</Note>, <Drawing block={block} />];
  if (block.kind === "intervals" && block.folded) return <Fold summary={block.title}>{body}</Fold>;
  return (
    <>
      <h3>{block.title}</h3>
      {body}
    </>
  );
}

function outlinePage({ eyebrow, title, basis, warnings, findings, limits, topics }: Outline): string {
  const parts = topics.map(({ id, title, blocks }) => {
    const body = blocks.map((block) => <Titled block={block} />);
    return { id, title, body: <>{body}</> };
  });
  return renderPage(
    { title, voice: { lang: "en", dir: "ltr" }, style: STYLE },
    <>
      <p class="eyebrow">{eyebrow}</p>
      <h1>{title}</h1>
      <p>{basis}</p>
      {warnings.map((text) => (
        <Notice>{text}</Notice>
      ))}
      {findings.length > 0 && (
        <div class="panel">
          <h2>Findings</h2>
          <Bullets items={findings} />
        </div>
      )}
      {limits.map((text) => (
        <Note>{text}</Note>
      ))}
      <Contents parts={parts} />
      <Sections parts={parts} />
    </>,
  );
}

export function evaluationPage(figures: Figures): string {
  return outlinePage(evaluationOutline(allPlain(figures)));
}

export function forecastPage(figures: ForecastFigures): string {
  return outlinePage(forecastOutline(allPlain(figures)));
}
