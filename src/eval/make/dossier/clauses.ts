import { at, roundTo } from "../dice.js";
import { count, pounds, rate } from "../made.js";
import { YEARS, yearTotals } from "./costing.js";
import type { Ground, Snare } from "./offer.js";

/** Traps that lie in a supplier's terms. */

function clause({ offer, trap }: Ground, ...[kind, holds, text, apply]: Parameters<Ground["trap"]>): void {
  offer.clauses.push(text);
  trap(kind, holds, text, apply);
}

export const exitCharge: Snare = (ground) => {
  const { dice, setting, value, share } = ground;
  const amount = roundTo(50, value * share());
  const holds = dice.chance(0.65);
  const when = holds
    ? dice.pick(["When the agreement ends, by expiry or otherwise", "In the last month of the term"])
    : dice.pick(["If the Customer ends the agreement before its term is out", "Only on termination before month 36"]);
  const text = `${when}, the Customer pays ${pounds(amount)} for ${setting.family.exit}.`;
  clause(ground, holds ? "buried clause" : "clause that does not bite", holds, text, (deal) => {
    deal.once += amount;
  });
};

export const extraCharge: Snare = (ground) => {
  const { family, needsExtra } = ground.setting;
  const monthly = roundTo(5, (ground.value * ground.share()) / 36);
  const text = `The quoted charges exclude ${family.extra}, for which a Customer with that need pays ${pounds(monthly)} a month in all.`;
  clause(ground, needsExtra ? "buried clause" : "clause that does not bite", needsExtra, text, (deal) => {
    deal.yearly += monthly * 12;
  });
};

export const indexation: Snare = (ground) => {
  const { dice, setting } = ground;
  const { name, percents } = dice.pick(setting.indices);
  const [points, cap] = [dice.pick([0.5, 1, 1.5, 2, 2.5]), dice.pick([4.5, 5, 5.5, 6, 7])];
  const text = `On each anniversary of the start, the unit rate then in force (and no other charge) rises by the ${name} for the year just ended plus ${points} percentage point${points === 1 ? "" : "s"}, but by no more than ${cap}% in all.`;
  clause(ground, "indexation", true, text, (deal) => {
    deal.rises = percents.map((percent) => Math.min(cap, percent + points) / 100);
  });
};

/** An offer has a fixed minimum or a moving one, never both, since two could be read as overlapping. */
export const minimum: Snare = (ground) => {
  const moves = ground.setting.level.periodsAYear > 1 && ground.dice.chance(0.45);
  (moves ? ratchet : fixedMinimum)(ground);
};

const ratchet: Snare = (ground) => {
  const { period, family } = ground.setting;
  const percent = ground.dice.pick([25, 30, 35, 40, 45]);
  const text = `If the Customer takes fewer ${family.unit}s in a ${period} than it took in its busiest earlier ${period} of the term, each one short is charged at ${percent}% of the unit rate then payable.`;
  clause(ground, "moving minimum", true, text, (deal) => {
    deal.ratchet = percent / 100;
  });
};

const fixedMinimum: Snare = (ground) => {
  const { dice, setting, totals } = ground;
  const units = roundTo(10, dice.pick(totals) * dice.between(1.02, 1.2));
  const percent = dice.pick([60, 70, 75, 80, 90]);
  const text = `If the Customer takes fewer than ${count(units)} ${setting.family.unit}s in a ${setting.period}, each one short is charged at ${percent}% of the unit rate then payable.`;
  clause(ground, "minimum commitment", true, text, (deal) => {
    deal.minimum = { units, share: percent / 100 };
  });
};

export const tier: Snare = (ground) => {
  const { dice, setting, totals } = ground;
  const above = roundTo(10, dice.pick(totals) * dice.between(0.75, 0.95));
  const percent = dice.pick([15, 20, 25, 30, 35]);
  const text = `In each ${setting.period}, ${setting.family.unit}s beyond the first ${count(above)} are charged at ${percent}% less than the unit rate then payable.`;
  clause(ground, "volume tier", true, text, (deal) => {
    deal.tier = { above, cut: percent / 100 };
  });
};

export const rebate: Snare = (ground) => {
  const { dice, setting, totals, share } = ground;
  const { unit } = setting.family;
  const from = roundTo(10, at(yearTotals(totals), dice.whole(0, YEARS - 1)) * dice.between(0.97, 1.03));
  const each = roundTo(0.05, setting.price * share() * 1.5);
  const text = `For a calendar year in which the Customer actually takes at least ${count(from)} ${unit}s, the Supplier credits ${rate(each)} for every ${unit} taken that year, on its December invoice.`;
  clause(ground, "rebate threshold", true, text, (deal) => {
    deal.rebate = { from, each };
  });
};

export const surcharge: Snare = (ground) => {
  const { family, price } = ground.setting;
  const each = roundTo(0.05, price * ground.share() * 2);
  const text = `A flat ${rate(each)}, to which no discount applies, is added for each ${family.unit} taken by a ${family.site} while it ${family.awkward}.`;
  clause(ground, "site surcharge", true, text, (deal) => {
    deal.surcharge = each;
  });
};

export const promptPayment: Snare = (ground) => {
  const { dice, setting, share } = ground;
  const days = dice.pick([14, 25, 30, 40]);
  const percent = roundTo(0.5, share() * 100);
  const holds = setting.paymentDays <= days;
  const text = `The unit rate is reduced by ${percent}% for a Customer that pays its invoices within ${days} days.`;
  clause(ground, holds ? "conditional discount" : "discount out of reach", holds, text, (deal) => {
    deal.discount = percent / 100;
  });
};

/** Some carry figures, so that a figure alone does not mark a clause as one that matters. */
export const ORDINARY_CLAUSES = [
  "Each party keeps the other's business information confidential.",
  "The agreement is governed by the law of England and Wales.",
  "The Supplier's liability is limited to £2,000,000 for any one claim.",
  "Invoices unpaid after 60 days bear interest at 4% above bank rate.",
  "Neither party may assign the agreement without the other's consent.",
  "A change of scope requested by the Customer is quoted separately.",
  "The Supplier holds public liability insurance of £5,000,000.",
  "Any renewal after month 36 is at the Supplier's list prices of the day.",
];
