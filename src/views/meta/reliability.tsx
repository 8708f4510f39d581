import { ENOUGH, type ForecastScore, type Meta } from "../../core/meta.js";
import { Fold, type Html, Note, Table } from "../html/components.js";
import { MOST_FORECASTERS, nameOf, POOL } from "./outline.js";
import { inFull, percent } from "./wording.js";

const TICKS = [0, 0.5, 1];
const across = (value: number): string => (28 + value * 120).toFixed(1);
const up = (value: number): string => (126 - value * 120).toFixed(1);

type Named = ForecastScore & { label: string };

function filledBins({ reliability }: ForecastScore) {
  return reliability.flatMap(({ forecast, result, ...bin }) =>
    forecast !== null && result ? { ...bin, forecast, result } : [],
  );
}

function Diagram({ score, lead }: { score: Named; lead: boolean }): Html {
  return (
    <figure class={lead ? "lead" : undefined}>
      <figcaption>
        <b>{score.label}</b> n = {score.brier.n.toLocaleString("en")}
      </figcaption>
      <svg viewBox="0 0 160 152" role="img" aria-label={`${score.label}: see the figures below`}>
        <rect class="field" x={across(0)} y={up(1)} width="120" height="120" />
        <line class="ideal" x1={across(0)} y1={up(0)} x2={across(1)} y2={up(1)} />
        {TICKS.map((tick) => (
          <>
            <text x={across(tick)} y="138" text-anchor="middle">
              {percent(tick)}
            </text>
            <text x="24" y={up(tick)} dy="3" text-anchor="end">
              {percent(tick)}
            </text>
          </>
        ))}
        <text x={across(0.5)} y="149" text-anchor="middle">
          chance given
        </text>
        {filledBins(score).map(({ forecast, result }) => (
          <g class={result.n < ENOUGH ? "bin thin" : "bin"}>
            <line x1={across(forecast)} x2={across(forecast)} y1={up(result.low)} y2={up(result.high)} />
            <circle cx={across(forecast)} cy={up(result.value)} r="3" />
          </g>
        ))}
      </svg>
    </figure>
  );
}

export function Reliability({ meta: { pooled, forecasters } }: { meta: Meta }): Html {
  const scores: Named[] = [
    ...(pooled ? [{ ...pooled, label: POOL }] : []),
    ...forecasters.slice(0, MOST_FORECASTERS).map((one) => ({ ...one, label: nameOf(one) })),
  ];
  const rows = scores.flatMap((score) =>
    filledBins(score).map(({ from, to, forecast, result }) => [
      score.label,
      `${percent(from)} to ${to < 1 ? "under " : ""}${percent(to)}, on average ${percent(forecast)}`,
      inFull(result, percent),
    ]),
  );
  return (
    <>
      <h3>Reliability</h3>
      <Note>
        Across is the chance given, and up is how often the option then succeeded. Dots above the dashed line did better
        than forecast. A hollow dot has under {ENOUGH} outcomes.
      </Note>
      <div class="diagrams">
        {scores.map((score, index) => (
          <Diagram score={score} lead={index === 0 && pooled !== null} />
        ))}
      </div>
      <Fold summary="The figures in these diagrams">
        <Table columns={["Forecaster", "Chance given", "Success"]} rows={rows} />
      </Fold>
    </>
  );
}
