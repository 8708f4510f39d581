import type { Missing, Stop } from "../core/log.js";
import type { Answer, NoAnswer, Request, Run } from "../core/run.js";
import { quorumOf } from "../core/tally.js";

/** What each kind of step does when it gets no answer. None of them makes one up. */

function unanswered(lead: string, missing: readonly Missing[]): Stop {
  const cause = missing.some((step) => step.cause === "unreachable") ? "outage" : "unanswered";
  return { cause, message: [lead, ...missing.map(({ step, reason }) => `${step}: ${reason}`)].join("\n") };
}

/** A step that the run cannot do without. */
export async function askEssential<Value>(run: Run, step: string, request: Request<Value>): Promise<Answer<Value>> {
  const answer = await run.ask(step, request);
  return answer.ok ? answer : run.stop(unanswered("The run cannot go on without this step.", [answer]), [answer]);
}

/** An essential step that another model takes over, if there is one, when the first fails. */
export async function askWithStandIn<Value>(
  run: Run,
  step: string,
  request: Request<Value>,
  models: readonly string[],
): Promise<Answer<Value>> {
  const first = await run.ask(step, request);
  if (first.ok) return first;
  const model = models.find((other) => other !== request.model);
  const second = model === undefined ? undefined : await run.ask(`${step}/stand-in`, { ...request, model });
  if (second?.ok) {
    await run.goOnWithout([first]);
    return second;
  }
  const missing = second ? [first, second] : [first];
  return run.stop(unanswered("Nobody could write the verdict. Everything before it is kept.", missing), missing);
}

/** A step that the run can do without. An outage is no reason to: the run stops, to try later. */
export async function askOptional<Value>(
  run: Run,
  step: string,
  request: Request<Value>,
): Promise<Answer<Value> | null> {
  const answer = await run.ask(step, request);
  if (answer.ok) return answer;
  if (answer.cause === "unreachable") return run.stop(unanswered("A model could not be reached.", [answer]), [answer]);
  await run.goOnWithout([answer]);
  return null;
}

/** Goes on with the seats that answered, provided that they are a quorum of `seats`. */
export async function withQuorum<Present extends { ok: true }>(
  run: Run,
  results: readonly (Present | NoAnswer)[],
  seats: number,
): Promise<Present[]> {
  const present = results.filter((result): result is Present => result.ok);
  const missing = results.filter((result): result is NoAnswer => !result.ok);
  const needed = Math.min(seats, quorumOf(seats));
  if (present.length < needed) {
    const lead = `Only ${present.length} of ${seats} seats answered and a quorum is ${needed}, so there is no verdict yet.`;
    return run.stop(unanswered(lead, missing), missing);
  }
  await run.goOnWithout(missing);
  return present;
}
