import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import type { ServerEnv } from "../context.js";
import { PROBLEM_CODES } from "../problem.js";

export type Api = OpenAPIHono<ServerEnv>;

const ProblemBody = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.enum(PROBLEM_CODES),
    detail: z.string().describe("The cause and the remedy"),
  })
  .meta({ id: "Problem" });

export const PROBLEMS = {
  default: {
    description: "A refusal or a failure. A 429 has Retry-After",
    content: { "application/problem+json": { schema: ProblemBody } },
  },
};

export const params = z.object({ id: z.string().max(80).describe("A run's id, or an unambiguous prefix") });

export const limit = z.coerce.number().int().min(1).max(100).optional().describe("20 if not given");

export function json<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { description, content: { "application/json": { schema } } };
}

export function body<Schema extends z.ZodType>(schema: Schema, required = true) {
  return { required, content: { "application/json": { schema } } };
}

export function text(type: string, description: string) {
  return { description, content: { [type]: { schema: z.string() } } };
}
