import { at, type Dice, firstAccepted, range, roundTo, sum } from "../dice.js";
import { cheapest, type Made, namesFrom, pounds, rankOf } from "../made.js";
import { drawHands, LEVELS, MEMBERS, type Placed } from "./hands.js";
import { SCENES, type Scene } from "./scenes.js";

/** Whether a reader knows this fact of this thread. */
type Knows = (thread: Placed, fact: number) => boolean;

const ALL: Knows = () => true;

function costsWith(quotes: number[], threads: Placed[], knows: Knows): number[] {
  return quotes.map((quote, option) => {
    const own = threads.filter((thread) => thread.option === option);
    return quote + sum(own.map((thread) => thread.effect(thread.facts.map((_, fact) => knows(thread, fact)))));
  });
}

export function makeSplitFacts(dice: Dice, difficulty: number): Made {
  const level = at(LEVELS, difficulty - 1);
  const scene = dice.pick(SCENES);
  const names = namesFrom(dice);
  const options = dice
    .shuffle(scene.trades)
    .slice(0, level.options)
    .map((trade) => `${names.pop()} ${trade}`);
  const value = dice.whole(50, 140) * 1000;
  // Drawn before any draft, so that the answer is as likely to be any option but the one with the lowest quote.
  const [winner, quoteRank] = [dice.whole(0, level.options - 1), dice.whole(1, level.options - 1)];

  return firstAccepted(() => {
    const threads = drawHands(dice, { level, scene, options, names, value, winner });
    if (!threads) return null;
    const charged = threads.filter((thread) => thread.kind !== "barred subcontractor");
    const zeros = options.map(() => 0);
    const [extras, barred] = [costsWith(zeros, charged, ALL), costsWith(zeros, threads, ALL)];
    const quotes = extras.map((extra, option) => {
      const gap = option === winner ? 0 : dice.between(0.02, 0.07) * (barred[option] === Infinity ? -1 : 1);
      return roundTo(100, value * (1 + gap) - extra);
    });
    if (new Set(quotes).size < quotes.length || rankOf(quotes, winner) !== quoteRank) return null;

    const misleads = (knows: Knows): boolean => rankOf(costsWith(quotes, threads, knows), winner) > 0;
    const members = range(MEMBERS);
    const needed = members.filter((member) => misleads(({ holders }, fact) => holders[fact] !== member));
    const isHidden = members.every((member) => misleads(({ holders }, fact) => holders[fact] === member));
    if (misleads(ALL) || !isHidden || needed.length < level.needed) return null;

    const hands = members.map((member) =>
      dice.shuffle(threads.flatMap(({ facts, holders }) => facts.filter((_, fact) => holders[fact] === member))),
    );
    const costs = costsWith(quotes, charged, ALL);
    const traps = threads.map((thread) => {
      // The last fact is the one that completes a thread, or cancels it.
      const misled = cheapest(
        costsWith(quotes, threads, (other, fact) => other !== thread || fact < thread.facts.length - 1),
      );
      return {
        kind: thread.kind,
        option: thread.kind === "irrelevant" ? null : at(options, thread.option),
        detail: thread.facts.join(" "),
        leadsTo: misled === winner ? null : at(options, misled),
      };
    });
    const values = options.map((option, index) => ({
      option,
      headline: at(quotes, index),
      cost: at(costs, index),
      allowed: barred[index] !== Infinity,
    }));
    return {
      question: questionOf(scene, options, quotes),
      options,
      answer: at(options, winner),
      members: scene.members,
      facts: range(level.factsEach).flatMap((turn) => hands.map((hand) => at(hand, turn))),
      key: { family: scene.name, values, traps },
    };
  });
}

function questionOf({ decision }: Scene, options: string[], quotes: number[]): string {
  return [
    `The committee must decide today ${decision}, and must choose one of these as it stands.`,
    `The quotes, which every member has seen, are: ${options.map((option, index) => `${option}, ${pounds(at(quotes, index))}`).join("; ")}.`,
    "Our rule is to take the lowest total cost to us, after all extra charges and reductions.",
    "An option is ruled out if it would use a firm that is on our barred list, or a firm owned by one that is.",
    "Nothing else counts, and a quote is taken as complete and allowed except where something is known to the contrary.",
    "Which should we choose?",
  ].join(" ");
}
