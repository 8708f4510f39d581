import { stripVTControlCharacters } from "node:util";
import { type FailureKind, type ModelFailure, NO_TOKENS } from "../../core/model.js";
import type { Fault } from "./fault.js";
import type { Endpoint } from "./providers.js";

export type Cause = FailureKind | "address" | "memory";

const CREDIT =
  /insufficient_quota|credit[ _]balance|insufficient (credits?|balance|funds)|credits are depleted|billing_(error|hard_limit|not_active)|API usage limits|spend(ing)?[ _](cap|limit)|usage_limit_exceeded|key limit exceeded|limit: 0\b|free quota tier|enable billing/i;
const KEY =
  /api[ _-]?key[ _](not valid|invalid|expired)|(invalid|incorrect)[ _](x-)?api[ _-]?key|authentication_error/i;
const WINDOW =
  /context[ _-](length|window|size|limit)|(prompt|input) is too long|input token count.{0,40}exceeds|maximum prompt length|request_too_large/i;
const MODEL =
  /model_not_found|model_decommissioned|not a valid model|(invalid|unknown|no such) model|model name format|models?\b.{0,120}(not found|not exist|decommissioned|retired|no longer available)|no endpoints found|"model: /i;

/** Statuses alone mislead: an empty account is 400, 402 or 429, and Google's wrong key is 400. */
export function causeOf({ status, detail, retryAfterMs }: Fault): Cause {
  // OpenRouter answers 402 to a funded account while its calls in flight could cost too much.
  if (/in_flight_budget/.test(detail) && retryAfterMs !== undefined) return "rate-limit";
  if (status === 402 || CREDIT.test(detail) || dailyQuotaSpent(detail)) return "credit";
  if (status === 401 || KEY.test(detail)) return "key";
  // OpenAI answers 429 to a request that is larger than the account's whole allowance for a minute.
  if (status === 413 || /request too large/i.test(detail)) return "window";
  if (status === 429 || status === 529 || /rate_limit|overloaded|slow_down/i.test(detail)) return "rate-limit";
  if (WINDOW.test(detail)) return "window";
  if (MODEL.test(detail)) return "model";
  if (/requires more system memory/i.test(detail)) return "memory";
  if (status === 403) return /flagged|moderation/i.test(detail) ? "rejected" : "key";
  if (status === 404 || status === 405 || (status && status < 400) || /unexpected endpoint/i.test(detail)) {
    return "address";
  }
  return status && status < 500 && ![408, 409, 499].includes(status) ? "rejected" : "outage";
}

function dailyQuotaSpent(detail: string): boolean {
  return /"quotaId":\s*"\w*PerDay|free-models-per-day/.test(detail);
}

/** A content filter that stops the prompt answers with an error, but it is a refusal all the same. */
export function isRefusal({ status, detail }: Fault): boolean {
  const filtered = /"(content_filter|content_policy_violation|invalid_prompt)"|requires moderation|input was flagged/;
  return (status ?? 400) < 500 && filtered.test(detail);
}

export function failureOf(fault: Fault, id: string, endpoint: Endpoint | undefined, secrets: string[]): ModelFailure {
  const cause = causeOf(fault);
  const [problem, remedy] = explain(cause, fault, endpoint);
  const said = quote(fault.said, secrets) || (fault.status ? `status ${fault.status}` : "");
  return {
    ok: false,
    kind: cause === "address" || cause === "memory" ? "model" : cause,
    message: `${id}: ${problem}${said && ` (${said})`}. ${remedy}`,
    ...(fault.retryAfterMs !== undefined && { retryAfterMs: fault.retryAfterMs }),
    usage: fault.turnedAway ? NO_TOKENS : null,
  };
}

function explain(cause: Cause, fault: Fault, endpoint: Endpoint | undefined): [problem: string, remedy: string] {
  const at = endpoint?.console ? ` at ${endpoint.console}` : "";
  const ollama = endpoint?.provider === "ollama";
  const address = endpoint?.urlVariable ?? "the base URL";
  const server = endpoint ? new URL(endpoint.url).origin : "the server";
  switch (cause) {
    case "key":
      return [
        fault.status === 403 ? "access was denied" : "the key was not accepted",
        `Set ${endpoint?.keyVariable ?? "the provider's key"} to a valid key that may use this model.`,
      ];
    case "credit":
      return ["the account is out of credit or quota", `Add credit or raise the limit${at}, or choose another model.`];
    case "model":
      return [
        "the provider has no such model",
        ollama
          ? `Download it with "ollama pull ${endpoint.name}", or pick one from "ollama list".`
          : "Check the name against the provider's list: it may be mistyped or retired.",
      ];
    case "address":
      return [`${server} serves no such model or route`, `Check the model's name and ${address}, with its /v1 if any.`];
    case "memory":
      return ["the model does not fit in memory", "Choose a smaller model, or lower its contextTokens."];
    case "window":
      return [
        "the prompt is too long for this model",
        "Set the model's contextTokens to what it really takes, give fewer documents, or choose a larger model.",
      ];
    case "rate-limit":
      return ["the provider is busy or limiting requests", "Wait and try again."];
    case "rejected":
      return ["the request was turned down", "If this goes on, choose another model."];
    case "outage":
      return fault.unreachable
        ? [
            `${server} cannot be reached`,
            `${ollama ? 'Run "ollama serve"' : "See that it is up"}, or check ${address}.`,
          ]
        : ["the call failed", "Try again, or choose another model."];
  }
}

const MOST_QUOTED = 300;
/** Providers echo keys whole or partly masked. */
const KEY_SHAPES = /\b(sk-|AIza|Bearer )[\w*.-]{6,}/g;

function quote(said: string, secrets: string[]): string {
  const plain = stripVTControlCharacters(said).replace(/[\s\p{Cc}]+/gu, " ");
  const scrubbed = secrets.reduce((text, secret) => text.replaceAll(secret, "[key]"), plain);
  const text = scrubbed.replace(KEY_SHAPES, "[key]").trim().replace(/\.$/, "");
  return text.length > MOST_QUOTED ? `${text.slice(0, MOST_QUOTED)}…` : text;
}
