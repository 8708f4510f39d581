import { modelForSeat } from "../core/log.js";
import type { Option } from "../core/record/common.js";
import type { Mode, Position, Sitting } from "../core/record/council.js";
import type { NoAnswer, Run } from "../core/run.js";
import { analyse } from "../core/science.js";
import { sum, tally } from "../core/tally.js";
import { askOptional, askWithStandIn, withQuorum } from "../stages/attendance.js";
import { forChecking, inFull } from "../stages/reading.js";
import type { Briefing } from "./briefing.js";
import { type Advised, type Advisor, adviseAlone, firstBallot, positionOf } from "./first-positions.js";
import type { CouncilInput } from "./input.js";
import type { Proceedings } from "./proceedings.js";
import { needsDebate, verdictOf } from "./rules.js";
import { OWN_OPTION } from "./stages/advise.js";
import { chairRequest } from "./stages/chair.js";
import { prosecuteThenDefend } from "./stages/debate.js";
import { dissentRequest } from "./stages/dissent.js";
import { mergeOptions } from "./stages/merge.js";
import { minorityRequest } from "./stages/minority.js";
import { reviewBlind } from "./stages/review.js";
import { scienceRequest } from "./stages/science.js";

/** What a sitting works from. The user's own text and leaning are not in it. */
export type Agenda = Pick<Briefing, "matter" | "documents"> &
  Pick<CouncilInput, "lenses" | "seed" | "science" | "research" | "calibration" | "departures">;

/** A finished sitting, with what a deeper one needs in order to build on it. */
export interface Sat {
  sitting: Sitting;
  work: Map<string, Advised | NoAnswer>;
  asked: Set<string>;
}

interface Session extends Agenda {
  mode: Mode;
  advisors: Advisor[];
  before: Sat | null;
  /** A step that an earlier sitting asked takes this one's mode as a suffix. */
  key(step: string): string;
}

export function advisorsFor(run: Pick<Run, "seating">, lenses: Agenda["lenses"], mode: Mode): Advisor[] {
  // Quick's seats take their models first, so that they are spread there too and keep them on going deeper.
  const inTurn = [...lenses.filter(({ quick }) => quick), ...lenses.filter(({ quick }) => !quick)];
  return lenses
    .filter(({ quick }) => quick || mode !== "quick")
    .map((lens) => ({
      id: lens.id,
      name: lens.name,
      lens,
      model: modelForSeat(run.seating, lens.id, inTurn.indexOf(lens)),
    }));
}

/** One pass of the council, from first positions to a verdict. */
export async function sit(engine: Run, agenda: Agenda, mode: Mode, before: Sat | null): Promise<Sat> {
  const asked = new Set<string>();
  const run: Run = {
    ...engine,
    ask: (step, request) => {
      asked.add(step);
      return engine.ask(step, request);
    },
  };
  const advisors = advisorsFor(run, agenda.lenses, mode);
  const key = (step: string): string => (before?.asked.has(step) ? `${step}/${mode}` : step);
  const session: Session = { ...agenda, mode, advisors, before, key };
  const { matter, seed, departures } = agenda;

  const { work, options, positions } = await takePositions(run, session);
  const seats = advisors.map(({ id, name, model }) => ({ id, name, model: work.get(id)?.model ?? model }));
  const present = advisors.filter(({ id }) => positions.some(({ seat }) => seat === id));
  const firstTally = tally(options, positions.map(firstBallot));

  const readWhole = [...work.values()].some((one) => one.ok && one.given?.whole);
  const material = { matter, ...(readWhole && { papers: forChecking(inFull(agenda.documents)) }) };

  const panel = { ...material, seats, options, positions, advisors, seed, departures };
  const [reviewed, estimates] = await Promise.all([
    mode === "quick"
      ? []
      : Promise.all(present.map((advisor) => reviewBlind(run, key(`review/${advisor.id}`), advisor, panel))).then(
          (results) => withQuorum(run, results, advisors.length),
        ),
    hasScience(mode, agenda) ? askOptional(run, key("science"), scienceRequest(run.seating.chair, panel)) : null,
  ]);
  const reviews = reviewed.map(({ review }) => review);
  const meanConsensus = reviews.length > 0 ? sum(reviews.map(({ consensus }) => consensus)) / reviews.length : null;
  const counted = {
    ...{ seats, options, positions, firstTally, reviews },
    tally:
      reviews.length > 0
        ? tally(
            options,
            reviews.map(({ ballot }) => ballot),
          )
        : firstTally,
    science:
      estimates &&
      analyse(
        estimates.value,
        options.map(({ id }) => id),
      ),
  };

  // Later roles go to models that have shown they can answer.
  const able = present
    .filter(({ id }) => mode === "quick" || reviews.some(({ seat }) => seat === id))
    .map(({ model }) => model);
  const [prosecutor = run.seating.chair, defender = prosecutor] = able;
  const roles = {
    prosecute: { step: key("prosecute"), model: prosecutor },
    defend: { step: key("defend"), model: defender },
  };
  const debate = needsDebate({ mode, meanConsensus, firstTally }, departures)
    ? await prosecuteThenDefend(run, roles, { ...counted, ...material, debate: null }, departures)
    : null;

  const judgement = await judge(run, session, { ...counted, ...material, debate }, able);
  return { sitting: { mode, ...counted, meanConsensus, debate, ...judgement }, work, asked };
}

