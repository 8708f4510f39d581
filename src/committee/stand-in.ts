import type { NoAnswer, Run } from "../core/run.js";
import type { Attendee } from "./meeting.js";

export type Served<Result> = Result & { member: Attendee; standsInFor: string[] };

/** Offers a duty to each member in turn until one answers. If none does, it returns their failures, not yet final. */
export async function inTurn<Result extends { ok: true }>(
  run: Run,
  step: string,
  members: readonly Attendee[],
  ask: (step: string, member: Attendee) => Promise<Result | NoAnswer>,
): Promise<Served<Result> | { ok: false; missing: NoAnswer[] }> {
  const missing: NoAnswer[] = [];
  for (const [index, member] of members.entries()) {
    const result = await ask(index === 0 ? step : `${step}/stand-in/${member.id}`, member);
    if (result.ok) {
      await run.goOnWithout(missing);
      return { ...result, member, standsInFor: members.slice(0, index).map(({ id }) => id) };
    }
    missing.push(result);
  }
  return { ok: false, missing };
}
