import { Hono } from "hono";
import type { Child } from "hono/jsx";
import type { Preview } from "../../../library/preview.js";
import type { ServerEnv } from "../../context.js";
import type { Problem } from "../../problem.js";
import type { RevisitRequest, StartRequest } from "../../requests.js";
import type { Service, Started } from "../../service.js";
import { Refusal } from "../controls.js";
import { showTab, withDecision } from "../decision/frame.js";
import { attempt, Form } from "../forms.js";
import { show, type Visit } from "../layout.js";
import { Estimate } from "./estimate.js";
import { DecisionForm } from "./form.js";
import { idempotencyKeyOf, revisitRequestIn, startRequestIn } from "./request.js";

interface Steps<Request> {
  read(form: Form): Promise<Request>;
  estimate(request: Request): Promise<Preview>;
  start(request: Request, key: string): Promise<Started>;
  page(typed: Form, next?: Child, status?: Problem["status"]): Response;
}

/** The blank form, then the form with its estimate, then the run. */
async function compose<Request extends StartRequest | RevisitRequest>(
  c: Visit,
  steps: Steps<Request>,
): Promise<Response> {
  if (c.req.method !== "POST") return steps.page(new Form());
  const form = await Form.sentWith(c);
  return attempt(
    async () => {
      const request = await steps.read(form);
      if (form.text("intent") !== "start")
        return steps.page(form, <Estimate preview={await steps.estimate(request)} />);
      const { id } = await steps.start(request, idempotencyKeyOf(form, request));
      return c.redirect(`/runs/${id}`, 303);
    },
    (problem) => steps.page(form, <Refusal problem={problem} />, problem.status),
  );
}

export function composing(service: Service): Hono<ServerEnv> {
  const app = new Hono<ServerEnv>();
  app.on(["GET", "POST"], "/", (c) =>
    compose(c, {
      read: startRequestIn,
      estimate: (request) => service.estimate(request),
      start: (request, key) => service.start(c.var.caller, request, key),
      page: (typed, next, status) =>
        show(
          c,
          { title: "New decision", place: "/", needs: ["compose.js"], status },
          <>
            <h1>What do you have to decide?</h1>
            <p class="lede">
              Advisors think it through alone, review each other blind and vote. You get a recommendation, a first step,
              and the dissent in its own words.
            </p>
            <DecisionForm purpose="decision" action="/" offer={service.choices} typed={typed}>
              {next}
            </DecisionForm>
          </>,
        ),
    }),
  );
  app.on(
    ["GET", "POST"],
    "/runs/:id/revisit",
    withDecision(service, "revisit", (c, run) =>
      compose(c, {
        read: revisitRequestIn,
        estimate: (request) => service.estimateRevisit(run.id, request),
        start: (request, key) => service.revisit(c.var.caller, run.id, request, key),
        page: (typed, next, status) =>
          showTab(
            c,
            { run, tab: "revisit", needs: ["compose.js"], status },
            <DecisionForm purpose="revisit" action={`/runs/${run.id}/revisit`} offer={service.choices} typed={typed}>
              {next}
            </DecisionForm>,
          ),
      }),
    ),
  );
  return app;
}
