import { ENOUGH } from "../../core/meta.js";
import { Fold, type Html, Table } from "../html/components.js";
import { inFull, percent, score } from "../meta/wording.js";
import { type Diagram, type Point, whole } from "./outline.js";

const PLOT_HEIGHT = 220;
const PLOT_TOP = 12;

/** The share of the width, so that the drawing stretches while its text keeps its size. */
const across = (share: number): string => `${(share * 100).toFixed(1)}%`;
const height = (share: number): number => Math.round(PLOT_TOP + (1 - share) * PLOT_HEIGHT);

/** Points are numbered, since the names of arms that score alike would overlap. Tokens are on a log scale. */
export function Scatter({ points }: { points: readonly Point[] }): Html {
  const logs = points.map(({ tokens }) => Math.log10(tokens));
  const [least, most] = [Math.min(...logs) - 0.2, Math.max(...logs) + 0.2];
  const at = (tokens: number): string => across((Math.log10(tokens) - least) / (most - least));
  const steps = most - least > 2 ? [1] : most - least > 1.2 ? [1, 3] : [1, 2, 5];
  const ticks = Array.from({ length: 10 }, (_, power) => steps.map((step) => step * 10 ** power))
    .flat()
    .filter((tick) => Math.log10(tick) > least + 0.05 && Math.log10(tick) < most - 0.05);
  const numbered = points.map((point, index) => ({ ...point, number: index + 1 }));
  return (
    <figure class="scatter">
      <svg height={height(0) + 44} role="img" aria-label="Accuracy against tokens: the list below gives each point">
        {[0, 0.25, 0.5, 0.75, 1].map((share) => (
          <>
            <line class="grid" x1="0" x2="100%" y1={height(share)} y2={height(share)} />
            <text x="-6" y={height(share) + 4} text-anchor="end">
              {percent(share)}
            </text>
          </>
        ))}
        {ticks.map((tick) => (
          <text x={at(tick)} y={height(0) + 20} text-anchor="middle">
            {whole(tick)}
          </text>
        ))}
        <text x="50%" y={height(0) + 38} text-anchor="middle">
          tokens for one answer, on a log scale
        </text>
        {points.map(({ tokens, accuracy: { low, high } }) => (
          <line class="whisker" x1={at(tokens)} x2={at(tokens)} y1={height(low)} y2={height(high)} />
        ))}
        {numbered.toReversed().map(({ tokens, accuracy: { value }, number }) => (
          <g class="point">
            <circle cx={at(tokens)} cy={height(value)} r="9" />
            <text x={at(tokens)} y={height(value) + 4} text-anchor="middle">
              {number}
            </text>
          </g>
        ))}
      </svg>
      <ol class="soft">
        {points.map(({ label, tokens, accuracy }) => (
          <li>
            <bdi>{label}</bdi>: {percent(accuracy.value)} for {whole(tokens)}
          </li>
        ))}
      </ol>
    </figure>
  );
}

function filledBins({ bins }: Diagram) {
  return bins.flatMap(({ forecast, result, ...bin }) =>
    forecast === null || !result ? [] : { ...bin, forecast, result },
  );
}

function Square({ diagram }: { diagram: Diagram }): Html {
  const x = (share: number): string => (20 + share * 100).toFixed(1);
  const y = (share: number): string => (105 - share * 100).toFixed(1);
  return (
    <figure>
      <figcaption>
        <b>{diagram.label}</b> error {score(diagram.error)}
      </figcaption>
      <svg viewBox="0 0 126 118" role="img" aria-label={`${diagram.label}: the table below gives each dot`}>
        <path class="square" d={`M${x(0)} ${y(0)}H${x(1)}V${y(1)}H${x(0)}Z`} />
        <path class="diagonal" d={`M${x(0)} ${y(0)}L${x(1)} ${y(1)}`} />
        <text x="17" y="115" text-anchor="end">
          0
        </text>
        <text x="17" y="11" text-anchor="end">
          1
        </text>
        <text x={x(1)} y="115" text-anchor="end">
          1
        </text>
        {filledBins(diagram).map(({ forecast, result: { value, low, high, n } }) => (
          <g class={n < ENOUGH ? "dot few" : "dot"}>
            <path d={`M${x(forecast)} ${y(low)}V${y(high)}`} />
            <circle cx={x(forecast)} cy={y(value)} r="2.6" />
          </g>
        ))}
      </svg>
    </figure>
  );
}

export function Reliability({ diagrams }: { diagrams: readonly Diagram[] }): Html {
  const rows = diagrams.flatMap((diagram) =>
    filledBins(diagram).map(({ forecast, result }) => [diagram.label, percent(forecast), inFull(result, percent)]),
  );
  return (
    <>
      <div class="squares">
        {diagrams.map((diagram) => (
          <Square diagram={diagram} />
        ))}
      </div>
      <p class="soft">Dots on the dashed line are well calibrated. A hollow dot has under {ENOUGH} questions.</p>
      <Fold summary="The figures in these diagrams">
        <Table columns={["Of", "Said, on average", "Came true"]} rows={rows} />
      </Fold>
    </>
  );
}

export const DRAWING_STYLE = `
.scatter svg { display: block; width: calc(100% - 2.6rem); margin-inline-start: 2.6rem; overflow: visible; }
.scatter text { fill: var(--soft); font-size: 12px; }
.scatter .grid { stroke: var(--rule); }
.scatter .whisker { stroke: var(--mark); stroke-width: 1.5; }
.scatter .point circle { fill: var(--accent); stroke: var(--paper); }
.scatter .point text { fill: var(--paper); font-size: 11px; font-weight: 600; }
.scatter ol { columns: 17rem; margin-top: .5rem; padding: 0; list-style-position: inside; font-size: .82rem; }
.scatter li { margin: 0; break-inside: avoid; }
.squares { display: grid; grid-template-columns: repeat(auto-fill, minmax(8.2rem, 1fr)); gap: .4rem .9rem; align-items: end; }
.squares figcaption { font-size: .8rem; }
.squares b { display: block; color: var(--ink); }
.squares svg { display: block; width: 100%; }
.squares text { fill: var(--soft); font-size: 9px; }
.square { fill: var(--wash); }
.diagonal { stroke: var(--mark); stroke-width: .6; stroke-dasharray: 3 3; }
.dot { fill: var(--accent); stroke: var(--accent); }
.dot.few { fill: var(--paper); stroke-width: .6; }
`;
