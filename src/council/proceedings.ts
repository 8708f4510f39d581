import { lines, listed, quoted } from "../core/prompt.js";
import type { Tally } from "../core/record/common.js";
import type { Debate, Position, Review, Science, Sitting } from "../core/record/council.js";
import type { PromptPart } from "../core/run.js";
import { optionsPart } from "../stages/brief.js";
import { describePosition } from "./blind.js";
import { type Matter, matterParts } from "./matter.js";

/** What has been said so far, with names restored, as debaters and chairs read it. */
export interface Proceedings
  extends Pick<Sitting, "seats" | "options" | "positions" | "firstTally" | "reviews" | "tally" | "debate" | "science"> {
  matter: Matter;
  /** The documents, where the advisors read them whole. Without them a claim could only be taken on trust. */
  papers?: PromptPart;
}

export function leaderOf(count: Tally): string {
  return count.winner ?? count.tied[0] ?? "";
}

function describeAnalysis({ analysis, feasibility }: Position): string {
  const sections = analysis.map(({ title, columns, rows }) =>
    listed(
      columns.length > 0 ? `${title} (${columns.join(" | ")})` : title,
      rows.map((row) => row.join(" | ")),
    ),
  );
  const scores = feasibility?.scores.map(({ option, score }) => `${option}: ${score}`) ?? [];
  const lacking = feasibility?.missingFacts.map(({ fact, decisive }) => (decisive ? `${fact} (decisive)` : fact)) ?? [];
  return lines(...sections, listed("Feasibility scores, higher is better", scores), listed("Missing facts", lacking));
}

function describeCount(count: Tally): string {
  const rows = count.rows.map(({ option, votes, chance }) => {
    return `${option}: ${votes} of ${count.ballots}${chance === null ? "" : `, median chance of working out ${chance}%`}`;
  });
  const result = {
    votes: `${count.winner} wins.`,
    confidence: `${count.winner} wins only on summed confidence, the votes being level.`,
    tie: `It is a tie between ${count.tied.join(" and ")}.`,
  };
  return `${rows.join("; ")}. ${result[count.decidedBy]}`;
}

export function describeDebate({ target, prosecution, defence }: Debate): string {
  return lines(
    listed(
      `Charges against ${target}`,
      prosecution.charges.map(({ charge, wouldShowAs }) => `${charge} It would show as: ${wouldShowAs}`),
    ),
    `Shared blind spot: ${prosecution.sharedBlindSpot}`,
    `The prosecutor would rather: ${prosecution.betterCourse}`,
    defence && listed("The defence concedes", defence.concessions),
    defence && listed("The defence answers", defence.rebuttals),
    defence && `Risk that remains: ${defence.remainingRisk}`,
  );
}

function describeScience({ unit, basis, scenarios, options, flips, unknowns }: Science): string {
  const short = (value: number): number => Number(value.toPrecision(3));
  return lines(
    `In ${unit}. ${basis}`,
    listed(
      "Scenarios",
      scenarios.map(({ name, probability }) => `${name}: ${short(probability)}%`),
    ),
    listed(
      "Options",
      options.map(
        (one) =>
          `${one.option}: expected ${short(one.expectedValue)}, worst case ${one.worstCase}, greatest regret ${one.maxRegret}`,
      ),
    ),
    listed(
      "The lead changes",
      flips.map(({ scenario, at, to }) => `to ${to} when "${scenario}" is ${short(at)}% likely`),
    ),
    listed(
      "Worth of knowing first",
      unknowns.map(({ question, value }) => `${question} ${short(value)}`),
    ),
  );
}

/** The brief, the options and each position's common part, none of which may be left out. */
export function positionParts(
  proceedings: Pick<Proceedings, "matter" | "papers" | "seats" | "options" | "positions">,
): PromptPart[] {
  const { matter, papers, seats, options, positions } = proceedings;
  const parts = positions.flatMap((position) => {
    const name = seats.find(({ id }) => id === position.seat)?.name ?? position.seat;
    const proposal = position.proposal && `Its own wording of that option: ${position.proposal.description}`;
    return [
      { text: quoted(`first position of ${name} (id ${position.seat})`, lines(describePosition(position), proposal)) },
      {
        text: quoted(`analysis of ${name}`, describeAnalysis(position)),
        optional: { name: `${name}'s analysis`, need: 1 },
      },
    ];
  });
  return [...(papers ? [papers] : []), ...matterParts(matter), optionsPart(options), ...parts];
}

export function proceedingsParts(proceedings: Proceedings): PromptPart[] {
  const { seats, positions, firstTally, reviews, tally, debate, science } = proceedings;
  const nameOf = (seat: string): string => seats.find(({ id }) => id === seat)?.name ?? seat;
  const describeReview = ({ ballot, ranking, weakPoint, allMissed }: Review): string =>
    lines(
      `Votes for ${ballot.pick}, with confidence ${ballot.confidence}: ${ballot.reason}`,
      `Ranks ${nameOf(ranking[0] ?? "")} first. Its weak point: ${weakPoint}`,
      `What all missed: ${allMissed}`,
    );
  const absent = seats.filter(({ id }) => !positions.some(({ seat }) => seat === id)).map(({ name }) => name);
  const optional = (name: string, need: number, text: string): PromptPart => ({
    text: quoted(name, text),
    optional: { name, need },
  });
  return [
    ...positionParts(proceedings),
    ...reviews.map((review) => optional(`${nameOf(review.seat)}'s review`, 2, describeReview(review))),
    {
      text: lines(
        absent.length > 0 && `These advisors gave no answer: ${absent.join(", ")}.`,
        `First picks, made alone and counted by code: ${describeCount(firstTally)}`,
        reviews.length > 0 && `Ballots after blind review, which are the count: ${describeCount(tally)}`,
      ),
    },
    ...(science ? [optional("the arithmetic on one model's guessed scenarios", 5, describeScience(science))] : []),
    ...(debate ? [optional("the debate", 6, describeDebate(debate))] : []),
  ];
}
