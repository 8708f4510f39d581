import type { Child } from "hono/jsx";
import type { Html } from "./components.js";

/** Labels and figures are ordinary text, so they wrap on a phone and are the chart's text equivalent. */

interface Row {
  label: Child;
  /** The value as the reader sees it. */
  figure: string;
  note?: Child;
  lead?: boolean;
}

function ChartRow({ row, children }: { row: Row; children?: Child }): Html {
  return (
    <li>
      <p class="head">
        <span>{row.label}</span>{" "}
        <b>
          <bdi>{row.figure}</bdi>
        </b>
      </p>
      <svg class={row.lead ? "lead" : undefined} aria-hidden="true" fill="currentColor">
        {children}
      </svg>
      {row.note ? <p class="soft">{row.note}</p> : null}
    </li>
  );
}

/** A distance on a scale of length `span`, as an SVG length. */
function along(distance: number, span: number): string {
  return `${span > 0 ? Math.max(0, (distance / span) * 100).toFixed(1) : 0}%`;
}

/** Bars from zero to `most`, or else to the greatest value. */
export function Bars({ rows, most }: { rows: (Row & { value: number })[]; most?: number }): Html {
  const span = most ?? Math.max(...rows.map((row) => row.value));
  return (
    <ul class="chart">
      {rows.map((row) => (
        <ChartRow row={row}>
          <rect class="track" y="4" width="100%" height="8" rx="2" />
          <rect y="4" width={along(row.value, span)} height="8" rx="2" />
        </ChartRow>
      ))}
    </ul>
  );
}

export interface RangeRow extends Row {
  low: number;
  high: number;
  value: number;
  /** Drawn as a ring. */
  threshold?: number;
}

/** A line from low to high with a dot at the value, all on one scale that includes zero. */
export function Ranges({ rows, most }: { rows: RangeRow[]; most?: number }): Html {
  const least = Math.min(0, ...rows.map((row) => row.low));
  const span = (most ?? Math.max(0, ...rows.map((row) => row.high))) - least;
  const at = (value: number): string => along(value - least, span);
  return (
    <ul class="chart">
      {rows.map((row) => (
        <ChartRow row={row}>
          <rect class="track" y="4" width="100%" height="8" rx="2" />
          {least < 0 && <line class="zero" x1={at(0)} x2={at(0)} y1="0" y2="16" />}
          <rect x={at(row.low)} y="6.5" width={along(row.high - row.low, span)} height="3" />
          {row.threshold !== undefined && <circle class="hollow" cx={at(row.threshold)} cy="8" r="5" />}
          <circle cx={at(row.value)} cy="8" r="6" />
        </ChartRow>
      ))}
    </ul>
  );
}
