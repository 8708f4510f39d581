import { bullets, lines, listed, quoted } from "../core/prompt.js";
import type { Option } from "../core/record/common.js";
import type { BiasFlag, Brief, PastDecision } from "../core/record/council.js";
import type { PromptPart } from "../core/run.js";
import { briefParts } from "../stages/brief.js";
import { GROUND_RULES } from "../stages/fields.js";

/** All that the seats may know of the decision. It has no slot for the user's own text or leaning. */
export interface Matter {
  brief: Brief;
  /** The user's own options. */
  options: Option[];
  flags: BiasFlag[];
  history: PastDecision[];
  today: string;
}

export const SYSTEM = `You serve on a council that helps one person make a hard decision. Your task comes last in the message.\n${GROUND_RULES}`;

export function describePast({ date, decision, recommendation, outcome, failedAssumptions }: PastDecision): string {
  return lines(
    `${date}: ${decision}`,
    `Advice then: ${recommendation}`,
    `What happened: ${outcome ?? "not recorded"}`,
    listed("Assumptions that failed", failedAssumptions),
  );
}

export function matterParts({ brief, flags, history, today }: Matter): PromptPart[] {
  const signals = flags.map(({ bias, signal, reframing }) =>
    lines(`${bias}: "${signal}"`, reframing && `  ${reframing}`),
  );
  return [
    ...briefParts(brief),
    {
      text: `Today is ${today}. Write every text field in the user's language (${brief.language}), speaking to them directly. In prose, call an option by what it is, never by its id.`,
    },
    {
      text:
        flags.length > 0
          ? quoted("possible biases in the user's telling: signals, not findings", bullets(signals))
          : "",
      optional: { name: "the bias flags", need: 3 },
    },
    {
      text: history.map((past) => quoted("an earlier, related decision of this user", describePast(past))).join("\n"),
      optional: { name: "the past decisions", need: 4 },
    },
  ];
}
