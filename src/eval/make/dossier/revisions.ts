import { at, type Dice, range } from "../dice.js";
import { count } from "../made.js";
import type { Setting, Trap } from "./setting.js";

/** What the buyer's own committee changed, or declined to change, at each of its three meetings. */
export interface Revisions {
  traps: Trap[];
  minutes: [string[], string[], string[]];
}

export function drawRevisions(dice: Dice, setting: Setting): Revisions {
  const { level, family, sites, periods, forecast, policyLimit, limit } = setting;
  const revisions: Revisions = { traps: [], minutes: [[], [], []] };
  if (level.revisions === 0) return revisions;
  const note = (meeting: number, kind: string, holds: boolean, detail: string, apply: Trap["apply"]): void => {
    at(revisions.minutes, meeting).push(detail);
    revisions.traps.push({ kind, option: null, detail, holds, apply });
  };
  const laterPeriod = (): number => dice.whole(1, Math.ceil(periods.length * 0.6));
  const change = (site: number, percent: number): [string, Trap["apply"]] => {
    const from = laterPeriod();
    const before = at(forecast, site);
    const by = Math.round((Math.min(...before) * percent) / 100);
    const way = by < 0 ? "below" : "above";
    return [
      `${at(sites, site)} at ${count(Math.abs(by))} ${family.unit}s a ${setting.period} ${way} the September forecast from ${at(periods, from)} onwards`,
      (reading) => {
        reading.volumes[site] = before.map((units, period) => (period < from ? units : units + by));
      },
    ];
  };
  const order = dice.shuffle(range(sites.length));

  const [cut, applyCut] = change(at(order, 0), -dice.pick([40, 50, 60]));
  note(0, "revised volume", true, `A large customer is leaving. Agreed to plan ${cut}.`, applyCut);
  const tighter = `After the summer's stoppages, agreed that the longest ${family.promise} we accept is now ${limit} ${family.time}.`;
  note(dice.whole(0, 1), "revised requirement", true, tighter, (reading) => {
    reading.limit = limit;
  });
  if (level.revisions === 1) return revisions;

  const [recut, applyRecut] = change(at(order, 0), -dice.pick([25, 85]));
  const again = `The departing customer has sent its timetable. Agreed to withdraw the last meeting's adjustment for ${at(sites, at(order, 0))} altogether, and instead to plan ${recut}.`;
  note(1, "volume revised twice", true, again, applyRecut);
  for (const [place, site] of order.slice(1).entries()) {
    const [growth, applyGrowth] = change(site, dice.pick([20, 35, 50]));
    const isAdopted = place === 0 || dice.chance(0.3);
    const outcome = isAdopted
      ? dice.pick(["The committee approved this.", "After discussion this was carried."])
      : dice.pick(["The committee will consider this in the spring.", "The chair asked for evidence before any vote."]);
    const kind = isAdopted ? "revised volume" : "mere proposal";
    note(dice.whole(1, 2), kind, isAdopted, `Sales proposed planning ${growth}. ${outcome}`, applyGrowth);
  }
  const relax = `Purchasing suggested going back to a ${family.promise} of ${policyLimit} ${family.time}, to widen the field. No vote was taken.`;
  note(2, "mere proposal", false, relax, (reading) => {
    reading.limit = policyLimit;
  });
  const [eased, from] = [setting.awkward.indexOf(true), laterPeriod()];
  const works = `Approved the plan under which, from the start of ${at(periods, from)}, ${at(sites, eased)} ${family.easy}.`;
  note(dice.whole(0, 2), "site changes", true, works, (reading) => {
    reading.awkwardFor[eased] = from;
  });
  return revisions;
}
