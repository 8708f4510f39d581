import type { Option } from "../core/record/common.js";
import { letterFor } from "../core/tally.js";
import { oneOf, TextOrEmpty } from "../stages/fields.js";

/** Where nobody votes, the outcome's author says which option it is, so that the journal can follow it up. */

const OTHER = "other";

export interface Choice {
  pick: string;
  otherLabel: string;
}

export function choiceFields(options: readonly Option[]) {
  return { pick: oneOf([...options.map(({ id }) => id), OTHER]), otherLabel: TextOrEmpty };
}

export const CHOICE_TASK = `pick: the id of the option that your recommendation amounts to, or "${OTHER}" if it is none of them.
otherLabel: for "${OTHER}", a name for that course in at most eight words. Otherwise empty.`;

export function choiceProblems({ pick, otherLabel }: Partial<Choice>): string[] {
  return pick === OTHER && !otherLabel ? [`otherLabel: you picked "${OTHER}", so name that course.`] : [];
}

export function resolveChoice(
  listed: Option[],
  author: string,
  { pick = OTHER, otherLabel = "", recommendation }: Partial<Choice> & { recommendation: string },
): { options: Option[]; pick: string } {
  if (pick !== OTHER) return { options: listed, pick };
  const own = { id: letterFor(listed.length), label: otherLabel, description: recommendation, proposedBy: [author] };
  return { options: [...listed, own], pick: own.id };
}
