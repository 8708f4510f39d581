import type { Evidence } from "../core/record/common.js";
import type { CouncilRecord, DeclinedRecord } from "../core/record/council.js";
import type { Findings } from "../core/record/index.js";
import type { Run } from "../core/run.js";
import { affordableMode, affordsDeeper } from "./affordable.js";
import { brief } from "./briefing.js";
import { chooseAdvisors } from "./choosing.js";
import type { Clarify, CouncilInput } from "./input.js";
import { DEEPER, dissentIn, modeFor, reasonsToGoDeeper } from "./rules.js";
import { type Sat, sit } from "./sitting.js";

export async function holdCouncil(
  run: Run,
  input: CouncilInput,
  clarify?: Clarify,
): Promise<Findings<CouncilRecord | DeclinedRecord>> {
  const briefing = await brief(run, input, clarify);
  if ("declined" in briefing) {
    const nothing = { mode: null, options: [], leaning: null, positions: [], tally: null, verdict: null, dissent: [] };
    return { status: "declined", protocol: "council", question: input.question, ...briefing, ...nothing };
  }
  const { question, matter, documents, leaning, biasFlags } = briefing;
  const { lenses, chosen } = chooseAdvisors(input, matter.brief.kind);
  const { seed, science, research, calibration, departures } = input;
  const agenda = { matter, documents, lenses, seed, science, research, calibration, departures };

  const first = await sit(
    run,
    agenda,
    input.mode === "auto" ? await affordableMode(run, modeFor(matter.brief)) : input.mode,
    null,
  );
  const reasons = reasonsToGoDeeper(first.sitting);
  const deeperMode = reasons.length > 0 ? DEEPER[first.sitting.mode] : null;
  const escalates = deeperMode && input.mode === "auto" && (await affordsDeeper(run, first.sitting.mode));
  const second = escalates ? await sit(run, agenda, deeperMode, first) : null;

  const final = second ?? first;
  const { verdict, seats } = final.sitting;
  return {
    status: "done",
    protocol: "council",
    question,
    brief: matter.brief,
    leaning: leaning && { ...leaning, councilAgreed: leaning.option === null ? null : leaning.option === verdict.pick },
    biasFlags,
    history: matter.history,
    evidence: evidenceIn(input, final),
    ...final.sitting,
    verdict: { ...verdict, deeperMode: second ? null : deeperMode },
    escalation: second && { reasons, earlier: first.sitting },
    dissent: dissentIn(final.sitting, second && first.sitting),
    ...(chosen && { chosen: chosen.filter(({ seat }) => seats.some(({ id }) => id === seat)) }),
  };
}

function evidenceIn({ documents, skipped }: CouncilInput, { work }: Sat): Evidence {
  const advised = [...work.values()].filter((one) => one.ok);
  return {
    documents: documents.map(({ name, text }) => ({ name, characters: text.length })),
    skipped,
    given: advised.flatMap(({ given }) => given ?? []),
    research: advised.flatMap(({ research }) => research ?? []),
  };
}
