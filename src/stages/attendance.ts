import type { Missing } from "../core/log.js";
import type { Answer, NoAnswer, Request, Run } from "../core/run.js";
import { quorumOf } from "../core/tally.js";

/** What each kind of step does when it gets no answer. None of them makes one up. */

/** Stops the run so that resuming asks these steps afresh. */
export function stopWithout(run: Run, lead: string, missing: readonly Missing[]): Promise<never> {
  const some = (cause: Missing["cause"]): boolean => missing.some((step) => step.cause === cause);
  const cause = some("budget") ? "budget" : some("unreachable") ? "outage" : "unanswered";
  return run.stop(
    { cause, message: [lead, ...missing.map(({ step, reason }) => `${step}: ${reason}`)].join("\n") },
    missing,
  );
}

/** A step that the run cannot do without. */
export async function askEssential<Value>(run: Run, step: string, request: Request<Value>): Promise<Answer<Value>> {
  const answer = await run.ask(step, request);
  return answer.ok ? answer : stopWithout(run, "The run cannot go on without this step.", [answer]);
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
  // A stray refusal seldom comes twice, and would otherwise cost the whole run.
  const again = first.cause === "refused" ? request.model : undefined;
  const model = models.find((other) => other !== request.model) ?? again;
  const second = model === undefined ? undefined : await run.ask(`${step}/stand-in`, { ...request, model });
  if (second?.ok) {
    await run.goOnWithout([first]);
    return second;
  }
  const missing = second ? [first, second] : [first];
  return stopWithout(run, "No model could answer this step. Everything before it is kept.", missing);
}

/** A step that the run can do without. An outage is no reason to: the run stops, to try later. */
export async function askOptional<Value>(
  run: Run,
  step: string,
  request: Request<Value>,
): Promise<Answer<Value> | null> {
  const answer = await run.ask(step, request);
  if (answer.ok) return answer;
  if (answer.cause === "unreachable") return stopWithout(run, "A model could not be reached.", [answer]);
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
    return stopWithout(run, lead, missing);
  }
  await run.goOnWithout(missing);
  return present;
}
