import { FIXED_SEATS, type Lens } from "../core/lens.js";
import { type Brief, type ChosenSeat, Kind } from "../core/record/council.js";
import { type CouncilInput, lensesIn } from "./input.js";

const ALWAYS_SITS = "red-team";
const QUICK_SEATS = 3;

type Pool = Pick<CouncilInput, "lenses" | "choice">;

export interface Seated {
  /** Those marked `quick` sit in Quick. */
  lenses: Lens[];
  /** Only where advisors are chosen. */
  chosen?: ChosenSeat[];
}

/** Who sits on a decision of this kind. It is settled once, so a council that goes deeper keeps its seats. */
export function chooseAdvisors(pool: Pool, kind: Brief["kind"]): Seated {
  const { lenses, choice } = pool;
  if (!choice) return { lenses };
  const recordOf = ({ id }: Lens) => choice.trackRecord.find((one) => one.seat === id && one.kind === kind);
  const suits = (lens: Lens): boolean => lens.kinds?.includes(kind) ?? false;
  const isAdded = (lens: Lens): boolean => lenses.includes(lens) && !FIXED_SEATS.includes(lens.id);

  const all = lensesIn(pool);
  const first = all.filter(({ id }) => id === ALWAYS_SITS);
  const proven = all.filter(recordOf);
  // A lens lists the kinds that it suits best first. Among equals, the user's own comes first.
  const place = ({ kinds = [] }: Lens): number => kinds.indexOf(kind);
  const suited = all.filter(suits).sort((a, b) => place(a) - place(b) || Number(isAdded(b)) - Number(isAdded(a)));
  const five = firstOf(FIXED_SEATS.length, [...first, ...proven, ...suited, ...all]);
  const seated = [...new Set([...five, ...all.filter(isAdded)])];

  // Quick pairs the best-suited lens with one that usually sits there, so that it is not all specialists.
  const usual = five.filter((lens) => lens.quick && !isAdded(lens));
  const quick = firstOf(QUICK_SEATS, [...first, ...proven, ...suited.slice(0, 1), ...usual, ...five]);

  const why = (lens: Lens): Omit<ChosenSeat, "seat"> => {
    const record = recordOf(lens);
    if (lens.id === ALWAYS_SITS) return { reason: "always" };
    if (record) return { reason: "track-record", outcomes: record.outcomes };
    if (isAdded(lens)) return { reason: "added" };
    return { reason: suits(lens) ? "kind" : "spare" };
  };
  return {
    lenses: seated.map((lens) => ({ ...lens, quick: quick.includes(lens) || (isAdded(lens) && lens.quick) })),
    chosen: seated.map((lens) => ({ seat: lens.id, ...why(lens) })),
  };
}

/** Every council that framing could lead to, for saying beforehand what may be sent where. */
export function possibleCouncils(pool: Pool): Lens[][] {
  return pool.choice ? Kind.options.map((kind) => chooseAdvisors(pool, kind).lenses) : [pool.lenses];
}

function firstOf(count: number, lenses: Lens[]): Lens[] {
  return [...new Set(lenses)].slice(0, count);
}
