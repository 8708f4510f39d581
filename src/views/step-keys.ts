import { humanise } from "./text.js";
import type { Wording } from "./wording/index.js";

/** The council's stages and the committee's, each in process order. */
const STAGES = [
  "frame",
  "bias",
  "select",
  "research",
  "advise",
  "options",
  "review",
  "science",
  "prosecute",
  "defend",
  "chair/consensus",
  "chair/dissent",
  "dissent",
  "position",
  "critique",
  "cluster",
  "vote",
  "round",
  "speak",
  "drift",
] as const;
type Stage = (typeof STAGES)[number];

const SEATED = ["research", "advise", "review", "position", "vote"];

export interface StepKey {
  stage: string;
  seat: string | null;
  /** Such as the mode after escalation, `clarified` or `stand-in`. */
  suffixes: string[];
  /** The stage's place in the process. Stages of other protocols come last. */
  order: number;
}

export function parseStep(step: string): StepKey {
  const known = STAGES.find((stage) => step === stage || step.startsWith(`${stage}/`));
  const stage = known ?? step.replace(/\/.*/s, "");
  const rest = step.slice(stage.length).split("/").slice(1);
  const seat = !known || SEATED.includes(stage) ? (rest.shift() ?? null) : null;
  return { stage, seat, suffixes: rest, order: known ? STAGES.indexOf(known) : STAGES.length };
}

export function stageName(stage: string, words: Wording): string {
  return Object.hasOwn(words.stages, stage) ? words.stages[stage as Stage] : humanise(stage);
}

/** A seat's name when only its id is known. */
export function seatNameFrom(id: string): string {
  return humanise(id).replace(/ \p{Ll}/gu, (start) => start.toUpperCase());
}

/** Such as "Blind review · Red Team (deep)". */
export function stepTitle(step: string, words: Wording, seatName: (id: string) => string = seatNameFrom): string {
  const { stage, seat, suffixes } = parseStep(step);
  if (stage === "drift") return `${words.stages.drift} · ${stepTitle(suffixes.join("/"), words, seatName)}`;
  if (stage === "round") return `${words.stages.round} ${suffixes[0]} · ${seatName(suffixes[1] ?? "")}`;
  const title = seat ? `${stageName(stage, words)} · ${seatName(seat)}` : stageName(stage, words);
  return suffixes.length ? `${title} (${suffixes.join(", ")})` : title;
}
