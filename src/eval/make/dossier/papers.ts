import type { Paper } from "../../question.js";
import { at, type Dice } from "../dice.js";
import { count, pounds, rate } from "../made.js";
import { ORDINARY_CLAUSES } from "./clauses.js";
import type { Draft } from "./draft.js";
import type { Offer } from "./offer.js";
import { dateOf, type Setting } from "./setting.js";

const OTHER_BUSINESS = [
  "The safety report was noted, with no incidents to record.",
  "The staff survey will run again in February.",
  "The insurance renewal was signed off at last year's premium.",
];

const numbered = (items: string[]): string => items.map((item, index) => `${index + 1}. ${item}`).join("\n");
const paper = (name: string, ...parts: string[]): Paper => ({ name, text: parts.filter(Boolean).join("\n\n") });

export function papersOf(dice: Dice, draft: Draft): Paper[] {
  const { setting, offers } = draft;
  return dice.shuffle([
    ...offers.map((offer) => quotation(dice, setting, offer)),
    ...mailbox(setting, offers),
    ...minutes(dice, draft),
    forecast(setting),
    policy(setting),
    financeNote(setting, offers),
  ]);
}

function quotation(dice: Dice, setting: Setting, { firm, quoted, clauses }: Offer): Paper {
  const { family, buyer, year } = setting;
  const opening = dice.pick([
    `We are pleased to quote for ${family.need}`,
    `Thank you for inviting us to tender for ${family.need}`,
    `Here is our offer for ${family.need}`,
  ]);
  const charges = dice.shuffle([
    `Unit rate: ${rate(quoted.price)} per ${family.unit}`,
    `Annual ${family.fee}: ${pounds(quoted.yearly)}`,
    `One-off ${family.setUp}: ${pounds(quoted.once)}`,
  ]);
  return paper(
    `Quotation from ${firm}`,
    `${firm} to ${buyer}, ${dateOf(setting, dice.whole(15, 28))}`,
    `${opening}, for 36 months from 1 January ${year}. The offer is open until the end of ${year - 1}.`,
    [...charges, `Committed ${family.promise}: ${quoted.promise} ${family.time}`].map((line) => `- ${line}`).join("\n"),
    "Terms",
    numbered([
      "Charges and quantities are for all the Customer's sites together. Charges are fixed except as stated here.",
      ...dice.shuffle([...clauses, ...dice.shuffle(ORDINARY_CLAUSES).slice(0, 3)]),
    ]),
  );
}

function mailbox(setting: Setting, offers: Offer[]): Paper[] {
  const mails = offers
    .flatMap(({ firm, mails }) => mails.map((mail) => ({ firm, ...mail })))
    .toSorted((a, b) => b.day - a.day)
    .map(
      ({ firm, day, subject, text }) =>
        `From: Account manager, ${firm}\nDate: ${dateOf(setting, day)}\nSubject: ${subject}\n${text()}`,
    );
  return mails.length > 0 ? [paper("E-mails to Purchasing", ...mails)] : [];
}

function minutes(dice: Dice, { setting, revisions }: Draft): Paper[] {
  const business = dice.shuffle(OTHER_BUSINESS);
  return revisions.minutes.flatMap((items, meeting) => {
    if (items.length === 0) return [];
    const date = dateOf(setting, 33 + meeting * 21 + dice.whole(0, 6));
    const title = `Minutes of the operations committee, ${date}`;
    return paper(`Minutes of ${date}`, title, numbered(dice.shuffle([...items, at(business, meeting)])));
  });
}

function forecast(setting: Setting): Paper {
  const { family, sites, periods, awkward } = setting;
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const table = [
    row(["Period", ...sites]),
    row(["---", ...sites.map(() => "---")]),
    ...periods.map((period, index) => row([period, ...setting.forecast.map((site) => count(at(site, index)))])),
  ];
  return paper(
    "September forecast",
    `Forecast of ${family.unit}s needed by each ${family.site}, approved by the operations committee on ${dateOf(setting, 8)}`,
    table.join("\n"),
    sites.map((site, index) => `${site} ${awkward[index] ? family.awkward : family.easy}.`).join(" "),
  );
}

function policy(setting: Setting): Paper {
  const { family, buyer, policyLimit, needsExtra, allowsPublicity } = setting;
  return paper(
    "Purchasing policy",
    `${buyer}: rules for buying ${family.need}, ${dateOf(setting, 2)}`,
    numbered([
      "The contract goes to the offer with the lowest total still to pay over its 36 months, undiscounted and before VAT, among those that meet rule 2.",
      `The supplier's committed ${family.promise} must be no more than ${policyLimit} ${family.time} at every ${family.site} throughout the term. A paid add-on may be used to meet this.`,
      `We ${needsExtra ? "need" : "have no need of"} ${family.extra}.`,
      `Suppliers may ${allowsPublicity ? "" : "not "}use our name in their publicity.`,
      "We take exactly the approved forecast. Only a decision of the operations committee changes it, or these rules.",
      "What a supplier confirms by e-mail replaces what it said earlier on that point.",
    ]),
  );
}

function financeNote(setting: Setting, offers: Offer[]): Paper {
  const { year, paymentDays, allowsDirectDebit, indices, signingDay } = setting;
  const outlook = indices.map(
    ({ name, percents }) =>
      `the ${name} at ${percents.map((percent, index) => `${percent}% for ${year + index}`).join(" and ")}`,
  );
  return paper(
    "Note from Finance",
    `From the financial controller, ${dateOf(setting, 90)}`,
    `The contract will be signed on ${dateOf(setting, signingDay)}, and no sooner. We pay every invoice ${paymentDays} days after its date, and cannot pay faster. Our bank mandate ${allowsDirectDebit ? "allows" : "rules out"} direct debits. Count every discount or credit for which we can qualify.`,
    setting.level.revisions > 0 ? `For costing, take ${outlook.join(", and ")}.` : "",
    ...offers.flatMap(({ payments }) => payments),
  );
}