/** The start of a sitting and no more: the advisors' positions, taken alone. */
export function firstPositions(run: Run, agenda: Agenda, mode: Mode): Promise<Pick<Sitting, "options" | "positions">> {
  const advisors = advisorsFor(run, agenda.lenses, mode);
  return takePositions(run, { ...agenda, mode, advisors, before: null, key: (step) => step });
}

async function takePositions(
  run: Run,
  session: Session,
): Promise<Pick<Sat, "work"> & { options: Option[]; positions: Position[] }> {
  const { matter, documents, research, mode, advisors, before, key } = session;
  const deep = mode === "deep";
  const work = new Map(
    await Promise.all(
      advisors.map(async (advisor) => {
        const done = before?.work.get(advisor.id);
        // Standard asks what Quick asked, so only Deep has anything new to put to a seat. A drop-out stays out.
        if (done && !(deep && done.ok)) return [advisor.id, done] as const;
        const step = key(`advise/${advisor.id}`);
        const earlier = done?.ok ? done.advice : null;
        return [
          advisor.id,
          await adviseAlone(run, { step, advisor, matter, documents, research, deep, earlier }),
        ] as const;
      }),
    ),
  );
  const advised = await withQuorum(run, [...work.values()], advisors.length);
  const isNew = (one: Advised): boolean => before?.work.get(one.advisor.id) !== one;
  const proposals = advised
    .filter((one) => isNew(one) && one.advice.pick === OWN_OPTION)
    .map(({ advisor, advice }) => ({ seat: advisor.id, ...advice.proposal }));
  const existing = before?.sitting.options ?? matter.options;
  const { options, optionOf } = await mergeOptions(run, key("options"), matter, existing, proposals);
  const positions = advised.map((one) => {
    const kept = isNew(one) ? undefined : before?.sitting.positions.find(({ seat }) => seat === one.advisor.id);
    return kept ?? positionOf(one, optionOf.get(one.advisor.id), documents);
  });
  return { work, options, positions };
}

async function judge(
  run: Run,
  { mode, key, calibration }: Session,
  proceedings: Proceedings,
  able: string[],
): Promise<Pick<Sitting, "minority" | "verdict">> {
  const { chair } = run.seating;
  const second = able.find((model) => model !== chair) ?? chair;
  const [draft, minority] = await Promise.all([
    askWithStandIn(run, key("chair/consensus"), chairRequest(chair, proceedings), able),
    mode === "quick" ? null : askOptional(run, key("chair/dissent"), minorityRequest(second, proceedings)),
  ]);
  const compared =
    minority &&
    (await askOptional(
      run,
      key("dissent"),
      dissentRequest(second, { ...proceedings, draft: draft.value, minority: minority.value }),
    ));
  return {
    minority: minority?.value ?? null,
    verdict: verdictOf(proceedings, draft, compared?.value.restored ?? [], calibration),
  };
}

function hasScience(mode: Mode, { science }: Agenda): boolean {
  return mode === "deep" || (mode === "standard" && science);
}
