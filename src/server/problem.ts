import { STATUS_CODES } from "node:http";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { ZodError } from "zod";
import { InputError, StorageError } from "../core/errors.js";

const STATUSES = {
  malformed: 400,
  unauthorized: 401,
  "foreign-origin": 403,
  "not-allowed": 403,
  "not-found": 404,
  "wrong-method": 405,
  conflict: 409,
  "too-large": 413,
  "wrong-type": 415,
  "unknown-host": 403,
  invalid: 422,
  "key-reused": 422,
  "rate-limit": 429,
  "stream-limit": 429,
  "spend-limit": 429,
  internal: 500,
  "no-answer": 502,
  unavailable: 503,
} as const satisfies Record<string, ContentfulStatusCode>;

export type ProblemCode = keyof typeof STATUSES;
export const PROBLEM_CODES = Object.keys(STATUSES) as ProblemCode[];

/** A refusal whose message, with its cause and remedy, is fit to show to whoever asked. */
export class Problem extends Error {
  override readonly name = "Problem";
  readonly status: (typeof STATUSES)[ProblemCode];

  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
    this.status = STATUSES[code];
  }

  /** RFC 9457. */
  toResponse(): Response {
    const { status, code, message } = this;
    const body = { type: "about:blank", title: STATUS_CODES[status], status, code, detail: message };
    return new Response(JSON.stringify(body), {
      status,
      headers: { ...this.headers, "Content-Type": "application/problem+json" },
    });
  }
}

export function retryAfter(milliseconds: number): Record<string, string> {
  return { "Retry-After": String(Math.max(1, Math.ceil(milliseconds / 1000))) };
}

const MOST_ISSUES = 5;

/** Only what was written for users is passed on: any other error may name the server's files. */
export function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof InputError) return new Problem("invalid", error.message);
  if (error instanceof ZodError) {
    const issues = error.issues
      .slice(0, MOST_ISSUES)
      .map(({ path, message }) => [path.join("."), message.slice(0, 300)].filter(Boolean).join(": "));
    return new Problem("invalid", issues.join("\n"));
  }
  if (error instanceof HTTPException && error.status < 500) return new Problem("malformed", error.message);
  if (error instanceof StorageError) {
    return new Problem("unavailable", "The journal cannot be reached just now. Try again shortly.", retryAfter(5_000));
  }
  return new Problem("internal", "The server met an unexpected error. Its log says more.");
}
