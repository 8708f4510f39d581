import type { TabledFact } from "../../core/record/committee.js";
import { Bars } from "../html/charts.js";
import { Bullets, bulletsOr, Facts, Fold, type Html, Note, Prose, Tag } from "../html/components.js";
import { votesFor } from "../reading.js";
import { badge, optionTitle } from "./outcome.js";
import { type Minutes, officer } from "./reading.js";

/** What was said at the meeting. */

export function options(minutes: Minutes): Html {
  const { record, words, share, percent } = minutes;
  const { tally } = record;
  if (!tally) return null;
  const rows = record.options.map(({ id, description }) => {
    const chance = tally.rows.find(({ option }) => option === id)?.chance ?? null;
    return {
      label: optionTitle(minutes, id),
      value: votesFor(tally, id),
      figure: share(votesFor(tally, id), tally.ballots),
      note: [description, chance !== null && words.pair(words.verdict.chance, percent(chance))]
        .filter(Boolean)
        .join("\n"),
      lead: id === record.verdict.pick,
    };
  });
  return <Bars rows={rows} most={tally.ballots} />;
}

export function movement(minutes: Minutes): Html {
  const { record, words, say, number } = minutes;
  if (!record.tally) return null;
  const stand = (taken: { pick: string; confidence: number } | undefined): Html =>
    taken ? (
      <span>
        {badge(minutes, taken.pick)} {number(taken.confidence)}
      </span>
    ) : (
      <Tag tone="warn">{words.notices.missing}</Tag>
    );
  const rows = record.seats.map(({ id, name }) => {
    const position = record.positions.find(({ seat }) => seat === id);
    const vote = record.votes.find(({ seat }) => seat === id);
    return (
      <li>
        <div>
          <b>{name}</b> {vote && vote.pick !== position?.pick && <Tag tone="good">{say.moved}</Tag>}
          <p class="path">
            {stand(position)} <span class="soft">{minutes.dir === "rtl" ? "←" : "→"}</span> {stand(vote)}
          </p>
        </div>
        <div>
          {vote && <Prose text={vote.reason} />}
          {vote?.movedBy && <Note>{words.pair(say.movedBy, vote.movedBy)}</Note>}
        </div>
      </li>
    );
  });
  return (
    <>
      <Note>{say.movementKey}</Note>
      <ul class="movement">{rows}</ul>
    </>
  );
}

export function critique(minutes: Minutes): Html {
  const { record, words, say, seatName } = minutes;
  const { critique, verdict } = record;
  if (!critique) return null;
  return (
    <>
      <Note>{say.critic(officer(minutes, critique.seat, critique.standsInFor))}</Note>
      <Facts
        rows={[
          [words.deliberation.sharedBlindSpot, <Prose text={critique.sharedAssumption} />],
          [words.deliberation.allMissed, <Prose text={critique.overlooked} />],
          [say.question, <b>{critique.question}</b>],
          [say.reply, <Prose text={verdict.answerToCritique} />],
        ]}
      />
      <div class="panel">
        <h3>{say.weaknesses}</h3>
        <Facts rows={critique.challenges.map(({ seat, weakness }) => [seatName(seat), weakness])} />
      </div>
    </>
  );
}

/** A quotation that was not found gets no quotation marks and no file name. */
function tabled({ words, say }: Minutes, { fact, citation }: TabledFact): Html {
  if (!citation?.place) {
    return (
      <>
        {fact} {citation ? <Tag tone="warn">{words.evidence.notFound}</Tag> : <Tag>{say.onTheirWord}</Tag>}
      </>
    );
  }
  return (
    <>
      <p>{fact}</p>
      <Note>
        <bdi>{words.quoted(citation.quote)}</bdi> <cite dir="auto">{`${citation.source}, ${citation.place}`}</cite>
      </Note>
    </>
  );
}

export function facts(minutes: Minutes): Html {
  const { seats, positions, remarks } = minutes.record;
  const rows = seats.map(({ id, name }) => {
    const own = [...positions, ...remarks].filter(({ seat }) => seat === id).flatMap((one) => one.facts);
    return [name, bulletsOr(own.map((fact) => tabled(minutes, fact)))] as const;
  });
  return rows.some(([, own]) => own) ? <Facts rows={rows} /> : null;
}

export function positions(minutes: Minutes): Html {
  const { record, words, say, seatName, number } = minutes;
  const folds = record.positions.map((position) => (
    <Fold
      summary={
        <>
          <b>{seatName(position.seat)}</b> {optionTitle(minutes, position.pick)}
        </>
      }
    >
      <blockquote>
        <Prose text={position.stance} />
      </blockquote>
      <Facts
        rows={[
          [say.recommends, position.recommendation],
          [words.verdict.confidence, number(position.confidence)],
          [say.arguments, <Bullets items={position.arguments} />],
          [say.rationale, <Prose text={position.rationale} />],
        ]}
      />
    </Fold>
  ));
  return folds.length > 0 ? <div>{folds}</div> : null;
}

export function discussion({ record: { remarks }, words, say, seatName, number }: Minutes): Html {
  const rounds = [...new Set(remarks.map(({ round }) => round))].map((round) => (
    <>
      <h3>
        {words.stages.round} {number(round)}
      </h3>
      <ul class="movement">
        {remarks
          .filter((one) => one.round === round)
          .map(({ seat, remark, recommendation, confidence }) => (
            <li>
              <div>
                <b>{seatName(seat)}</b>
                <Note>{words.pair(words.verdict.confidence, number(confidence))}</Note>
              </div>
              <div>
                <Prose text={remark} />
                <Note>{words.pair(say.recommends, recommendation)}</Note>
              </div>
            </li>
          ))}
      </ul>
    </>
  ));
  return rounds.length > 0 ? <div>{rounds}</div> : null;
}
