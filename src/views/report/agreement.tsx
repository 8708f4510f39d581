import type { Ballot, Tally } from "../../core/record/common.js";
import { Bars } from "../html/charts.js";
import { type Html, Note, Tag } from "../html/components.js";
import { type Reading, votesFor } from "../reading.js";
import { optionBadge, optionTitle } from "./option.js";

export function agreement(reading: Reading): Html {
  const { record, words } = reading;
  const say = words.agreement;
  const ballots = record.reviews.map((review) => review.ballot);
  return (
    <>
      {optionChances(reading)}
      <div class="grids">
        {grid(reading, ballots.length ? say.before : say.ballots, record.positions, record.firstTally)}
        {ballots.length > 0 && grid(reading, say.after, ballots, record.tally)}
      </div>
      <Note>{say.key}</Note>
    </>
  );
}

function optionChances(reading: Reading): Html {
  const { record, words, list, seatName } = reading;
  const rows = record.options.map(({ id, description, proposedBy }) => {
    const chance = record.tally.rows.find((row) => row.option === id)?.chance ?? null;
    const lead = id === record.verdict.pick;
    const origin = proposedBy.length ? words.pair(words.agreement.proposedBy, list(proposedBy.map(seatName))) : "";
    return {
      label: (
        <>
          {optionTitle(reading, id)} {lead && <Tag tone="good">{words.agreement.recommended}</Tag>}
        </>
      ),
      value: chance ?? 0,
      figure: chance === null ? words.unknown : reading.percent(chance),
      note: [description, origin].filter(Boolean).join("\n"),
      lead,
    };
  });
  return (
    <>
      <Note>{words.pair(words.verdict.chance, words.verdict.median)}</Note>
      <Bars rows={rows} most={100} />
    </>
  );
}

function grid(
  reading: Reading,
  title: string,
  picks: Pick<Ballot, "seat" | "pick" | "confidence">[],
  tally: Tally,
): Html {
  const { record, words, number } = reading;
  const { options, seats, verdict } = record;
  return (
    <div class="scroll" tabindex={0}>
      <table class="grid">
        <caption>{title}</caption>
        <thead>
          <tr>
            <th scope="col">{words.agreement.advisor}</th>
            {options.map(({ id }) => (
              <th scope="col">{optionBadge(reading, id)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {seats.map((seat) => {
            const own = picks.find((pick) => pick.seat === seat.id);
            return (
              <tr>
                <th scope="row">{seat.name}</th>
                {own ? (
                  options.map(({ id }) => (
                    <td>
                      {id === own.pick && (
                        <b class={id === verdict.pick ? "lead" : undefined}>{number(own.confidence)}</b>
                      )}
                    </td>
                  ))
                ) : (
                  <td colspan={options.length}>
                    <Tag tone="warn">{words.notices.missing}</Tag>
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">{words.usage.total}</th>
            {options.map(({ id }) => (
              <td>{number(votesFor(tally, id))}</td>
            ))}
          </tr>
        </tfoot>
      </table>
    </div>
  );
}
