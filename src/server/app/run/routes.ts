import { Hono } from "hono";
import { streamSSE } from "hono/streaming";
import type { LogEntry } from "../../../core/log.js";
import type { ServerEnv } from "../../context.js";
import type { Problem } from "../../problem.js";
import { isUnderWay, type RunView } from "../../responses.js";
import type { Service } from "../../service.js";
import { showVerdict } from "../decision/verdict.js";
import { attempt, Form } from "../forms.js";
import type { Visit } from "../layout.js";
import { pickIn } from "./own-pick.js";
import { regionsOf, showProgress } from "./page.js";

function namesOptions(entry: LogEntry): boolean {
  return entry.type === "answered" && ["frame", "select"].includes(entry.step);
}

export function runs(service: Service): Hono<ServerEnv> {
  const app = new Hono<ServerEnv>();
  const offer = service.choices;
  const read = (c: Visit): Promise<RunView> => service.read(c.var.caller, c.req.param("id") ?? "", { reveal: false });

  const page = async (c: Visit, typed?: Form, problem?: Problem): Promise<Response> => {
    const run = await read(c);
    if (run.entry) return showVerdict(c, { ...run, entry: run.entry }, problem);
    return showProgress(c, { run, log: await service.log(run.id), offer, you: c.var.caller.name, typed }, problem);
  };
  app.get("/runs/:id", (c) => page(c));

  /** After `act`, the browser goes to the run's page, or to that of the run which `act` started. */
  const button = (name: string, act: (c: Visit, run: RunView, form: Form) => Promise<unknown>): void => {
    app.post(`/runs/:id/${name}`, async (c) => {
      const [run, form] = [await read(c), await Form.sentWith(c)];
      return attempt(
        async () => {
          const started = await act(c, run, form);
          return c.redirect(`/runs/${typeof started === "string" ? started : run.id}`, 303);
        },
        (problem) => page(c, form, problem),
      );
    });
  };
  button("pick", (c, run, form) => service.notePick(c.var.caller, run.id, pickIn(form, run)));
  button("reveal", (c, { id }) => service.read(c.var.caller, id));
  button("cancel", (_, { id }) => service.cancel(id));
  button("convene", async (c, { id }) => (await service.conveneAnyway(c.var.caller, id)).id);
  button("resume", async (_, { id, status }, form) => {
    const model = form.filled("model");
    const budget = form.number("budget", Number.MAX_VALUE, "Give the spending limit in US dollars, such as 2.50.");
    if (status === "stopped") await service.resume(id, { budget, models: model === undefined ? undefined : [model] });
  });

  // Each connection starts with the whole state, so a page that was away has nothing to catch up on.
  app.get("/runs/:id/live", async (c) => {
    const { caller } = c.var;
    let run = await read(c);
    // The stream brings every other entry.
    const log = (await service.log(run.id)).filter(({ type }) => type === "input");
    const changes = await service.watch(caller, run.id, { signal: caller.gone });
    return streamSSE(c, async (stream) => {
      for await (const { entries, status } of changes) {
        const news = entries.map(({ entry }) => entry);
        log.push(...news);
        if (status !== run.status || news.some(namesOptions)) run = await read(c);
        const regions = Object.entries(regionsOf({ run, log, offer, you: caller.name }));
        const html = Object.fromEntries(regions.map(([id, region]) => [id, region?.toString() ?? ""]));
        await stream.writeSSE({
          data: JSON.stringify({ html, ended: !isUnderWay(status) && !isUnderWay(run.status) }),
        });
      }
    });
  });
  return app;
}
