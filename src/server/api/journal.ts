import { z } from "zod";
import { OwnPick } from "../../core/journal.js";
import { FollowUpRequest, OutcomeRequest, PickRequest } from "../requests.js";
import { DueReview, FollowUp, Meta, RunItem, RunView } from "../responses.js";
import type { Service } from "../service.js";
import { type Api, body, json, limit, PROBLEMS, params } from "./describe.js";

export function addJournal(api: Api, service: Service): void {
  api.openapi(
    {
      method: "post",
      path: "/api/runs/{id}/pick",
      operationId: "notePick",
      summary: "Note your own pick and chance, before you see the verdict",
      request: { params, body: body(PickRequest) },
      responses: { 201: json(OwnPick, "The pick, which cannot be changed"), ...PROBLEMS },
    },
    async (c) => c.json(await service.notePick(c.var.caller, c.req.valid("param").id, c.req.valid("json")), 201),
  );

  api.openapi(
    {
      method: "post",
      path: "/api/runs/{id}/outcomes",
      operationId: "recordOutcome",
      summary: "Record what happened. Recording again corrects what it names",
      request: { params, body: body(OutcomeRequest) },
      responses: { 201: json(RunView, "The run with its outcomes"), ...PROBLEMS },
    },
    async (c) => c.json(await service.recordOutcome(c.var.caller, c.req.valid("param").id, c.req.valid("json")), 201),
  );

  api.openapi(
    {
      method: "post",
      path: "/api/runs/{id}/follow-ups",
      operationId: "followUp",
      summary: "Ask the chair or an advisor a question. The same question is not paid for twice",
      request: { params, body: body(FollowUpRequest) },
      responses: { 200: json(FollowUp, "The answer"), ...PROBLEMS },
    },
    async (c) => c.json(await service.followUp(c.var.caller, c.req.valid("param").id, c.req.valid("json")), 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/api/search",
      operationId: "search",
      summary: "Search questions, verdicts and outcomes",
      request: { query: z.object({ q: z.string(), limit }) },
      responses: { 200: json(z.object({ runs: z.array(RunItem) }), "The best first"), ...PROBLEMS },
    },
    async (c) => {
      const { q, limit } = c.req.valid("query");
      return c.json({ runs: await service.search(c.var.caller, q, limit) }, 200);
    },
  );

  api.openapi(
    {
      method: "get",
      path: "/api/due",
      operationId: "listDue",
      summary: "Decisions whose review date has come",
      request: { query: z.object({ all: z.enum(["true", "false"]).optional().describe("Also those still to come") }) },
      responses: { 200: json(z.object({ reviews: z.array(DueReview) }), "The longest overdue first"), ...PROBLEMS },
    },
    async (c) =>
      c.json({ reviews: await service.due(c.var.caller, { all: c.req.valid("query").all === "true" }) }, 200),
  );

  api.openapi(
    {
      method: "get",
      path: "/api/meta",
      operationId: "getMeta",
      summary: "How forecasts and advice have fared against the outcomes",
      responses: { 200: json(Meta, 'What "council meta --json" prints'), ...PROBLEMS },
    },
    async (c) => c.json(await service.meta(c.var.caller), 200),
  );
}
