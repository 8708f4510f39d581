import type { SeatedMember, UnseatedMember } from "../../core/record/committee.js";
import {
  bulletsOr,
  Code,
  Facts,
  Fold,
  type Html,
  Listing,
  Note,
  Prose,
  Table,
  Tag,
  WebLink,
} from "../html/components.js";
import { Spending } from "../html/envelope.js";
import { stepTitle } from "../step-keys.js";
import type { Minutes } from "./reading.js";

/** How the meeting was made up, for a reader who wants to check it. */

export function members({ record, words, say, number }: Minutes): Html {
  const fold = ({ name, role, persona, relevance, model }: UnseatedMember & { model?: string }): Html => (
    <Fold
      summary={
        <>
          <b>{name}</b> <bdi class="soft">{role}</bdi>
        </>
      }
    >
      <Prose foreign text={persona} />
      {relevance && <Note>{`${words.pair(say.relevance, number(relevance.score))} · ${relevance.reason}`}</Note>}
      {model && (
        <Note>
          <Code>{model}</Code>
        </Note>
      )}
    </Fold>
  );
  return (
    <>
      <Prose foreign text={record.institution.description} />
      {record.seats.map(fold)}
      {record.unseated.length > 0 && <h3>{say.unseated}</h3>}
      {record.unseated.map(fold)}
    </>
  );
}

export function personaChecks({ record: { drift, seats }, words, say, seatName, number }: Minutes): Html {
  if (!drift?.checks.length) return null;
  const stages = (["position", "critique", "vote"] as const).filter((stage) =>
    drift.checks.some(({ step }) => step.startsWith(stage)),
  );
  const cell = (seat: string, stage: string): Html | string => {
    const check = drift.checks.find((one) => one.seat === seat && one.step.startsWith(stage));
    if (!check) return "";
    if (check.score === null) return words.unknown;
    return check.askedAgain ? <Tag tone="warn">{number(check.score)}</Tag> : number(check.score);
  };
  return (
    <>
      <Note>{say.checksIntro(number(drift.threshold))}</Note>
      <Table
        numeric
        columns={["", ...stages.map((stage) => words.stages[stage])]}
        rows={seats.map(({ id, name }) => [name, ...stages.map((stage) => cell(id, stage))])}
      />
      {drift.checks.map(
        ({ step, reason, askedAgain }) =>
          askedAgain && (
            <Fold summary={<b>{stepTitle(step, words, seatName)}</b>}>
              <Facts
                rows={[
                  [say.firstAnswer, <Prose text={askedAgain.first} />],
                  [words.stages.drift, reason],
                  [say.secondAnswer, <Prose text={askedAgain.second ?? say.noSecond} />],
                ]}
              />
            </Fold>
          ),
      )}
    </>
  );
}

/** Nothing for a seat that had no documents. */
function received({ record, words, say, number }: Minutes, { id, privateDocuments }: SeatedMember): Html {
  const { documents, given } = record.evidence;
  const reading = given.find(({ reader }) => reader.endsWith(`/${id}`));
  if (!reading) return null;
  const common = documents
    .map(({ name }) => name)
    .filter((name) => !record.seats.some((seat) => seat.privateDocuments.includes(name)));
  const passages = reading.parts.map(
    ({ source, characters, places }) =>
      `${source} – ${words.evidence.characters(number(characters))}: ${places.join(", ")}`,
  );
  const lines = [
    common.join(", "),
    privateDocuments.length > 0 && words.pair(say.privately, privateDocuments.join(", ")),
    ...passages,
  ];
  return bulletsOr(lines.filter(Boolean).map((line) => <bdi>{line}</bdi>));
}

export function evidence(minutes: Minutes): Html {
  const { record, words, seatName } = minutes;
  const say = words.evidence;
  const { given, skipped, research } = record.evidence;
  return (
    <>
      <Fold summary={<b>{say.said}</b>}>
        <blockquote>
          <Prose text={record.question} />
        </blockquote>
      </Fold>
      {record.brief.gaps.length > 0 && (
        <Fold summary={<b>{words.findings.gaps}</b>}>{bulletsOr(record.brief.gaps)}</Fold>
      )}
      {given.length > 0 && (
        <Fold summary={<b>{say.given}</b>}>
          <Facts rows={record.seats.map((seat) => [seat.name, received(minutes, seat)])} />
        </Fold>
      )}
      {research.map(({ seat, queries, passages, searchedWeb, web }) => {
        const findings = web.map(({ finding, url, confirmed }) => (
          <>
            {finding} <WebLink address={url} /> {!confirmed && <Tag tone="warn">{say.unconfirmed}</Tag>}
          </>
        ));
        return (
          <Fold summary={<b>{words.pair(words.stages.research, seatName(seat))}</b>}>
            <Facts
              rows={[
                [say.queries, queries.join(" · ")],
                [say.passages, passages.map(({ source, place }) => `${source}, ${place}`).join(" · ")],
                [say.web, searchedWeb ? bulletsOr(findings) : say.noWeb],
              ]}
            />
          </Fold>
        );
      })}
      <Listing title={say.skipped} items={skipped.map(({ name, reason }) => <bdi>{`${name} – ${reason}`}</bdi>)} />
    </>
  );
}

export function about(minutes: Minutes): Html {
  const { record, words } = minutes;
  return (
    <>
      <Spending record={record} voice={minutes} />
      <footer class="folds soft">
        <Code>decision-council · {record.id}</Code> · {words.pair(words.usage.seed, String(record.seed))}
      </footer>
    </>
  );
}
