import { streamSSE } from "hono/streaming";
import { z } from "zod";
import type { LogEntry } from "../../core/log.js";
import { policyForReport } from "../guards/headers.js";
import { isUnderWay, Progress, RunPage, RunStatus, RunView } from "../responses.js";
import type { Service } from "../service.js";
import { type Api, json, limit, PROBLEMS, params, text } from "./describe.js";

/** Parsing keeps only the listed fields, so whatever else an entry holds stays behind. */
function progressOf(entry: LogEntry): Progress | undefined {
  const usage = "usage" in entry ? entry.usage : null;
  const cause = entry.type === "failed" ? { cause: entry.kind } : {};
  return Progress.safeParse({ ...entry, ...cause, tokens: usage ? usage.input + usage.output : undefined }).data;
}

export function addReading(api: Api, service: Service): void {
  api.openapi(
    {
      method: "get",
      path: "/api/runs",
      operationId: "listRuns",
      summary: "List runs, the newest first",
      request: { query: z.object({ limit, cursor: z.string().max(300).optional(), status: RunStatus.optional() }) },
      responses: { 200: json(RunPage, "One page"), ...PROBLEMS },
    },
    async (c) => c.json(await service.list(c.var.caller, c.req.valid("query")), 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/api/runs/{id}",
      operationId: "getRun",
      summary: "Read a run, with its record once it has finished",
      request: {
        params,
        query: z.object({
          reveal: z.enum(["true", "false"]).optional().describe("With false, a sealed run comes without its verdict"),
        }),
      },
      responses: { 200: json(RunView, "The run"), ...PROBLEMS },
    },
    async (c) => {
      const reveal = c.req.valid("query").reveal !== "false";
      return c.json(await service.read(c.var.caller, c.req.valid("param").id, { reveal }), 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/api/runs/{id}/events",
      operationId: "watchRun",
      summary: "Follow a run's progress",
      request: { params, headers: z.object({ "last-event-id": z.coerce.number().int().min(0).optional() }) },
      responses: {
        200: {
          description: 'One message of this shape for each step, then an "end" event with the status',
          content: { "text/event-stream": { schema: Progress } },
        },
        ...PROBLEMS,
      },
    },
    async (c) => {
      const after = c.req.valid("header")["last-event-id"];
      const changes = await service.watch(c.var.caller, c.req.valid("param").id, { after, signal: c.req.raw.signal });
      c.header("X-Accel-Buffering", "no");
      return streamSSE(c, async (stream) => {
        for await (const { entries, status } of changes) {
          for (const { position, entry } of entries) {
            const progress = progressOf(entry);
            if (progress) await stream.writeSSE({ id: String(position), data: JSON.stringify(progress) });
          }
          if (isUnderWay(status)) await stream.write(":\n\n");
          else await stream.writeSSE({ event: "end", data: JSON.stringify({ status }) });
        }
      });
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/api/runs/{id}/report",
      operationId: "getReport",
      summary: "The report, as one HTML file",
      request: { params },
      responses: { 200: text("text/html", "The report"), ...PROBLEMS },
    },
    async (c) => {
      const report = await service.report(c.var.caller, c.req.valid("param").id);
      return c.html(report, 200, { "Content-Security-Policy": policyForReport(report) });
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/api/runs/{id}/transcript",
      operationId: "getTranscript",
      summary: "The transcript, in Markdown",
      request: { params },
      responses: { 200: text("text/markdown", "The transcript"), ...PROBLEMS },
    },
    async (c) => {
      const transcript = await service.transcript(c.var.caller, c.req.valid("param").id);
      return c.body(transcript, 200, { "Content-Type": "text/markdown; charset=utf-8" });
    },
  );
}
