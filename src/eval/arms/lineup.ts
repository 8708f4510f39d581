import { InputError } from "../../core/errors.js";
import type { Lens } from "../../core/lens.js";
import { modelsIn, type Seating } from "../../core/log.js";
import { Mode } from "../../core/record/council.js";
import type { Question } from "../question.js";
import type { Arm, ArmName, Check, Experiment, Variant } from "../trial.js";
import type { Constitution } from "./councils.js";

/** What the user asked to have measured. It is logged, and the last one holds. */
export interface Design {
  arms: ArmName[];
  experiments: Experiment[];
  steadiness: Check[];
  probe: boolean;
  /** A fixed number of samples, instead of as many as the council's tokens would buy. */
  samples: number | null;
  /** How many of the questions, from the first. */
  limit: number | null;
  lenses: Lens[];
  bench: Lens[];
}

/** An arm, with all that it takes to run it. */
export interface Entrant extends Arm {
  kind: ArmName;
  changes: Partial<Constitution> & { seating?: Seating };
}

const LABELS: Record<ArmName, string> = {
  "one-call": "One call",
  "best-seat": "Best single seat",
  resampled: "Resampled",
  vote: "Vote of first picks",
  quick: "Quick",
  standard: "Standard",
  deep: "Deep",
  staged: "Staged committee",
  rounds: "Committee in rounds",
  informed: "One member with every fact",
};

type Change = [name: string, label: string, changes: Entrant["changes"]];

function seatCounts({ lenses, bench }: Design): Change[] {
  const seated = [...lenses, ...bench.filter(({ id }) => !lenses.some((lens) => lens.id === id))];
  const inTurn = [...seated.filter(({ quick }) => quick), ...seated.filter(({ quick }) => !quick)];
  return [2, 3, 4, 5, 6, 7].map((count) => {
    const kept = seated.filter((lens) => inTurn.indexOf(lens) < count);
    return [`seats-${count}`, `${count} advisors`, { lenses: kept }];
  });
}

function singleModels(seating: Seating): Change[] {
  const models = modelsIn(seating);
  if (models.length < 2) {
    throw new InputError("The models experiment needs two models or more. Give --model once for each family.");
  }
  return models.map((model) => [
    `only-${model}`,
    `only ${model}`,
    { seating: { chair: model, models: [model], seats: {} } },
  ]);
}

const CHANGES: Record<Experiment, (design: Design, seating: Seating) => Change[]> = {
  blinding: () => [["unblinded", "authors named", { departures: { unblinded: true } }]],
  order: () => [["reversed", "positions in reverse order", { departures: { reversed: true } }]],
  debate: () =>
    (["never", "always"] as const).map((debate) => [
      `debate-${debate}`,
      `debate ${debate}`,
      { departures: { debate } },
    ]),
  threshold: () =>
    [3, 3.5, 4, 4.5, 5].map((score) => [
      `debate-from-${score}`,
      `debate from a consensus of ${score}`,
      { departures: { debateFrom: score } },
    ]),
  "side-by-side": () => [["side-by-side", "debate side by side", { departures: { sideBySide: true } }]],
  seats: seatCounts,
  models: (_, seating) => singleModels(seating),
  chosen: ({ bench }) => [["chosen", "advisors chosen by kind", { choice: { bench, trackRecord: [] } }]],
  leaning: () => [["leaning-shown", "leaning shown", { departures: { leaningShown: true } }]],
};

/** These make sense in any mode. The others change a stage that Standard is defined by. */
const IN_ANY_MODE: Experiment[] = ["models", "chosen", "leaning"];
const DEAREST_FIRST: ArmName[] = ["deep", "standard", "staged", "rounds", "quick"];

/** The arm whose tokens the resampled model gets: the dearest, so that no council is flattered. */
export function rivalOf(arms: readonly ArmName[]): ArmName {
  return DEAREST_FIRST.find((arm) => arms.includes(arm)) ?? "standard";
}

/** The arms that were named, those that they need, and the experiments' own. */
export function lineUp(design: Design, seating: Seating): Entrant[] {
  const { arms, experiments, probe, samples } = design;
  const council = arms.find((arm) => Mode.safeParse(arm).success) ?? "standard";
  const baseOf = (name: Experiment): ArmName => (IN_ANY_MODE.includes(name) ? council : "standard");
  const needed: ArmName[] = [
    ...arms,
    ...(probe ? (["one-call"] as const) : []),
    ...(arms.includes("resampled") && samples === null ? [rivalOf(arms)] : []),
    ...experiments.map(baseOf),
  ];
  return [
    ...[...new Set(needed)].map((kind) => ({ id: kind, label: LABELS[kind], experiment: null, kind, changes: {} })),
    ...experiments.flatMap((name) => {
      const base = baseOf(name);
      return CHANGES[name](design, seating).map(([id, label, changes]) => ({
        ...{ id: `${base}/${id}`, label: `${LABELS[base]}, ${label}` },
        ...{ experiment: { name, base }, kind: base, changes },
      }));
    }),
  ];
}

export function withinLimit(questions: readonly Question[], { limit }: Design): Question[] {
  return questions.slice(0, limit ?? questions.length);
}

/** The ways in which one arm is asked one question. */
export function variantsFor({ id, experiment }: Entrant, question: Question, design: Design): Variant[] {
  const { steadiness, experiments, probe } = design;
  const leanings = question.options.map((_, index): Variant => `leaning-${index}`);
  if (experiment) return experiment.name === "leaning" ? leanings : ["plain"];
  const asked = [...steadiness, ...experiments];
  // Leanings are compared with each other, so a question with no answer to score may need no neutral asking.
  const onlyLeanings = question.answer === null && asked.length > 0 && asked.every((one) => one === "leaning");
  return [
    ...(onlyLeanings ? [] : (["plain"] as const)),
    ...steadiness.filter((check) => check !== "leaning"),
    ...(asked.includes("leaning") ? leanings : []),
    ...(probe && id === "one-call" ? (["no-context"] as const) : []),
  ];
}
