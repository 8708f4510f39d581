import { setImmediate } from "node:timers/promises";
import { type Amount, isWithin, NOTHING, plus } from "../core/estimate.js";
import type { RunSettings } from "../core/log.js";
import { leastRoom } from "./worst-case.js";

export type Ceiling = Pick<RunSettings, "budgetUsd" | "maxTokens">;

/** What is held for the steps that lead to a verdict. */
export interface Reserve {
  /** Whether the run may go on without this step, when paying for it would cost the verdict. */
  givesWay(step: string): boolean;
  /** What this step has to leave for others. The `covered` steps are paid for or under way. */
  keptFrom(step: string, covered: ReadonlySet<string>): Amount;
}

export interface Claim {
  step: string;
  /** The room that the answer would have with no ceiling. */
  room: number;
  worstCase(room: number): Amount;
}

export interface Grant {
  room: number;
  worstCase: Amount;
  /** A call whose cost nobody reported stays at its worst case. */
  settle(cost: Amount | null, replied: boolean): void;
}

const ROOM_STEPS = 8;

export function hasCeiling({ budgetUsd, maxTokens = null }: Ceiling): boolean {
  return budgetUsd !== null || maxTokens !== null;
}

export function limitOf({ budgetUsd, maxTokens }: Ceiling): Amount {
  return { usd: budgetUsd ?? Number.POSITIVE_INFINITY, tokens: maxTokens ?? Number.POSITIVE_INFINITY };
}

/** Says what does not fit, and names the ceiling with which it would. */
export function shortfall(what: string, needed: Amount, spent: Amount, ceiling: Ceiling): string {
  const total = plus(spent, needed);
  const [flag, limit, enough, gone] =
    total.usd > limitOf(ceiling).usd
      ? ["--budget", `budget of $${ceiling.budgetUsd}`, roundedUp(total.usd), `$${roundedUp(spent.usd)}`]
      : ["--max-tokens", `ceiling of ${ceiling.maxTokens} tokens`, Math.ceil(total.tokens), spent.tokens];
  const used = spent.tokens > 0 ? `, of which up to ${gone} is gone` : "";
  return `${what} does not fit the ${limit}${used}. It needs ${flag} ${enough} or more, or ${flag} none.`;
}

function roundedUp(usd: number): string {
  return (Math.ceil(usd * 100) / 100).toFixed(2);
}

/** Keeps a run under its ceiling by setting aside the worst case before each call. */
export class Budget {
  private readonly inFlight = new Set<Promise<void>>();
  private readonly covered = new Set<string>();
  private claimants = 0;

  constructor(
    readonly ceiling: Ceiling,
    public committed: Amount,
    private readonly reserve?: Reserve,
  ) {}

  /** Null when the ceiling cannot cover the call, even with less room and with every other call back. */
  async claim(claim: Claim): Promise<Grant | null> {
    if (!hasCeiling(this.ceiling)) return this.grant(claim, claim.room);
    this.claimants++;
    try {
      // Lets the rest of a wave arrive, so that its first call does not take the room of all.
      await setImmediate();
      for (;;) {
        const room = this.roomFor(claim);
        if (room !== null) return this.grant(claim, room);
        if (this.inFlight.size === 0) return null;
        // Calls mostly cost far less than their worst case, so there may be room once one is back.
        await Promise.race(this.inFlight);
      }
    } finally {
      this.claimants--;
    }
  }

  /** The least with which this call could be made, and the verdict after it. */
  neededFor({ step, room, worstCase }: Claim): Amount {
    return plus(worstCase(leastRoom(room)), this.keptFrom(step));
  }

  private keptFrom(step: string): Amount {
    return this.reserve?.keptFrom(step, this.covered) ?? NOTHING;
  }

  private roomFor({ step, room: usual, worstCase }: Claim): number | null {
    const free = plus(limitOf(this.ceiling), plus(this.committed, this.keptFrom(step)), -1);
    const share = plus(NOTHING, free, 1 / this.claimants);
    const least = leastRoom(usual);
    for (let room = usual; room > least; room -= Math.ceil(least / ROOM_STEPS)) {
      if (isWithin(worstCase(room), share)) return room;
    }
    return isWithin(worstCase(least), free) ? least : null;
  }

  private grant(claim: Claim, room: number): Grant {
    const worstCase = claim.worstCase(room);
    this.committed = plus(this.committed, worstCase);
    this.covered.add(claim.step);
    let wake = (): void => {};
    const settled = new Promise<void>((resolve) => {
      wake = resolve;
    });
    this.inFlight.add(settled);
    const settle: Grant["settle"] = (cost, replied) => {
      if (cost) this.committed = plus(this.committed, plus(cost, worstCase, -1));
      if (!replied) this.covered.delete(claim.step);
      this.inFlight.delete(settled);
      wake();
    };
    return { room, worstCase, settle };
  }
}
