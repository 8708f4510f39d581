import { type Outcome, OutcomeResult } from "../../../core/journal.js";
import { Problem } from "../../problem.js";
import type { OutcomeRequest } from "../../requests.js";
import { Form } from "../forms.js";
import type { Decided } from "./frame.js";

export const OTHER = "other";

/** The form as it stands after all that was recorded. A note is never carried over: each one is kept. */
export function fieldsOf(outcome: Outcome | null): Form {
  const data = new FormData();
  const { result, chose, assumptions = [], breakers = [] } = outcome ?? {};
  if (result) data.set("result", result);
  if (chose) data.set("chose", chose.option ?? OTHER);
  if (chose?.option === null) data.set(OTHER, chose.label);
  for (const { index, held } of assumptions) data.set(`assumption-${index}`, held ? "yes" : "no");
  for (const { index, fired } of breakers) data.set(`breaker-${index}`, fired ? "yes" : "no");
  return new Form(data);
}

function choiceIn(form: Form): string | undefined {
  const [chose, other] = [form.filled("chose"), form.filled(OTHER)];
  if (chose !== undefined && chose !== OTHER) return chose;
  if (chose === OTHER && other === undefined) throw new Problem("invalid", "Say what you did instead.");
  return other && `other: ${other}`;
}

/** Only what differs from the standing outcome, so that the history shows each correction. Null if nothing does. */
export function changesIn(form: Form, { entry, outcome }: Decided): OutcomeRequest | null {
  const before = fieldsOf(outcome);
  const changed = (name: string): string | undefined =>
    form.text(name) === before.text(name) ? undefined : form.filled(name);
  const marked = (kind: string, items: readonly unknown[], answer: string): number[] =>
    items.flatMap((_, index) => (changed(`${kind}-${index}`) === answer ? index + 1 : []));
  const [chose, note] = [choiceIn(form), form.filled("note")];
  const request = {
    result: OutcomeResult.optional().parse(changed("result")),
    chose: chose === choiceIn(before) ? undefined : chose,
    note: note === outcome?.note ? undefined : note,
    held: marked("assumption", entry.assumptions, "yes"),
    failed: marked("assumption", entry.assumptions, "no"),
    fired: marked("breaker", entry.breakers, "yes"),
    notFired: marked("breaker", entry.breakers, "no"),
  };
  return Object.values(request).some((value) => value?.length) ? request : null;
}
