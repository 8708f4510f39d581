// Seeded journals with known truths, for the benchmarks and tests of `council meta`.
import { CLAIMS, SUBJECTS, THEMES, THINGS } from "./meta-wordings.mjs";

const SEATS = {
  "red-team": "Red Team",
  "first-principles": "First Principles",
  expansionist: "Expansionist",
  outsider: "Outsider",
  executor: "Executor",
};
const KINDS = { technical: 0.3, product: 0.25, strategy: 0.15, people: 0.1, financial: 0.1, career: 0.1 };
const BIASES = { "sunk-cost": 0.25, anchoring: 0.15, "planning-fallacy": 0.3, confirmation: 0.1 };
const OPTIONS = ["A", "B", "C"];

function dice(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const uniform = () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (((mixed ^ (mixed >>> 16)) >>> 0) + 0.5) / 2 ** 32;
  };
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const one = (items) => items[Math.floor(uniform() * items.length)];
  const weighted = (shares) => {
    let left = uniform();
    for (const [name, share] of Object.entries(shares)) {
      left -= share;
      if (left < 0) return name;
    }
    return Object.keys(shares)[0];
  };
  return { uniform, normal, one, weighted };
}

const logistic = (x) => 1 / (1 + Math.exp(-x));
const stated = (chance) => Math.min(95, Math.max(5, Math.round(chance / 5) * 5));
const byOption = (valueFor) => Object.fromEntries(OPTIONS.map((option) => [option, valueFor(option)]));
const best = (values) => OPTIONS.reduce((a, b) => (values[b] > values[a] ? b : a));
const middle = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** Its expectation is the chance itself, and about one in five is partial. */
function resultFor(chance, { uniform }) {
  const [draw, partial] = [uniform(), 0.6 * Math.min(chance, 1 - chance)];
  if (draw < partial) return 0.5;
  return draw < partial / 2 + chance ? 1 : 0;
}

function assumptionsFor(result, { failing }, theme, { uniform, one }) {
  const subject = one(SUBJECTS);
  // More assumptions fail when the decision does. One in four fails overall.
  const usual = 0.38 - 0.2 * result;
  const themed = THEMES.flatMap((wordings, index) => {
    const planted = failing && index === theme;
    if (uniform() >= (planted ? failing.share : 0.1 + 0.015 * index)) return [];
    return { text: one(wordings), fails: planted ? failing.rate : usual };
  });
  const stray = [0, 1].map(() => ({ text: one(CLAIMS).replace("#", one(THINGS)), fails: usual }));
  return [...themed, ...stray].map(({ text, fails }) => ({
    text: text.replace("@", subject).replace(/^./, (letter) => letter.toUpperCase()),
    held: uniform() >= fails,
  }));
}

