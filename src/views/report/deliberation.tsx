import type { Position, Review, Section } from "../../core/record/council.js";
import { Bullets, bulletsOr, Code, Facts, Fold, type Html, Note, Prose, Table } from "../html/components.js";
import type { Reading } from "../reading.js";
import { confidenceOf, optionBadge, optionFigures, optionTitle } from "./option.js";

export function analyses(reading: Reading): Html {
  return <div>{reading.record.positions.map((position) => analysis(reading, position))}</div>;
}

function seatLine(reading: Reading, seat: string, { pick, confidence }: { pick: string; confidence: number }): Html {
  return (
    <>
      <b>{reading.seatName(seat)}</b> {optionBadge(reading, pick)}{" "}
      <span class="soft">{confidenceOf(reading, confidence)}</span>
    </>
  );
}

function analysis(reading: Reading, position: Position): Html {
  const { words, percent } = reading;
  const { proposal } = position;
  const chances = Object.entries(position.chances).map(([option, chance]) => [option, percent(chance)] as const);
  return (
    <Fold summary={seatLine(reading, position.seat, position)}>
      <p>{optionTitle(reading, position.pick)}</p>
      <blockquote>
        <Prose text={position.summary} />
      </blockquote>
      <Bullets items={position.arguments} />
      {position.analysis.map(lensSection)}
      <div class="panel">
        <Facts
          rows={[
            [words.deliberation.proposal, proposal && words.pair(proposal.label, proposal.description)],
            [words.deliberation.wouldChangeMind, position.wouldChangeMind],
            [words.findings.unknowns, bulletsOr(position.unknowns)],
            [words.verdict.chance, chances.length > 0 && optionFigures(reading, chances)],
          ]}
        />
      </div>
      <Note>
        <Code>{position.model}</Code>
      </Note>
    </Fold>
  );
}

function lensSection({ title, shape, columns, rows }: Section): Html {
  return rows.length === 0 ? null : (
    <>
      <h4>{title}</h4>
      {shape === "table" && <Table columns={columns} rows={rows} />}
      {shape === "list" && <Bullets items={rows.flat()} />}
      {shape === "text" && <Prose text={rows.flat().join("\n\n")} />}
    </>
  );
}

export function reviews(reading: Reading): Html {
  const { record, words, share } = reading;
  const say = words.deliberation;
  return record.reviews.length === 0 ? null : (
    <>
      <Note>
        {say.reviewsIntro} {record.meanConsensus !== null && words.pair(say.consensus, share(record.meanConsensus, 5))}
      </Note>
      {record.reviews.map((review) => blindReview(reading, review))}
    </>
  );
}

function blindReview(reading: Reading, review: Review): Html {
  const { words, seatName } = reading;
  const say = words.deliberation;
  return (
    <Fold summary={seatLine(reading, review.seat, review.ballot)}>
      <Facts
        rows={[
          [words.dissent.sources.ballot, review.ballot.reason],
          [
            say.ranking,
            <ol class="ranking">
              {review.ranking.map((seat) => (
                <li>{seatName(seat)}</li>
              ))}
            </ol>,
          ],
          [say.weakPoint, review.weakPoint],
          [say.allMissed, review.allMissed],
          [say.consensus, reading.share(review.consensus, 5)],
        ]}
      />
    </Fold>
  );
}

export function debate(reading: Reading): Html {
  const { record, words } = reading;
  if (!record.debate) return null;
  const { target, prosecution, defence } = record.debate;
  const say = words.deliberation;
  const charges = prosecution.charges.map(({ charge, wouldShowAs }) => (
    <>
      <p>{charge}</p>
      <Note>{words.pair(say.wouldShowAs, wouldShowAs)}</Note>
    </>
  ));
  return (
    <>
      <p>
        {words.pair(say.target, "")}
        {optionTitle(reading, target)}
      </p>
      <h3>{words.stages.prosecute}</h3>
      <Bullets items={charges} />
      <Facts
        rows={[
          [say.sharedBlindSpot, prosecution.sharedBlindSpot],
          [say.betterCourse, prosecution.betterCourse],
        ]}
      />
      <h3>{words.stages.defend}</h3>
      {defence ? (
        <Facts
          rows={[
            [say.concessions, bulletsOr(defence.concessions)],
            [say.rebuttals, bulletsOr(defence.rebuttals)],
            [say.remainingRisk, defence.remainingRisk],
          ]}
        />
      ) : (
        <p>{say.noDefence}</p>
      )}
    </>
  );
}
