import { Hono } from "hono";
import type { Outcome } from "../../../core/journal.js";
import { bulletsOr, type Fact, Facts, Fold, type Html, Note, Notice, Prose } from "../../../views/html/components.js";
import type { ServerEnv } from "../../context.js";
import { Problem } from "../../problem.js";
import type { Service } from "../../service.js";
import { Choices, Field, fieldNamed, Group, Refusal } from "../controls.js";
import { attempt, Form } from "../forms.js";
import type { Visit } from "../layout.js";
import { dayOf, english, RESULTS } from "../words.js";
import { type Decided, showTab, withDecision } from "./frame.js";
import { changesIn, fieldsOf, OTHER } from "./outcome-fields.js";

function factsOf({ entry }: Decided, { chose, result, note, assumptions, breakers }: Outcome): Fact[] {
  const said = (mark: string, text: string | undefined): Html => (
    <>
      <b>{mark}:</b> <bdi>{text}</bdi>
    </>
  );
  return [
    ["Chosen", chose && <bdi>{chose.label}</bdi>],
    ["Result", result && RESULTS[result].label],
    [
      "Assumptions",
      bulletsOr(assumptions.map(({ index, held }) => said(held ? "Held" : "Failed", entry.assumptions[index]))),
    ],
    [
      "Circuit breakers",
      bulletsOr(
        breakers.map(({ index, fired }) => said(fired ? "Fired" : "Did not fire", entry.breakers[index]?.signal)),
      ),
    ],
    ["Note", note && <Prose foreign text={note} />],
  ];
}

const recordedOn = ({ recordedAt, recordedBy }: Outcome): string =>
  `${dayOf(recordedAt)}${recordedBy ? ` by ${recordedBy}` : ""}`;

function Recorded({ run, outcome }: { run: Decided; outcome: Outcome }): Html {
  const isScored = outcome.result && outcome.result !== "void" && outcome.chose?.option && !run.entry.trial;
  const lacking = [!outcome.result && "how it turned out", !outcome.chose && "what was chosen"].filter(
    (one) => one !== false,
  );
  return (
    <>
      <div class="notice calm" role="status">
        <h2>Recorded on {recordedOn(outcome)}</h2>
        <Facts rows={factsOf(run, { ...outcome, assumptions: [], breakers: [] })} />
        {isScored && <a href="/calibration">See how the forecasts have done</a>}
        {lacking.length > 0 && outcome.result !== "void" && (
          <Note>To score the advice, add {english.list(lacking)}.</Note>
        )}
      </div>
      <Fold summary={`All that was recorded (${run.outcomes.length})`}>
        {run.outcomes.map((one) => (
          <>
            <h3>{recordedOn(one)}</h3>
            <Facts rows={factsOf(run, one)} />
          </>
        ))}
      </Fold>
    </>
  );
}

interface MarksProps {
  kind: "assumption" | "breaker";
  items: string[];
  answers: { yes: string; no: string };
  typed: Form;
  standing: Form;
}

function Marks({ kind, items, answers, typed, standing }: MarksProps): Html {
  const rows = items.map((text, index) => {
    const name = `${kind}-${index}`;
    // A mark can be corrected, but not taken back.
    const choices = [...Object.entries(answers), ...(standing.filled(name) ? [] : [["", "Cannot tell yet"]])];
    return (
      <fieldset class="mark">
        <legend dir="auto">{text}</legend>
        <div class="mark-answers">
          {choices.map(([value, label]) => (
            <label>
              <input type="radio" name={name} value={value} checked={typed.text(name) === value} /> {label}
            </label>
          ))}
        </div>
      </fieldset>
    );
  });
  return <>{rows}</>;
}

function page(c: Visit, run: Decided, sent?: Form, problem?: Problem): Response {
  const { entry, outcome } = run;
  const standing = fieldsOf(outcome);
  const typed = sent ?? standing;
  const options = entry.options.map(({ id, label }) => ({
    value: id,
    label,
    note: id === entry.pick ? "Recommended" : undefined,
  }));
  const results = Object.entries(RESULTS).map(([value, words]) => ({ value, ...words }));
  const test =
    entry.successTest && entry.reviewDate
      ? `The test, due on ${english.date(entry.reviewDate)}: ${entry.successTest}`
      : undefined;
  return showTab(
    c,
    { run, tab: "outcome", status: problem?.status },
    <>
      {entry.trial && <Notice>The trial model held this run, so its outcome is never scored.</Notice>}
      <Refusal problem={problem} />
      {outcome && <Recorded run={run} outcome={outcome} />}
      <h2 class="next">{outcome ? "Add to it, or correct it" : "What happened?"}</h2>
      <p class="lede">Fill in what you know. You can come back for the rest, and earlier entries are kept.</p>
      <form method="post" action={`/runs/${run.id}/outcome`}>
        <Group label="What was chosen?">
          <Choices
            name="chose"
            choices={[...options, { value: OTHER, label: "Something else" }]}
            chosen={typed.text("chose")}
          />
          <input
            class="entry other"
            name={OTHER}
            dir="auto"
            aria-label="What you did instead"
            placeholder="What you did instead"
            value={typed.text(OTHER)}
          />
        </Group>
        <Group label="How did it turn out?" hint={test}>
          <Choices name="result" choices={results} chosen={typed.text("result")} paired />
        </Group>
        {entry.assumptions.length > 0 && (
          <Group label="Did the assumptions hold?" hint="The recommendation rested on these.">
            <Marks
              kind="assumption"
              items={entry.assumptions}
              answers={{ yes: "Held", no: "Failed" }}
              {...{ typed, standing }}
            />
          </Group>
        )}
        {entry.breakers.length > 0 && (
          <Group label="Did a circuit breaker fire?" hint="These were the signs on which to think again.">
            <Marks
              kind="breaker"
              items={entry.breakers.map(({ signal }) => signal)}
              answers={{ yes: "Fired", no: "Did not fire" }}
              {...{ typed, standing }}
            />
          </Group>
        )}
        <Field name="note" label="Note" hint="Later councils on related decisions read it." optional>
          <textarea class="entry" rows={4} dir="auto" {...fieldNamed("note")}>
            {typed.text("note")}
          </textarea>
        </Field>
        <button type="submit" class="primary">
          {outcome ? "Save the changes" : "Record the outcome"}
        </button>
      </form>
    </>,
  );
}

export function outcomes(service: Service): Hono<ServerEnv> {
  const record = async (c: Visit, run: Decided): Promise<Response> => {
    const form = await Form.sentWith(c);
    return attempt(
      async () => {
        const changes = changesIn(form, run);
        if (changes) await service.recordOutcome(c.var.caller, run.id, changes);
        else if (!run.outcome)
          throw new Problem("invalid", "There is nothing to record yet. Answer one question, or write a note.");
        return c.redirect(`/runs/${run.id}/outcome`, 303);
      },
      (problem) => page(c, run, form, problem),
    );
  };
  return new Hono<ServerEnv>()
    .get(
      "/runs/:id/outcome",
      withDecision(service, "outcome", (c, run) => page(c, run)),
    )
    .post(withDecision(service, "outcome", record));
}
