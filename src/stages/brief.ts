import { lines, listed, quoted } from "../core/prompt.js";
import type { Option } from "../core/record/common.js";
import type { Brief } from "../core/record/council.js";
import type { PromptPart } from "../core/run.js";

/** How the brief, the options and the two scales are put to every seat. */

export function briefParts(brief: Brief): PromptPart[] {
  const framing = lines(
    `Decision: ${brief.decision}`,
    `Stakes: ${brief.stakes}. Undoing it: ${brief.reversibility}.`,
    `An option "works out" if, by ${brief.reviewDate}: ${brief.successTest}`,
    listed("Not known", brief.gaps),
  );
  return [{ text: quoted("the situation, as the user tells it", brief.situation) }, { text: quoted("brief", framing) }];
}

/** Who proposed an option is left out, for reviewers' sake. */
export function optionsPart(options: readonly Option[]): PromptPart {
  const rows = options.map(
    ({ id, label, description }) => `${id}: ${description ? `${label}. ${description}` : label}`,
  );
  return { text: rows.length > 0 ? quoted("options, by id", rows.join("\n")) : "The user has listed no options." };
}

export const CONFIDENCE_SCALE =
  "a whole number from 0 to 100 for how sure you are that it is the best choice on what is known: under 50 if you would not be surprised to be wrong, 75 or more only if no open fact is likely to overturn it";

export const CHANCES_TASK =
  "chances: for each option id, the chance from 0 to 100 that it works out, as the brief defines that, if it is chosen. Start from how often such things succeed. They need not add up to 100.";
