import type { Child } from "hono/jsx";
import { type Html, Note } from "../html/components.js";
import { lastPick, type Reading } from "../reading.js";
import { shorten } from "../shorten.js";
import { optionBadge, optionTitle } from "./option.js";

/** Nodes are text in rows of equal height, so the lines between them can be drawn without measuring anything. */

interface Edge {
  from: number;
  to: number;
  kind: "lead" | "other" | "given-up";
}

export function decisionGraph(reading: Reading): Html {
  const { record, words, list } = reading;
  const { positions, verdict } = record;
  const say = words.agreement;
  const advisors = positions.map(({ seat, pick }) => ({ seat, first: pick, last: lastPick(record, seat) ?? pick }));
  const options = record.options
    .map(({ id }) => id)
    .filter((id) => id === verdict.pick || advisors.some(({ first, last }) => id === first || id === last));
  // Advisors stand in the order of their picks, so that few lines cross.
  advisors.sort((a, b) => options.indexOf(a.last) - options.indexOf(b.last));
  const assumptions = verdict.assumptions
    .map((assumption, index) => ({ ...assumption, number: index + 1 }))
    .filter(({ heldBy }) => advisors.some(({ seat }) => heldBy.includes(seat)));

  const picks = advisors.flatMap(({ first, last }, to): Edge[] => [
    { from: options.indexOf(last), to, kind: last === verdict.pick ? "lead" : "other" },
    ...(first === last ? [] : [{ from: options.indexOf(first), to, kind: "given-up" as const }]),
  ]);
  const holds = advisors.flatMap(({ seat }, from) =>
    assumptions.flatMap(({ heldBy }, to): Edge[] => (heldBy.includes(seat) ? [{ from, to, kind: "other" }] : [])),
  );
  const numbered = (number: number): Html => <span class="badge round">{number}</span>;
  const inWords = ({ seat, first, last }: (typeof advisors)[number]): string => {
    const held = assumptions.filter(({ heldBy }) => heldBy.includes(seat)).map(({ number }) => String(number));
    const pick = words.pair(say.option, first === last ? last : `${first} → ${last}`);
    return held.length ? `${pick}; ${words.pair(say.assumption, list(held))}` : pick;
  };

  return (
    <figure>
      <Note>{say.graphKey}</Note>
      <div class={assumptions.length ? "graph" : "graph picks-only"}>
        {column(
          "options",
          options.map((id) => (
            <>
              <span class="label">{reading.optionLabel(id)}</span> {optionBadge(reading, id)}
            </>
          )),
        )}
        {lines(picks, options.length, advisors.length)}
        {column(
          "advisors",
          advisors.map((advisor) => (
            <span class="node">
              {reading.seatName(advisor.seat)} <span class="unseen">{inWords(advisor)}</span>
            </span>
          )),
        )}
        {assumptions.length > 0 && lines(holds, advisors.length, assumptions.length)}
        {assumptions.length > 0 &&
          column(
            "held",
            assumptions.map(({ number, assumption }) => (
              <>
                {numbered(number)} <span class="label">{shorten(assumption, 110)}</span>
              </>
            )),
          )}
      </div>
      <figcaption class="graph-key">
        {options.map((id) => (
          <p>{optionTitle(reading, id)}</p>
        ))}
        {assumptions.map(({ number, assumption }) => (
          <p>
            {numbered(number)} {shorten(assumption, 110)}
          </p>
        ))}
      </figcaption>
    </figure>
  );
}

function column(kind: string, nodes: Child[]): Html {
  return (
    <ul class={kind}>
      {nodes.map((node) => (
        <li>{node}</li>
      ))}
    </ul>
  );
}

function lines(edges: Edge[], fromRows: number, toRows: number): Html {
  const middle = (row: number, rows: number): string => (((row + 0.5) / rows) * 100).toFixed(1);
  return (
    <div class="lines">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        {edges.map(({ from, to, kind }) => {
          const [start, end] = [middle(from, fromRows), middle(to, toRows)];
          return <path class={kind} d={`M0 ${start}C50 ${start} 50 ${end} 100 ${end}`} />;
        })}
      </svg>
    </div>
  );
}
