import { z } from "zod";
import { ResumeRequest, RevisitRequest, StartRequest } from "../requests.js";
import { Choices, Preview, RunView } from "../responses.js";
import type { Service } from "../service.js";
import { type Api, body, json, PROBLEMS, params } from "./describe.js";
import { documents, withUploads } from "./documents.js";

const Start = StartRequest.extend({ documents }).meta({ id: "StartRequest" });
const Revisit = RevisitRequest.extend({ documents }).meta({ id: "RevisitRequest" });

const headers = z.object({
  "idempotency-key": z.string().min(1).max(255).optional().describe("A repeat with this key returns the same run"),
});

const STARTED = {
  202: json(RunView, "The run, with its address in Location. A repeat has Idempotent-Replayed: true"),
  ...PROBLEMS,
};
const ESTIMATED = { 200: json(Preview, "What would be sent, where, and at what cost"), ...PROBLEMS };

/** The routes that set a run going, or halt it. None of them shows a sealed verdict. */
export function addStarting(api: Api, service: Service): void {
  const headersFor = (id: string, repeated: boolean): Record<string, string> => ({
    Location: `/api/runs/${id}`,
    ...(repeated && { "Idempotent-Replayed": "true" }),
  });

  api.openapi(
    {
      method: "get",
      path: "/api/choices",
      operationId: "getChoices",
      summary: "The models, institutions and limits that the operator has set",
      responses: { 200: json(Choices, "What a request may choose from"), ...PROBLEMS },
    },
    (c) => c.json(service.choices, 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/api/estimate",
      operationId: "estimateRun",
      summary: "Estimate a run, without sending or storing anything",
      request: { body: body(Start) },
      responses: ESTIMATED,
    },
    async (c) => c.json(await service.estimate(withUploads(c.req.valid("json"))), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/api/runs",
      operationId: "startRun",
      summary: "Start a council, or a committee's meeting",
      request: { headers, body: body(Start) },
      responses: STARTED,
    },
    async (c) => {
      const key = c.req.valid("header")["idempotency-key"];
      const { id, repeated } = await service.start(c.var.caller, withUploads(c.req.valid("json")), key);
      return c.json(await service.read(c.var.caller, id, { reveal: false }), 202, headersFor(id, repeated));
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/api/runs/{id}/estimate",
      operationId: "estimateRevisit",
      summary: "Estimate a revisit",
      request: { params, body: body(Revisit, false) },
      responses: ESTIMATED,
    },
    async (c) => c.json(await service.estimateRevisit(c.req.valid("param").id, withUploads(c.req.valid("json"))), 200),
  );

  api.openapi(
    {
      method: "post",
      path: "/api/runs/{id}/revisits",
      operationId: "revisit",
      summary: "Hold a new council on an earlier decision",
      request: { params, headers, body: body(Revisit, false) },
      responses: STARTED,
    },
    async (c) => {
      const [request, key] = [withUploads(c.req.valid("json")), c.req.valid("header")["idempotency-key"]];
      const { id, repeated } = await service.revisit(c.var.caller, c.req.valid("param").id, request, key);
      return c.json(await service.read(c.var.caller, id, { reveal: false }), 202, headersFor(id, repeated));
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/api/runs/{id}/cancel",
      operationId: "cancelRun",
      summary: "Stop a run, so that it can be resumed",
      request: { params },
      responses: { 200: json(RunView, "The run as it stands"), ...PROBLEMS },
    },
    async (c) => {
      await service.cancel(c.req.valid("param").id);
      return c.json(await service.read(c.var.caller, c.req.valid("param").id, { reveal: false }), 200);
    },
  );

  api.openapi(
    {
      method: "post",
      path: "/api/runs/{id}/resume",
      operationId: "resumeRun",
      summary: "Go on with a stopped run",
      request: { params, body: body(ResumeRequest, false) },
      responses: { 202: json(RunView, "The run as it stands"), ...PROBLEMS },
    },
    async (c) => {
      await service.resume(c.req.valid("param").id, c.req.valid("json"));
      return c.json(await service.read(c.var.caller, c.req.valid("param").id, { reveal: false }), 202);
    },
  );
}
