import type { Estimate } from "../../core/meta.js";
import { groupBy, mean, shareOf } from "../../journal/meta/statistics.js";
import { hitsByLuck } from "./intervals.js";
import type { Asked, Sheet } from "./sheet.js";

/** Whether the questions can be answered without weighing them. */
export interface Probe {
  /** One call's accuracy with the context left out. Null when that was not tried. */
  withoutContext: { accuracy: Estimate; chance: number; beyondChance: boolean } | null;
  /** Rules that read nothing and still score well above chance. A position counts from 1. */
  shortcuts: { always: "option" | "position"; value: string; accuracy: Estimate; chance: number }[];
}

/** One side of a 95% interval. */
const LUCK = 0.025;
const WELL_ABOVE = 0.1;

const chanceOn = (questions: readonly Asked[]): number => mean(questions.map(({ options }) => 1 / options.length));

function shortcut(known: readonly Asked[], always: "option" | "position"): Probe["shortcuts"] {
  const groups = groupBy(known, ({ options, answer }) =>
    always === "position" ? String((answer ?? 0) + 1) : (options[answer ?? 0] ?? ""),
  );
  const [best] = [...groups].sort(([, a], [, b]) => b.length - a.length);
  if (!best) return [];
  const [value, { length: hits }] = best;
  const chance = chanceOn(known);
  // The rule is the best of several, which gives luck that many tries.
  const isBeyondLuck = hitsByLuck(hits, known.length, chance) * Math.max(groups.size, 1 / chance) < 2 * LUCK;
  const accuracy = shareOf(hits, known.length);
  return isBeyondLuck && accuracy.value >= chance + WELL_ABOVE ? [{ always, value, accuracy, chance }] : [];
}

function withoutContext(sheet: Sheet): Probe["withoutContext"] {
  const marks = sheet.marks("one-call", "no-context");
  if (marks.size === 0) return null;
  const hits = [...marks.values()].filter(({ right }) => right === 1).length;
  const chance = chanceOn([...marks.keys()].flatMap((id) => sheet.questions.get(id) ?? []));
  return { accuracy: shareOf(hits, marks.size), chance, beyondChance: hitsByLuck(hits, marks.size, chance) < LUCK };
}

export function probeOf(sheet: Sheet): Probe {
  const known = [...sheet.questions.values()].filter(({ answer }) => answer !== null);
  const [option, position] = [shortcut(known, "option"), shortcut(known, "position")];
  // Where every question has the same options, the two rules are one.
  const isSame = option[0]?.accuracy.value === position[0]?.accuracy.value;
  return { withoutContext: withoutContext(sheet), shortcuts: isSame ? option : [...option, ...position] };
}
