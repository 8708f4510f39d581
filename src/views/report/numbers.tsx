import type { Science } from "../../core/record/council.js";
import { Bars, Ranges } from "../html/charts.js";
import { Bullets, type Html, Note, Prose, Tag } from "../html/components.js";
import type { Reading } from "../reading.js";
import { optionFigures, optionTitle } from "./option.js";

function optionRow(
  reading: Reading,
  option: string,
  value: number,
): { label: Html; lead: boolean; value: number; figure: string } {
  const lead = option === reading.record.verdict.pick;
  return { label: optionTitle(reading, option), lead, value, figure: reading.number(value) };
}

export function feasibility(reading: Reading): Html {
  const { record, words, number, percent } = reading;
  const say = words.feasibility;
  const charts = record.positions.flatMap(({ seat, feasibility }) => {
    if (!feasibility) return [];
    const rows = feasibility.scores.map(({ option, score, reach, impact, confidence, effort }) => ({
      ...optionRow(reading, option, score),
      note: `${say.reach} ${number(reach)} · ${say.impact} ${number(impact)} · ${words.verdict.confidence} ${percent(confidence)} · ${say.effort} ${number(effort)}`,
    }));
    const facts = feasibility.missingFacts.map(({ fact, decisive }) => (
      <>
        {fact} {decisive && <Tag tone="warn">{words.findings.decisive}</Tag>}
      </>
    ));
    return (
      <>
        <h3>{reading.seatName(seat)}</h3>
        <Bars rows={rows} />
        {facts.length > 0 && <h4>{words.findings.unknowns}</h4>}
        <Bullets items={facts} />
      </>
    );
  });
  return charts.length === 0 ? null : (
    <>
      <Note>{say.intro}</Note>
      {charts}
    </>
  );
}

export function science(reading: Reading): Html {
  const { record, words, number } = reading;
  const { science } = record;
  if (!science) return null;
  const say = words.science;
  const unknowns = science.unknowns.map(({ question, howToFindOut, value }, index) => ({
    label: question,
    note: howToFindOut,
    value,
    figure: number(value),
    lead: index === 0,
  }));
  return (
    <>
      <Note>{say.intro}</Note>
      <Prose text={science.basis} />
      <p>
        <b>{words.pair(say.unit, science.unit)}</b>
      </p>
      <h3>{say.expected}</h3>
      <Note>{say.expectedKey}</Note>
      {expectedValues(reading, science)}
      <h3>{say.scenarios}</h3>
      {scenarioPayoffs(reading, science)}
      <h3>{say.regret}</h3>
      <Note>{say.regretKey}</Note>
      <Bars rows={science.options.map(({ option, maxRegret }) => optionRow(reading, option, maxRegret))} />
      <h3>{say.flips}</h3>
      {science.flips.length ? flips(reading, science) : <p>{say.noFlips}</p>}
      <h3>{say.worthKnowing}</h3>
      <Note>{words.pair(say.perfect, number(science.perfectInformationValue))}</Note>
      <Bars rows={unknowns} most={Math.max(science.perfectInformationValue, ...unknowns.map(({ value }) => value))} />
    </>
  );
}

function expectedValues(reading: Reading, { options, scenarios }: Science): Html {
  const { words, number, list } = reading;
  const say = words.science;
  const rows = options.map(({ option, expectedValue, worstCase, dominatedBy }) => {
    const best = Math.max(expectedValue, ...scenarios.flatMap(({ payoffs }) => payoffs[option] ?? []));
    const note = [
      words.pair(say.worst, number(worstCase)),
      words.pair(say.best, number(best)),
      ...(dominatedBy.length ? [words.pair(say.dominated, list(dominatedBy))] : []),
    ].join(" · ");
    return { ...optionRow(reading, option, expectedValue), low: worstCase, high: best, note };
  });
  return <Ranges rows={rows} />;
}

function scenarioPayoffs(reading: Reading, { options, scenarios }: Science): Html[] {
  const { words, number, percent } = reading;
  const figure = (payoff: number | undefined): string => (payoff === undefined ? words.unknown : number(payoff));
  return scenarios.map(({ name, probability, payoffs }) => (
    <figure class="scenario">
      <p>
        <b dir="ltr">{percent(probability)}</b> {name}
      </p>
      {optionFigures(
        reading,
        options.map(({ option }) => [option, figure(payoffs[option])]),
      )}
    </figure>
  ));
}

function flips({ words, percent, optionName, dir }: Reading, science: Science): Html {
  const rows = science.flips.map(({ scenario, from, at, to }) => ({
    label: scenario,
    figure: dir === "rtl" ? percent(at) : `${percent(from)} → ${percent(at)}`,
    note: words.science.flip(optionName(to), percent(from), percent(at)),
    low: Math.min(from, at),
    high: Math.max(from, at),
    value: from,
    threshold: at,
  }));
  return <Ranges rows={rows} most={100} />;
}
