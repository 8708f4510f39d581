import type { ScoredRun } from "../../core/journal.js";
import { type AssumptionGroup, ENOUGH, type Finding, type Meta } from "../../core/meta.js";
import { sum } from "../../core/tally.js";
import { groupWordings } from "./grouping.js";
import { LUCK } from "./luck.js";
import { excessByLuck, groupBy, rateOf, shareOf } from "./statistics.js";

/** Grouping takes time in the square of this. */
const MOST_GROUPED = 1500;
const MOST_LISTED = 10;
const MOST_EXAMPLES = 3;

interface Mark {
  run: string;
  text: string;
  failed: number;
}

function marksIn({ id, assumptions, outcome }: ScoredRun): Mark[] {
  if (!outcome || outcome.result === "void") return [];
  return outcome.assumptions.flatMap(({ index, held }) => {
    const text = assumptions[index];
    return text ? { run: id, text, failed: Number(!held) } : [];
  });
}

/** From the least typical upwards in even steps, so that a reader sees how far the group reaches. */
function samplesOf(variants: readonly string[]): string[] {
  const step = Math.ceil(variants.length / MOST_EXAMPLES);
  return variants.filter((_, index) => (variants.length - 1 - index) % step === 0);
}

/** Groups are made from the words alone. Were they to see what failed, the test below would be rigged. */
function groupsOf(marks: readonly Mark[]): AssumptionGroup[] {
  const wordings = groupWordings(marks.map(({ text }) => text));
  const groupOf = new Map(wordings.flatMap((group) => group.map((text) => [text, group] as const)));
  return [...groupBy(marks, ({ text }) => groupOf.get(text) ?? [])].map(([[wording = "", ...variants], within]) => {
    const failedIn = new Set(within.filter(({ failed }) => failed).map(({ run }) => run));
    const failed = shareOf(failedIn.size, new Set(within.map(({ run }) => run)).size);
    const runs = [...failedIn].reverse().slice(0, MOST_EXAMPLES);
    return { wording, variants: samplesOf(variants), failures: failedIn.size, failed, runs };
  });
}

export function judgeAssumptions(runs: readonly ScoredRun[]): Pick<Meta, "assumptions" | "findings"> {
  const marks = runs.flatMap(marksIn);
  const latest = marks.slice(-MOST_GROUPED);
  const groups = groupsOf(latest).sort((a, b) => b.failed.low - a.failed.low || b.failures - a.failures);
  const failures = sum(groups.map((group) => group.failures));
  const total = sum(groups.map(({ failed }) => failed.n));
  const tested = groups.filter(({ failed }) => failed.n >= ENOUGH);
  const findings = tested.flatMap(({ wording, failed, failures: own }): Finding | [] => {
    if (excessByLuck(own, failed.n, failures, total) >= LUCK.assumption / tested.length) return [];
    return { type: "failing-assumption", wording, failed, others: shareOf(failures - own, total - failed.n) };
  });
  const recurring = groups.filter((group) => group.failures > 0 && group.failed.n > 1).slice(0, MOST_LISTED);
  return {
    assumptions: { failed: rateOf(marks.map(({ failed }) => failed)), grouped: latest.length, groups: recurring },
    findings,
  };
}
