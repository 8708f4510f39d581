import { localDate } from "../core/dates.js";
import type { Decision } from "../core/journal.js";
import type { CouncilRecord, Moved } from "../core/record/council.js";
import type { RunRecord } from "../core/record/index.js";
import { letterFor } from "../core/tally.js";
import { pooledIn } from "./entry.js";
import { failedAssumptionsOf } from "./past.js";

export const BASELINE = "baseline";

/** What a revisit is compared with. It is logged with the revisit, which so outlives the earlier run. */
export interface Baseline extends Pick<Moved, "since" | "before"> {
  /** `now` is the option's id in the revisit, or null if it was not put forward again. */
  options: { now: string | null; label: string; chance: number | null; picked: boolean }[];
  assumptions: string[];
  failed: string[];
  /** The leanings of all the earlier runs, which stay withheld from whatever follows this one. */
  withheld: string[];
}

/** `listed` holds the ids of the options that the revisit lists, in its order. */
export function baselineOf(earlier: CouncilRecord, listed: readonly string[], decision: Decision): Baseline {
  const { pick, recommendation, confidence, assumptions } = earlier.verdict;
  const chances = pooledIn(earlier.tally);
  const options = earlier.options.map(({ id, label }) => ({
    now: listed.includes(id) ? letterFor(listed.indexOf(id)) : null,
    label,
    chance: chances[id] ?? null,
    picked: id === pick,
  }));
  return {
    since: localDate(new Date(earlier.startedAt)),
    before: { pick: options.find(({ picked }) => picked)?.label ?? pick, recommendation, confidence: confidence.value },
    options,
    assumptions: assumptions.map(({ assumption }) => assumption),
    failed: failedAssumptionsOf(decision),
    withheld: decision.entry.withheld,
  };
}

export function withMoved(record: RunRecord, baseline: Baseline | undefined): RunRecord {
  if (!baseline || record.status !== "done" || record.protocol !== "council") return record;
  const { since, before, options, failed, assumptions: then } = baseline;
  const chances = pooledIn(record.tally);
  const fresh = record.options.filter(({ id }) => !options.some(({ now }) => now === id));
  const now = record.verdict.assumptions.map(({ assumption }) => assumption);
  const moved: Moved = {
    since,
    before,
    samePick: options.some(({ now, picked }) => picked && now === record.verdict.pick),
    chances: [
      ...options.map(({ now, label, chance }) => ({ label, before: chance, after: chances[now ?? ""] ?? null })),
      ...fresh.map(({ id, label }) => ({ label, before: null, after: chances[id] ?? null })),
    ],
    assumptions: {
      kept: then.filter((text) => now.includes(text)),
      failed,
      dropped: then.filter((text) => !now.includes(text) && !failed.includes(text)),
      added: now.filter((text) => !then.includes(text)),
    },
  };
  return { ...record, moved };
}
