import { roundTo } from "../dice.js";
import { pounds, rate } from "../made.js";
import { YEARS } from "./costing.js";
import type { Ground, Snare } from "./offer.js";
import { dateOf } from "./setting.js";

/** Traps that lie in e-mails and in the buyer's books. */

export const newPrice: Snare = ({ dice, setting, offer, share, trap }) => {
  const { unit } = setting.family;
  const shift = (): number => roundTo(0.01, setting.price * share() * dice.pick([-1, 1]));
  const write = (day: number, by: number, words: (price: string) => string): void => {
    const text = (): string => words(`${rate(offer.quoted.price + by)} per ${unit}`);
    offer.mails.push({ day, subject: "Unit rate", text });
  };
  let standing = 0;
  for (const day of [dice.whole(32, 45), dice.whole(50, 64)].slice(
    0,
    setting.level.revisions === 2 ? dice.whole(1, 2) : 1,
  )) {
    const by = shift();
    const reason = dice.pick(["We have reworked our costings.", "Our pricing desk has reviewed your account."]);
    write(day, by, (price) => `${reason} I confirm that our unit rate is now ${price}. All else stands.`);
    trap("superseded figure", true, `The e-mail of ${dateOf(setting, day)} sets a new unit rate.`, (deal) => {
      deal.price = offer.quoted.price + by;
    });
    standing = by;
  }
  if (setting.level.revisions === 0 || dice.chance(0.5)) return;
  const [day, hoped] = [dice.whole(70, 88), standing - Math.abs(shift())];
  const caveat = dice.pick(["I will write again if they agree.", "They have yet to meet, so I cannot commit to it."]);
  write(day, hoped, (price) => `I have asked our directors whether we could go to ${price}. ${caveat}`);
  trap("mere proposal", false, `The e-mail of ${dateOf(setting, day)} confirms no new rate.`, (deal) => {
    deal.price = offer.quoted.price + hoped;
  });
};

export const conditionalCredit: Snare = ({ dice, setting, offer, value, share, trap }) => {
  const amount = roundTo(50, value * share());
  const deadline = setting.signingDay + dice.pick([-6, -3, 2, 5]);
  const [condition, holds] = dice.pick<[string, boolean]>([
    [`you sign by ${dateOf(setting, deadline)}`, deadline > setting.signingDay],
    ["you pay by direct debit", setting.allowsDirectDebit],
    ["we may name you in our advertising", setting.allowsPublicity],
  ]);
  const text = `I confirm a one-off credit of ${pounds(amount)} against your first year's invoices, provided that ${condition}.`;
  offer.mails.push({ day: dice.whole(35, 80), subject: "Signing credit", text: () => text });
  trap(holds ? "conditional discount" : "discount out of reach", holds, text, (deal) => {
    deal.once -= amount;
  });
};

/** Money that is gone either way. A deposit differs, since it lessens what is still to pay. */
export const moneySpent: Snare = ({ dice, setting, offer, value, share, trap }) => {
  const amount = roundTo(50, value * share());
  const isDeposit = dice.chance(0.4);
  const fate = isDeposit
    ? "It is not refundable, but comes off their invoices in full if we sign with them."
    : "It is neither refundable nor set against their invoices, and the project team feels that it is wasted unless we sign with them.";
  const text = `In August we paid ${offer.firm} ${pounds(amount)} for ${setting.family.trial}. ${fate}`;
  offer.payments.push(text);
  trap(isDeposit ? "credited deposit" : "sunk cost", isDeposit, text, (deal) => {
    deal.once -= amount;
  });
};

/** The offer ends up over the limit: by its quotation, by a clause, or by a later e-mail. */
export function breakRequirement({ dice, setting, offer, trap }: Ground): void {
  const { family, limit } = setting;
  const slow = limit + dice.whole(1, 4);
  const place = dice.pick(["quotation", "terms", "mail"] as const);
  if (place === "quotation") {
    offer.quoted.promise = slow;
    trap(
      "broken requirement",
      false,
      `The quoted ${family.promise} of ${slow} ${family.time} is over the limit.`,
      (deal) => {
        deal.promise = limit;
      },
    );
    return;
  }
  trap("broken requirement", true, slowDown({ dice, setting, offer }, place, slow), (deal) => {
    deal.promise = slow;
  });
}

/** The offer looks as if it broke the requirement, and does not. */
export function nearlyBreakRequirement({ dice, setting, offer, value, share, trap }: Ground): void {
  const { family, limit } = setting;
  if (dice.chance(0.5)) {
    offer.quoted.promise = limit - dice.whole(2, 4);
    slowDown({ dice, setting, offer }, dice.pick(["terms", "mail"] as const), limit - dice.whole(0, 1));
    return;
  }
  const yearly = roundTo(50, (value * share()) / YEARS);
  offer.quoted.promise = limit + dice.whole(1, 4);
  const text = `I confirm that you may add our priority service, at ${pounds(yearly)} a year, which brings the ${family.promise} down to ${limit - 1} ${family.time} everywhere.`;
  offer.mails.push({ day: dice.whole(60, 85), subject: "Service levels", text: () => text });
  trap("requirement met by an add-on", true, text, (deal) => {
    deal.promise = limit - 1;
  });
  trap("cost of the add-on", true, text, (deal) => {
    deal.yearly += yearly;
  });
}

function slowDown(ground: Pick<Ground, "dice" | "setting" | "offer">, place: "terms" | "mail", time: number): string {
  const { dice, setting, offer } = ground;
  const { promise, site, awkward, time: units } = setting.family;
  if (place === "terms") {
    const clause = `Whatever the quotation says, the ${promise} is ${time} ${units} for a ${site} that ${awkward}.`;
    offer.clauses.push(clause);
    return clause;
  }
  const reason = dice.pick([
    "We are merging two regional teams",
    "Our support is moving to a new centre",
    "We have taken on several large accounts",
  ]);
  const text = `${reason}, so the ${promise} that we commit to becomes ${time} ${units}. Prices are not affected.`;
  offer.mails.push({ day: dice.whole(40, 85), subject: "Changes to our organisation", text: () => text });
  return text;
}
