import { Bullets, bulletsOr, Facts, Fold, type Html, Listing, Note, Prose, Tag } from "../html/components.js";
import { type Dissenter, dissenters, type Reading } from "../reading.js";
import { confidenceOf, optionTitle } from "./option.js";

export function dissent(reading: Reading): Html {
  const { record, words } = reading;
  const { minority, verdict } = record;
  const say = words.dissent;
  const ledger = dissenters(record);
  return (
    <>
      {ledger.length ? <Note>{say.intro}</Note> : <p>{say.none}</p>}
      {ledger.map((dissenter) => seatDissent(reading, dissenter))}
      {minority && (
        <div class="panel">
          <h3>{say.minority}</h3>
          <p>
            {optionTitle(reading, minority.pick)}{" "}
            <span class="soft">· {confidenceOf(reading, minority.confidence)}</span>
          </p>
          <Prose text={minority.argument} />
          <Facts
            rows={[
              [say.rightIf, bulletsOr(minority.rightIf)],
              [say.safeguard, minority.safeguard],
            ]}
          />
        </div>
      )}
      <Listing
        title={say.restored}
        items={verdict.restored.map(({ point, whyItMatters }) => (
          <>
            <p>{point}</p>
            <Note>{whyItMatters}</Note>
          </>
        ))}
      />
    </>
  );
}

/** An option, a statement or an argument that a seat repeated is given once. */
function seatDissent(reading: Reading, { seat, entries, cameRound }: Dissenter): Html {
  const { words, seatName } = reading;
  return (
    <article>
      <h3>
        {seatName(seat)} {cameRound && <Tag>{words.dissent.cameRound}</Tag>}
      </h3>
      {entries.map((entry, index) => {
        const said = new Set(entries.slice(0, index).flatMap((earlier) => [earlier.words, ...earlier.arguments]));
        const fresh = entry.arguments.filter((argument) => !said.has(argument));
        return (
          <>
            {entry.pick !== entries[index - 1]?.pick && <p>{optionTitle(reading, entry.pick)}</p>}
            <div class="statement">
              <Note>
                {words.dissent.sources[entry.source]} · {confidenceOf(reading, entry.confidence)}
              </Note>
              {!said.has(entry.words) && (
                <blockquote>
                  <Prose text={entry.words} />
                </blockquote>
              )}
              {fresh.length > 0 && (
                <Fold summary={words.dissent.arguments}>
                  <Bullets items={fresh} />
                </Fold>
              )}
            </div>
          </>
        );
      })}
    </article>
  );
}
