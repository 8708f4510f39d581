import type { Citation, Evidence, Research } from "../../core/record/common.js";
import {
  Bullets,
  bulletsOr,
  Facts,
  Fold,
  type Html,
  Listing,
  Note,
  Notice,
  Prose,
  Tag,
  WebLink,
} from "../html/components.js";
import type { Reading } from "../reading.js";
import { parseStep, stepTitle } from "../step-keys.js";

/** A longer question is folded away, so that it does not bury the quotations. */
const LONG_QUESTION = 1500;

type Cited = Citation & { seat: string };

export function evidence(reading: Reading): Html {
  const { record, words, seatName } = reading;
  const say = words.evidence;
  const { documents, skipped, research } = record.evidence;
  const cited = record.positions.flatMap(({ seat, citations }) => citations.map((citation) => ({ ...citation, seat })));
  const found = cited.filter(({ place }) => place !== null);
  const question = (
    <blockquote>
      <Prose text={record.question} />
    </blockquote>
  );
  const absent = documents.length ? say.noQuotations : say.noDocuments;
  return (
    <>
      <h3>{say.said}</h3>
      {record.question.length > LONG_QUESTION ? (
        <Fold summary={say.characters(reading.number(record.question.length))}>{question}</Fold>
      ) : (
        question
      )}
      <h3>{say.documents}</h3>
      <Note>{found.length ? say.checked : absent}</Note>
      {quotations(reading, found)}
      {notFound(
        reading,
        cited.filter(({ place }) => place === null),
      )}
      <Listing title={say.skipped} items={skipped.map(({ name, reason }) => <bdi>{`${name} – ${reason}`}</bdi>)} />
      <div class="folds">
        <Fold summary={<b>{say.assumed}</b>}>
          <Facts rows={record.positions.map(({ seat, assumptions }) => [seatName(seat), bulletsOr(assumptions)])} />
        </Fold>
        {documents.length > 0 && <Fold summary={<b>{say.given}</b>}>{given(reading, record.evidence)}</Fold>}
        {research.map((enquiry) => (
          <Fold summary={<b>{words.pair(words.stages.research, seatName(enquiry.seat))}</b>}>
            {enquiryOf(reading, enquiry)}
          </Fold>
        ))}
      </div>
    </>
  );
}

/** Items that are alike under `keyOf`, together, in order of first appearance. */
function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

function quotations({ words, seatName }: Reading, found: Cited[]): Html[] {
  return grouped(found, ({ source, place, quote }) => [source, place, quote]).map((uses) => (
    <figure class="citation">
      <blockquote>
        <Prose foreign text={uses[0].quote} />
        <cite dir="auto">{`${uses[0].source}, ${uses[0].place}`}</cite>
      </blockquote>
      <figcaption>
        {uses.map(({ seat, point }) => (
          <p>{words.pair(seatName(seat), point)}</p>
        ))}
      </figcaption>
    </figure>
  ));
}

/** No quotation marks and no file name: nothing that a reader could take for a citation. */
function notFound({ words, seatName }: Reading, missing: Cited[]): Html {
  return missing.length === 0 ? null : (
    <Notice>
      <p>
        <b>{words.evidence.notFound}</b>
        <br />
        {words.evidence.notFoundIntro}
      </p>
      <Bullets
        items={missing.map(({ seat, quote }) => (
          <>
            {words.pair(seatName(seat), "")}
            <s dir="auto">{quote}</s>
          </>
        ))}
      />
    </Notice>
  );
}

function given({ words, number, share, list, seatName }: Reading, { documents, given }: Evidence): Html {
  const say = words.evidence;
  const readerName = (step: string): string => {
    const { stage, seat } = parseStep(step);
    return stage === "advise" && seat ? seatName(seat) : stepTitle(step, words, seatName);
  };
  const sizes = new Map(documents.map(({ name, characters }) => [name, characters]));
  const partsOf = (parts: Evidence["given"][number]["parts"]): Html => {
    const received = new Set(parts.map(({ source }) => source));
    const left = documents.map(({ name }) => name).filter((name) => !received.has(name));
    const items = parts.map(({ source, characters, places }) => (
      <>
        <bdi>{source}</bdi> – {say.characters(share(characters, sizes.get(source) ?? characters))}{" "}
        <bdi class="soft">{places.join(", ")}</bdi>
      </>
    ));
    return <Bullets items={left.length ? [...items, words.pair(say.notGiven, left.join(", "))] : items} />;
  };
  return (
    <>
      <p dir="auto">
        {documents.map(({ name, characters }) => `${name} (${say.characters(number(characters))})`).join(" · ")}
      </p>
      {grouped(given, ({ whole, parts }) => [whole, parts]).map((readers) => (
        <>
          <h4>{list(readers.map(({ reader }) => readerName(reader)))}</h4>
          {readers[0].whole ? <p>{say.whole}</p> : partsOf(readers[0].parts)}
        </>
      ))}
    </>
  );
}

function enquiryOf({ words }: Reading, { queries, passages, searchedWeb, web }: Research): Html {
  const say = words.evidence;
  const findings = web.map(({ finding, url, confirmed }) => (
    <>
      {finding} <WebLink address={url} /> {!confirmed && <Tag tone="warn">{say.unconfirmed}</Tag>}
    </>
  ));
  return (
    <>
      <Facts
        rows={[
          [say.queries, bulletsOr(queries.map((query) => <bdi>{query}</bdi>))],
          [say.passages, bulletsOr(passages.map(({ source, place }) => <bdi>{`${source}, ${place}`}</bdi>))],
          [say.web, bulletsOr(findings)],
        ]}
      />
      {!searchedWeb && <Note>{say.noWeb}</Note>}
    </>
  );
}
