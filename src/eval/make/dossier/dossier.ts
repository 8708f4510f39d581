import { at, type Dice, firstAccepted, roundTo } from "../dice.js";
import { cheapest, type Made, rankOf } from "../made.js";
import { allowedCostsOf, costsOf } from "./costing.js";
import { type Draft, drawDraft, readingOf, readingWith } from "./draft.js";
import { papersOf } from "./papers.js";
import { dateOf, drawSetting, LEVELS, type Setting } from "./setting.js";

export function makeDossier(dice: Dice, difficulty: number): Made {
  const level = at(LEVELS, difficulty - 1);
  const setting = drawSetting(dice, level);
  // Both are drawn before any draft, so that neither the place in the list nor the headline price gives the answer away.
  const [winner, headlineRank] = [dice.whole(0, level.options - 1), dice.whole(0, level.options - 1)];
  const { draft, key } = firstAccepted(() => {
    const draft = drawDraft(dice, setting, winner);
    if (rankOf(costsOf(readingWith(draft, [])), winner) !== headlineRank) return null;
    if (cheapest(allowedCostsOf(readingOf(draft))) !== winner) return null;
    const key = keyOf(draft, winner);
    return key.traps.filter(({ leadsTo }) => leadsTo).length >= level.deciding ? { draft, key } : null;
  });
  const { firms } = setting;
  return {
    question: questionOf(dice, setting),
    options: firms,
    answer: at(firms, winner),
    papers: papersOf(dice, draft),
    key,
  };
}

function keyOf(draft: Draft, winner: number): Made["key"] {
  const { firms, family } = draft.setting;
  const truth = readingOf(draft);
  const [headlines, costs, allowed] = [costsOf(readingWith(draft, [])), costsOf(truth), allowedCostsOf(truth)];
  return {
    family: family.name,
    values: firms.map((option, index) => ({
      option,
      headline: roundTo(1, at(headlines, index)),
      cost: roundTo(1, at(costs, index)),
      allowed: allowed[index] !== Infinity,
    })),
    traps: draft.traps.map((trap) => {
      const misled = cheapest(allowedCostsOf(readingOf(draft, trap)));
      const option = trap.option === null ? null : at(firms, trap.option);
      return { kind: trap.kind, option, detail: trap.detail, leadsTo: misled === winner ? null : at(firms, misled) };
    }),
  };
}

function questionOf(dice: Dice, setting: Setting): string {
  const { buyer, family, firms, year, signingDay } = setting;
  return [
    dice.pick([`I run purchasing at ${buyer}.`, `I am the operations director of ${buyer}.`]),
    `We have ${firms.length} offers for ${family.need}, and the papers are attached.`,
    `Take today to be ${dateOf(setting, signingDay)}: one of the offers must be signed now, as it stands, with no more negotiation.`,
    `The goal is the lowest total still to pay for the 36 months from 1 January ${year}, undiscounted and before VAT, on our approved volumes and while meeting our requirements as they now stand.`,
    dice.pick(["Which offer should we sign?", "Which one do we sign?"]),
  ].join(" ");
}
