import { Hono } from "hono";
import { Note, Notice, Prose } from "../../../views/html/components.js";
import type { ServerEnv } from "../../context.js";
import type { Problem } from "../../problem.js";
import type { Service } from "../../service.js";
import { BudgetField, type Choice, Empty, Field, fieldNamed, Refusal, Select } from "../controls.js";
import { attempt, Form } from "../forms.js";
import type { Visit } from "../layout.js";
import { dayOf, english } from "../words.js";
import { type Decided, showTab, withDecision } from "./frame.js";

function respondents({ entry }: Decided): Choice[] {
  const advisors = entry.forecasters.filter(({ role }) => role === "advisor");
  return [{ value: "", label: "The chair" }, ...advisors.map(({ seat, name }) => ({ value: seat, label: name }))];
}

function page(c: Visit, run: Decided, typed: Form, problem?: Problem): Response {
  const action = `/runs/${run.id}/follow-ups`;
  return showTab(
    c,
    { run, tab: "follow-ups", status: problem?.status },
    <>
      {run.entry.trial && <Notice>{english.words.notices.trial}</Notice>}
      {run.followUps.length === 0 && (
        <Empty title="No questions yet">
          <p>
            Ask the chair or one advisor about the verdict. They answer with the record in hand, and the verdict stays
            as it is.
          </p>
        </Empty>
      )}
      {run.followUps.map(({ step, askedAt, name, seat, question, answer }) => (
        <div class="exchange" id={anchorOf(step)}>
          <Note>
            To <bdi>{name}</bdi> on {dayOf(askedAt)}
          </Note>
          <h2 class="prose" dir="auto">
            {question}
          </h2>
          {answer === null ? (
            <form method="post" action={action} class="actions">
              <input type="hidden" name="question" value={question} />
              <input type="hidden" name="seat" value={seat ?? ""} />
              <button type="submit">Ask again</button>
              <p class="soft">There is no answer yet.</p>
            </form>
          ) : (
            <Prose foreign text={answer} />
          )}
        </div>
      ))}
      <Refusal problem={problem} />
      <form method="post" action={action}>
        <Field name="question" label="Your question">
          <textarea class="entry" rows={3} dir="auto" required maxlength={20_000} {...fieldNamed("question")}>
            {typed.text("question")}
          </textarea>
        </Field>
        <Field name="seat" label="Who answers">
          <Select name="seat" choices={respondents(run)} chosen={typed.text("seat")} />
        </Field>
        {(problem?.code === "spend-limit" || typed.filled("budget")) && (
          <BudgetField hint="In US dollars, for this answer." value={typed.text("budget")} />
        )}
        <div class="actions">
          <button type="submit" class="primary">
            Ask
          </button>
          <p class="soft" role="status" data-while-busy="Waiting for the answer. It is kept even if you leave.">
            It takes one call to the model that sat in that seat.
          </p>
        </div>
      </form>
    </>,
  );
}

const anchorOf = (step: string): string => step.replace("/", "-");

export function followUps(service: Service): Hono<ServerEnv> {
  const ask = async (c: Visit, run: Decided): Promise<Response> => {
    const form = await Form.sentWith(c);
    return attempt(
      async () => {
        const budget = form.number("budget", Number.MAX_VALUE, "Give the spending limit in US dollars, such as 0.50.");
        const request = { question: form.text("question"), seat: form.filled("seat"), budget };
        const { step } = await service.followUp(c.var.caller, run.id, request);
        return c.redirect(`/runs/${run.id}/follow-ups#${anchorOf(step)}`, 303);
      },
      (problem) => page(c, run, form, problem),
    );
  };
  return new Hono<ServerEnv>()
    .get(
      "/runs/:id/follow-ups",
      withDecision(service, "follow-ups", (c, run) => page(c, run, new Form())),
    )
    .post(withDecision(service, "follow-ups", ask));
}
