import { z } from "zod";
import type { Answer, Request, Run } from "../core/run.js";
import { stopWithout } from "../stages/attendance.js";
import { listOf, oneOf, Text } from "../stages/fields.js";
import { type Attendee, type Meeting, startingAt } from "./meeting.js";
import { inTurn, type Served } from "./stand-in.js";

/** What the speakers of both protocols have in common. */

export function followUpFields(attendees: readonly Pick<Attendee, "id">[]) {
  return {
    actions: listOf(z.object({ action: Text, owner: oneOf(attendees.map(({ id }) => id)) })),
    reopenIf: listOf(Text),
  };
}

export const FOLLOW_UP_TASK = `actions: one to four things that must now be done, each with the action (what, and by when, in at most 30 words) and the id of the member whose role makes them its owner.
reopenIf: one to three events that should bring the question back, each observable, with a number or a date.`;

export function describeRoster(attendees: readonly Pick<Attendee, "id" | "name" | "role">[]): string {
  return attendees.map(({ id, name, role }) => `${id}: ${name}. ${role}`).join("\n");
}

/** The speaker writes the outcome if they are still in the room and able to. Otherwise the next member does. */
export async function askSpeaker<Value>(
  run: Run,
  { attendees, speaker }: Meeting,
  inRoom: readonly string[],
  requestFor: (member: Attendee) => Request<Value>,
): Promise<Served<Answer<Value>>> {
  const order = startingAt(
    attendees,
    attendees.findIndex(({ id }) => id === speaker),
  );
  const able = order.filter(({ id }) => inRoom.includes(id));
  const served = await inTurn(run, "speak", able, (step, member) => run.ask(step, requestFor(member)));
  if (!served.ok)
    return stopWithout(run, "Nobody could write the outcome. Everything before it is kept.", served.missing);
  return { ...served, standsInFor: [...(inRoom.includes(speaker) ? [] : [speaker]), ...served.standsInFor] };
}
