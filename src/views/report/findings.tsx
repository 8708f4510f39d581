import { Bullets, bulletsOr, Facts, type Html, Listing, Note, Tag } from "../html/components.js";
import type { Reading } from "../reading.js";

export function assumptions({ record, words, list, seatName }: Reading): Html {
  const { assumptions } = record.verdict;
  return assumptions.length === 0 ? null : (
    <ol>
      {assumptions.map(({ assumption, check, heldBy }) => (
        <li>
          <p>{assumption}</p>
          {check && <Note>{words.pair(words.findings.check, check)}</Note>}
          {heldBy.length > 0 && <Note>{words.pair(words.findings.heldBy, list(heldBy.map(seatName)))}</Note>}
        </li>
      ))}
    </ol>
  );
}

export function unknowns({ record, words }: Reading): Html {
  const { unknowns } = record.verdict;
  const gaps = record.brief.gaps.filter((gap) => !unknowns.includes(gap));
  return unknowns.length + gaps.length === 0 ? null : (
    <>
      <Bullets items={unknowns} />
      <Listing title={words.findings.gaps} items={gaps} />
    </>
  );
}

export function breakers({ record, words }: Reading): Html {
  return bulletsOr(
    record.verdict.breakers.map(({ signal, response }) => (
      <>
        <p>{signal}</p>
        <Note>{words.pair(words.findings.response, response)}</Note>
      </>
    )),
  );
}

export function clashes({ record, words }: Reading): Html {
  return bulletsOr(
    record.verdict.clashes.map(({ issue, sides, resolved, resolution }) => (
      <>
        <p>
          <b>{issue}</b>{" "}
          <Tag tone={resolved ? "good" : "warn"}>{resolved ? words.findings.resolved : words.findings.unresolved}</Tag>
        </p>
        <p>{sides}</p>
        {resolution && <Note>{resolution}</Note>}
      </>
    )),
  );
}

export function biasAudit({ record: { biasFlags }, words }: Reading): Html {
  if (biasFlags === null) return <Note>{words.bias.none}</Note>;
  if (biasFlags.length === 0) return <p>{words.bias.clean}</p>;
  return (
    <>
      <Note>{words.bias.intro}</Note>
      {biasFlags.map(({ bias, signal, reframing, withheld }) => (
        <>
          <h3>
            {words.bias.names[bias]} {withheld && <Tag>{words.bias.withheld}</Tag>}
          </h3>
          <blockquote>{signal}</blockquote>
          <p>{reframing}</p>
        </>
      ))}
    </>
  );
}

export function history({ record, words, date }: Reading): Html {
  const say = words.findings;
  const decisions = record.history.map((past) => (
    <>
      <h3>{past.decision}</h3>
      <Note>
        {date(past.date)} · <bdi>{past.id}</bdi>
      </Note>
      <Facts
        rows={[
          [words.verdict.heading, past.recommendation],
          [say.outcome, past.outcome ?? say.noOutcome],
          [say.failedAssumptions, bulletsOr(past.failedAssumptions)],
        ]}
      />
    </>
  ));
  return decisions.length === 0 ? null : <div>{decisions}</div>;
}