function decision(index, plan, theme, random) {
  const { uniform, normal, one, weighted } = random;
  const { pessimist = 0, specialist, sharedError = 0, optimism = 0, stretch = 1 } = plan;
  const kind = weighted(KINDS);
  const truth = byOption(() => 0.85 * normal());
  const results = byOption((option) => resultFor(logistic(truth[option]), random));
  const belief = byOption((option) => stretch * truth[option] + optimism + sharedError * normal());
  const chancesOf = (seat, noise) =>
    byOption((option) => {
      const knows = seat === "executor" && specialist && [undefined, kind].includes(specialist.kind);
      // A private signal whose means for success and failure are `signal` deviations apart, weighed by Bayes' rule.
      const insight = knows ? specialist.signal * (specialist.signal * (results[option] - 0.5) + normal()) : 0;
      return stated(
        100 * logistic(belief[option] + insight + noise * normal()) - (seat === "red-team" ? pessimist : 0),
      );
    });
  const forecaster = (seat, name, role, noise) => {
    const chances = chancesOf(seat, noise);
    const pick = best(chances);
    return { seat, name, role, firstPick: pick, pick, confidence: chances[pick], level: null, chances };
  };
  // With this noise two advisors' chances correlate at about 0.7.
  const advisors = Object.entries(SEATS).map(([seat, name]) => forecaster(seat, name, "advisor", 0.55));
  const pooled = byOption((option) => middle(advisors.map(({ chances }) => chances[option])));
  // The pick rests on what is common knowledge, so that no seat's own noise decides what gets scored.
  const pick = best(byOption((option) => belief[option] + 0.3 * normal()));
  const course = weighted({ advised: 0.72, rival: 0.2, own: 0.04, unsaid: 0.04 });
  const option = course === "rival" ? one(OPTIONS.filter((other) => other !== pick)) : pick;
  const assumptions = assumptionsFor(results[option], plan, theme, random);
  const confidence = stated(pooled[pick] + 10 * normal());
  const startedAt = new Date(Date.UTC(2024, 0, 1) + index * 3_600_000).toISOString();
  return {
    ...{ id: `sim${String(index).padStart(5, "0")}`, source: "council", startedAt, mode: "standard", kind },
    ...{ pick, winner: pick, confidence, pooled },
    level: ["low", "medium", "high"][Number(confidence >= 50) + Number(confidence >= 75)],
    forecasters: [...advisors, forecaster("chair", "Chair", "chair", 0.35)],
    dissenters: advisors.filter((seat) => seat.pick !== pick).map(({ seat, pick }) => ({ seat, pick })),
    biases: Object.keys(BIASES).filter((bias) => uniform() < BIASES[bias]),
    assumptions: assumptions.map(({ text }) => text),
    outcome: {
      ...{ version: 1, recordedAt: startedAt, note: null, breakers: [] },
      result: ["failure", "partial", "success"][2 * results[option]],
      chose: course === "unsaid" ? null : { option: course === "own" ? null : option, label: course },
      assumptions: assumptions.map(({ held }, index) => ({ index, held })).filter(() => uniform() < 0.85),
    },
  };
}

/** The effects that `meta` is meant to find at 100 outcomes. */
export const PLANTED = {
  pessimist: 15,
  specialist: { kind: "technical", signal: 2 },
  failing: { share: 0.25, rate: 0.75 },
};

/** Scorecards with outcomes. An empty plan has no pattern; Red Team is the pessimist and Executor the specialist. */
export function simulate(outcomes, seed, plan = {}) {
  const random = dice(seed);
  return Array.from({ length: outcomes }, (_, index) => decision(index, plan, seed % THEMES.length, random));
}

/** Whether a finding is the one that this seed's plan planted. */
export function isPlanted(finding, seed, plan) {
  const { type, who, kind, wording } = finding;
  if (type === "overrates-risk") return Boolean(plan.pessimist) && who?.seat === "red-team";
  if (type === "specialist") return who.seat === "executor" && kind === plan.specialist?.kind;
  if (type !== "failing-assumption" || !plan.failing) return false;
  return THEMES[seed % THEMES.length].some((template) =>
    template.split("@").every((part) => wording.toLowerCase().includes(part.toLowerCase())),
  );
}

/** A scorecard as `store.restore` takes it. */
export function archived({ outcome, ...card }) {
  const [decision, recommendation] = [`Decision ${card.id}`, `Take option ${card.pick}`];
  const entry = {
    ...{ trial: false, ...card, version: 1, revisits: null, language: "en", decision, recommendation },
    ...{ options: OPTIONS.map((id) => ({ id, label: `Option ${id}` })), successTest: null, reviewDate: null },
    ...{ withheld: [], unknowns: [], breakers: [], dissent: [], files: { report: null, transcript: null } },
  };
  const { id, startedAt } = card;
  const run = { id, protocol: "council", question: decision, startedAt, status: "done", headline: recommendation };
  return { run, log: [], record: null, entry, outcomes: outcome ? [outcome] : [] };
}
