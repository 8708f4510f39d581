import { ENOUGH, type Estimate, type Finding, type Meta, type Who } from "../../core/meta.js";

export type Format = (value: number) => string;

function signed(digits: string): string {
  if (Number(digits) === 0) return digits.replace("-", "");
  return digits.startsWith("-") ? digits.replace("-", "−") : `+${digits}`;
}

export const percent: Format = (value) => `${Math.round(value * 100)}%`;
export const score: Format = (value) => value.toFixed(3);
export const points: Format = (value) => signed((value * 100).toFixed(0));
export const change: Format = (value) => signed(value.toFixed(3));

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** What stands beside every figure. */
export function certainty({ low, high, n }: Estimate, format: Format): string {
  return `${format(low)} to ${format(high)}, n = ${n.toLocaleString("en")}${n < ENOUGH ? ", too few" : ""}`;
}

export function inFull(estimate: Estimate, format: Format): string {
  return `${format(estimate.value)} (${certainty(estimate, format)})`;
}

export const TITLE = "How your councils have done";

export const LEGEND = `Each figure has its 95% interval and its sample size, n. Under ${ENOUGH} is too few to go by. A success counts 1, a partial success ½ and a failure 0.`;

export const isReader = ({ role, name }: Who): boolean => role === "user" && name === "You";

export function sentenceFor(finding: Finding): string {
  const isYou = "who" in finding && finding.who !== null && isReader(finding.who);
  const [its, is, does, it] = isYou ? ["Your", "are", "do", "you"] : ["Its", "is", "does", "it"];
  switch (finding.type) {
    case "overrates-risk":
    case "underrates-risk":
      return `${finding.who?.name ?? "The pooled forecast"} ${finding.type.replace(isYou ? "s-" : "-", " ")}. ${its} chances less the results, in points: ${inFull(finding.bias, points)}.`;
    case "gloomier":
    case "sunnier":
      return `${finding.who.name} ${is} ${finding.type} than the others, though the results do not show that ${it} ${is} wrong. ${its} chances less theirs, in points: ${inFull(finding.lean, points)}.`;
    case "specialist":
      return `${finding.who.name} ${does} best on ${finding.kind} decisions, where ${it} ${isYou ? "depart" : "departs"} from the others towards what then happens. ${its} Brier score less the pool's: ${inFull(finding.againstPool, change)}.`;
    case "failing-assumption":
      return `Assumptions like “${finding.wording}” fail more than the rest: ${inFull(finding.failed, percent)} against ${inFull(finding.others, percent)}.`;
  }
}

/** What the figures rest on. */
export function basisOf({ counts }: Meta): string {
  const { decisions, success, partial, failure, scored } = counts;
  if (decisions === 0) return "The journal has no decisions yet. Runs on the trial model do not count.";
  const results = success + partial + failure;
  const ends = results > 0 ? ` (${success} succeeded, ${partial} partly, ${failure} failed)` : "";
  const unscored = [
    counts.noOutcome > 0 && `${counts.noOutcome} with no outcome yet`,
    counts.noteOnly > 0 && `${counts.noteOnly} with only a note`,
    counts.void > 0 && `${counts.void} void`,
    results > scored && `${results - scored} where what was chosen is not recorded or had no pooled forecast`,
  ].filter(Boolean);
  const rest = unscored.length > 0 ? ` Not scored: ${unscored.join(", ")}.` : "";
  return `${counted(decisions, "decision")}, ${results} with a result${ends}. ${counted(scored, "forecast")} scored.${rest}`;
}

/** Says so when there is too little data, and how to get more. */
export function shortfallsOf({ counts }: Meta): { text: string; command: string }[] {
  if (counts.decisions === 0) return [{ text: "Hold a council with:", command: 'council "your decision"' }];
  const tooFew = {
    text: `Too little data to judge any forecast: that takes ${ENOUGH} scored outcomes, and most patterns need about 100. Record one with:`,
    command: "council outcome ID --result success --chose advised",
  };
  const unknown = {
    text: `The option taken is missing from ${counted(counts.choiceUnknown, "result")}. Add it with:`,
    command: "council outcome ID --chose OPTION",
  };
  return [...(counts.scored < ENOUGH ? [tooFew] : []), ...(counts.choiceUnknown > 0 ? [unknown] : [])];
}

export function findingsOf({ findings, counts }: Meta): string[] {
  if (findings.length > 0) return findings.map(sentenceFor);
  if (counts.scored < ENOUGH) return [];
  return ["No pattern stands out from luck. That does not show that there is none: most need about 100 outcomes."];
}
