import { at, type Dice, range, roundTo, sum } from "../dice.js";
import { exitCharge, extraCharge, indexation, minimum, promptPayment, rebate, surcharge, tier } from "./clauses.js";
import { costsOf, periodTotals, plainDeal, type Reading, YEARS } from "./costing.js";
import { breakRequirement, conditionalCredit, moneySpent, nearlyBreakRequirement, newPrice } from "./dealings.js";
import type { Ground, Offer, Snare } from "./offer.js";
import { drawRevisions, type Revisions } from "./revisions.js";
import type { Setting, Trap } from "./setting.js";

const SIMPLE: Snare[] = [exitCharge, extraCharge, newPrice, conditionalCredit, promptPayment];
const BY_VOLUME: Snare[] = [indexation, minimum, tier, rebate, surcharge];
/** A buyer pays for trials with few of its suppliers. */
const MOST_PAID = 2;

/** The data that both the papers and the answer come from. */
export interface Draft {
  setting: Setting;
  revisions: Revisions;
  offers: Offer[];
  traps: Trap[];
}

/** The decision as it is understood by a reader who takes just these details to hold. */
export function readingWith({ setting, offers }: Draft, believed: Trap[]): Reading {
  const reading = {
    volumes: [...setting.forecast],
    awkwardFor: setting.awkward.map((isAwkward) => (isAwkward ? setting.periods.length : 0)),
    limit: setting.policyLimit,
    deals: offers.map(({ quoted }) => ({ ...quoted })),
  };
  for (const trap of believed) trap.apply(reading);
  return reading;
}

/** The truth, or what is left of it after one mistake. */
export function readingOf(draft: Draft, mistake?: Trap): Reading {
  return readingWith(
    draft,
    draft.traps.filter((trap) => trap.holds !== (trap === mistake)),
  );
}

/** Traps are dealt without regard to who is to win, and then the unit rates are set so that it does. */
export function drawDraft(dice: Dice, setting: Setting, winner: number): Draft {
  const { level, firms } = setting;
  const revisions = drawRevisions(dice, setting);
  const draft: Draft = { setting, revisions, offers: [], traps: [...revisions.traps] };
  const totals = periodTotals(readingOf(draft).volumes);
  const value = sum(totals) * setting.price;
  const losers = dice.shuffle(range(firms.length).filter((option) => option !== winner));
  const barred = losers.splice(0, dice.pick(level.barred));
  const turns = dice.shuffle(range(firms.length));

  draft.offers = firms.map((firm, option) => {
    const quoted = plainDeal({
      price: setting.price,
      yearly: roundTo(100, (value * dice.between(0.02, 0.12)) / YEARS),
      once: roundTo(100, value * dice.between(0.01, 0.06)),
      promise: setting.limit - dice.whole(0, 4),
    });
    const ground: Ground = {
      dice,
      setting,
      offer: { firm, quoted, clauses: [], mails: [], payments: [] },
      totals,
      value,
      share: () => dice.between(0.025, 0.06) * level.weight,
      trap: (kind, holds, detail, apply) => {
        draft.traps.push({ kind, option, detail, holds, apply: ({ deals }) => apply(at(deals, option)) });
      },
    };
    const dealt = range(level.traps).filter((turn) => at(turns, turn % firms.length) === option).length;
    for (const snare of snaresFor(dice, setting, dealt, turns.indexOf(option) < MOST_PAID)) snare(ground);
    if (barred.includes(option)) breakRequirement(ground);
    else if (level.revisions > 0 && dice.chance(0.4)) nearlyBreakRequirement(ground);
    return ground.offer;
  });

  const margin = dice.between(...level.margin);
  const targets = firms.map((_, option) => {
    if (option === winner) return 1;
    if (barred.includes(option)) return 1 - margin * dice.between(1, 2);
    return 1 + margin * (option === losers[0] ? 1 : dice.between(1, 2));
  });
  setPrices(
    draft,
    targets.map((target) => target * value * 1.1),
  );
  return draft;
}

/** Where offers have many traps, most are the kind that must be worked out period by period. */
function snaresFor(dice: Dice, { level }: Setting, wanted: number, mayBePaid: boolean): Snare[] {
  const simple = mayBePaid ? [...SIMPLE, moneySpent] : SIMPLE;
  const byVolume = level.revisions === 0 ? 0 : Math.ceil(wanted * dice.between(0.4, 0.7));
  return [...dice.shuffle(BY_VOLUME).slice(0, byVolume), ...dice.shuffle(simple).slice(0, wanted - byVolume)];
}

/** A cost is a straight line in the quoted unit rate, so two points give the rate for any target. */
function setPrices(draft: Draft, targets: number[]): void {
  const before = costsOf(readingOf(draft));
  for (const { quoted } of draft.offers) quoted.price += 1;
  const after = costsOf(readingOf(draft));
  for (const [option, { quoted }] of draft.offers.entries()) {
    const slope = at(after, option) - at(before, option);
    quoted.price = roundTo(0.01, quoted.price + (at(targets, option) - at(after, option)) / slope);
  }
}
