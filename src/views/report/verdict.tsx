import { bulletsOr, Facts, Figures, type Html, Note, Notice, Prose } from "../html/components.js";
import {
  calibration,
  caveats,
  confidenceLimits,
  countResult,
  departure,
  firstAgreement,
  marginOf,
  type Reading,
  votesFor,
} from "../reading.js";
import { confidenceOf, optionTitle } from "./option.js";

export function masthead({ record, words, date }: Reading): Html {
  const { brief } = record;
  const facts = [
    date(record.startedAt),
    words.modes[record.mode],
    words.pair(words.verdict.stakes, words.levels[brief.stakes]),
    words.reversibility[brief.reversibility],
  ];
  return (
    <header>
      <p class="eyebrow">{words.title}</p>
      <h1>{brief.decision}</h1>
      <Note>{facts.join(" · ")}</Note>
    </header>
  );
}

export function verdict(reading: Reading): Html {
  const { record, words, date } = reading;
  const { verdict, brief } = record;
  const say = words.verdict;
  const departed = departure(reading);
  const count = countResult(record.tally, reading, (id) => (id === verdict.pick ? id : reading.optionName(id)));
  const limits = confidenceLimits(reading);
  const notes = [...caveats(reading), ...earlierVerdicts(reading)];
  return (
    <>
      <div class="recommendation">
        <p class="pick">{optionTitle(reading, verdict.pick)}</p>
        <Prose text={verdict.recommendation} />
      </div>
      {headlineFigures(reading)}
      {departed && (
        <Notice>
          <p>
            <b>{departed.label}</b>
          </p>
          <p>{count}</p>
          <Prose text={departed.reason} />
        </Notice>
      )}
      <Facts
        rows={[
          [say.firstStep, <b>{verdict.firstStep}</b>],
          [say.why, <Prose text={verdict.reasoning} />],
          [say.confidence, <Prose text={`${verdict.confidence.reason}\n\n${limits}`} />],
          [words.count.heading, departed ? firstAgreement(reading) : `${count} ${firstAgreement(reading)}`],
          [say.successTest, brief.successTest],
          [say.reviewDate, date(brief.reviewDate)],
          [words.caveats.heading, bulletsOr(notes)],
        ]}
      />
    </>
  );
}

function headlineFigures(reading: Reading): Html {
  const { record, words, number, percent, share } = reading;
  const { confidence, chance, pick } = record.verdict;
  const { tally, firstTally, reviews } = record;
  const margin = marginOf(tally);
  const before = words.pair(words.agreement.before, share(votesFor(firstTally, pick), firstTally.ballots));
  return (
    <Figures
      items={[
        {
          label: words.verdict.confidence,
          value: `${number(confidence.value)}/100`,
          note: words.levels[confidence.level],
        },
        {
          label: words.verdict.chance,
          value: chance === null ? words.unknown : percent(chance),
          note: [chance === null ? "" : words.verdict.median, calibration(reading)].filter(Boolean).join(" · "),
        },
        {
          label: words.count.forPick,
          value: share(votesFor(tally, pick), tally.ballots),
          note: [margin === "clear" ? "" : words.count.margins[margin], reviews.length ? before : ""]
            .filter(Boolean)
            .join(" · "),
        },
      ]}
    />
  );
}

function earlierVerdicts(reading: Reading): string[] {
  const { record, words } = reading;
  const earlier = record.escalation?.earlier.verdict;
  return [
    earlier &&
      `${words.pair(words.caveats.earlier, reading.optionName(earlier.pick))} · ${confidenceOf(reading, earlier.confidence.value)}`,
    record.revisits && words.pair(words.caveats.revisits, record.revisits),
  ].filter((note) => typeof note === "string");
}
