import { Badge, bulletsOr, Facts, Figures, type Html, Note, Notice, Prose, Tag } from "../html/components.js";
import { countResult, marginOf, votesFor } from "../reading.js";
import {
  limitsLine,
  type Minutes,
  meetingCaveats,
  objections,
  officer,
  resolutionIn,
  shortfall,
  supportBefore,
} from "./reading.js";

/** The top of the minutes: what was decided, and who disagreed. */

export function badge({ record }: Minutes, option: string): Html {
  return <Badge lead={option === record.verdict.pick}>{option}</Badge>;
}

export function optionTitle(minutes: Minutes, option: string): Html {
  return (
    <>
      {badge(minutes, option)} {minutes.optionLabel(option)}
    </>
  );
}

export function masthead({ record, words, say, date, list }: Minutes): Html {
  return (
    <header>
      <p class="eyebrow">
        {say.title} · <bdi>{record.institution.name}</bdi>
      </p>
      <h1>{record.brief.decision}</h1>
      <Note>
        {date(record.startedAt)} · {words.pair(say.present, list(presentNames(record)))}
      </Note>
    </header>
  );
}

function presentNames({ seats, positions, remarks }: Minutes["record"]): string[] {
  const heard = [...positions, ...remarks].map(({ seat }) => seat);
  return seats.filter(({ id }) => heard.includes(id)).map(({ name }) => name);
}

function figures(minutes: Minutes): Html {
  const { record, words, say, number, percent, share } = minutes;
  const { tally, verdict } = record;
  const { confidence, chance, pick } = verdict;
  if (!tally || !confidence || pick === null) return null;
  const close = marginOf(tally) === "close" ? `${words.count.margins.close} · ` : "";
  return (
    <Figures
      items={[
        {
          label: say.votesFor,
          value: share(votesFor(tally, pick), tally.ballots),
          note: close + supportBefore(minutes),
        },
        {
          label: words.verdict.confidence,
          value: `${number(confidence.value)}/100`,
          note: words.levels[confidence.level],
        },
        { label: words.verdict.chance, value: chance === null ? words.unknown : percent(chance), note: say.median },
      ]}
    />
  );
}

export function resolution(minutes: Minutes): Html {
  const { record, words, say, seatName, date, number } = minutes;
  const { verdict, brief, tally } = record;
  const { title, text } = resolutionIn(minutes);
  const lacking = shortfall(minutes);
  const unvoted =
    !tally &&
    verdict.confidence &&
    `${number(verdict.confidence.value)}/100 (${words.levels[verdict.confidence.level]})`;
  const actions = verdict.actions.map(({ action, owner }) => (
    <>
      <b>{words.pair(seatName(owner), "")}</b>
      {action}
    </>
  ));
  return (
    <>
      {lacking && <Notice>{lacking}</Notice>}
      <div class={verdict.pick === null ? "recommendation undecided" : "recommendation"}>
        <p class="pick">{verdict.pick === null ? title : optionTitle(minutes, verdict.pick)}</p>
        <Prose text={text} />
      </div>
      {figures(minutes)}
      <Facts
        rows={[
          [words.verdict.why, <Prose text={verdict.reasoning} />],
          [words.count.heading, tally?.decidedBy === "confidence" && countResult(tally, minutes, minutes.optionName)],
          [words.verdict.confidence, [unvoted, limitsLine(minutes)].filter(Boolean).join(" · ")],
          [say.actions, bulletsOr(actions)],
          [words.findings.breaker, bulletsOr(verdict.reopenIf)],
          [words.verdict.successTest, brief.successTest],
          [words.verdict.reviewDate, date(brief.reviewDate)],
          [say.writtenBy, officer(minutes, verdict.speaker, verdict.standsInFor)],
          [words.caveats.heading, bulletsOr(meetingCaveats(minutes))],
        ]}
      />
    </>
  );
}

export function minority(minutes: Minutes): Html {
  const { record, words, say, seatName, number } = minutes;
  if (!record.tally) return null;
  return (
    <>
      {record.verdict.minority.length === 0 && <p>{say.unanimous}</p>}
      {objections(record).map(({ seat, source, pick, confidence, words: said, reply, cameRound }) => (
        <article class="statement">
          <h3>
            {seatName(seat)} {cameRound && <Tag>{say.cameRound}</Tag>}
          </h3>
          <p>
            {optionTitle(minutes, pick)}{" "}
            <span class="soft">
              · {source === "ballot" ? words.stages.vote : words.dissent.sources.position} ·{" "}
              {words.pair(words.verdict.confidence, number(confidence))}
            </span>
          </p>
          <blockquote>
            <Prose text={said} />
          </blockquote>
          {reply && <Note>{words.pair(say.reply, reply)}</Note>}
        </article>
      ))}
    </>
  );
}
