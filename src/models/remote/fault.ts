import { messageOf } from "../../core/errors.js";

/** What went wrong with one request, in the same form whoever threw it. */
export interface Fault {
  /** The HTTP status, or the one that an error body names. Undefined when there was neither. */
  status: number | undefined;
  /** The server answered with an error status, or was never reached, so nothing was billed. */
  turnedAway: boolean;
  unreachable: boolean;
  /** The error is the server's own, not a broken connection. */
  responded: boolean;
  /** The server's own sentence. */
  said: string;
  /** Everything that came back, codes included, for matching. */
  detail: string;
  retryAfterMs: number | undefined;
}

interface Thrown {
  statusCode?: number;
  responseBody?: string;
  responseHeaders?: Record<string, string>;
}

const MOST_DETAIL = 8_000;
const UNREACHABLE = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|CONNECT_TIMEOUT|CERT|SSL|bad port/;

export function readFault(error: unknown): Fault {
  const { statusCode = 0, responseBody, responseHeaders = {} } = (error ?? {}) as Thrown;
  const causes = error instanceof Error ? causesOf(error) : [JSON.stringify(error) ?? ""];
  const detail = (responseBody || causes.join(" ")).slice(0, MOST_DETAIL);
  const unreachable = !statusCode && UNREACHABLE.test(detail);
  const named = Number(/"code":\s*"?([45]\d\d)\b/.exec(detail)?.[1]) || undefined;
  return {
    status: statusCode >= 300 ? statusCode : named,
    turnedAway: statusCode >= 300 || unreachable,
    unreachable,
    responded: Boolean(responseBody),
    said: sentenceIn(responseBody || causes.at(-1) || ""),
    detail,
    retryAfterMs: waitOf(responseHeaders, detail),
  };
}

function causesOf(error: unknown, depth = 0): string[] {
  const { cause, code } = error as { cause?: unknown; code?: unknown };
  const own = `${messageOf(error)}${typeof code === "string" ? ` (${code})` : ""}`;
  return cause instanceof Error && depth < 5 ? [own, ...causesOf(cause, depth + 1)] : [own];
}

function sentenceIn(body: string): string {
  const find = (value: unknown): string | undefined => {
    if (typeof value === "string") return sentenceIn(value);
    if (typeof value !== "object" || value === null) return undefined;
    if (Array.isArray(value)) return value.map(find).filter(Boolean).join("; ") || undefined;
    const fields = value as Record<string, unknown>;
    // Python servers list each bad field with its place, and echo the request beside it.
    if (Array.isArray(fields.loc)) return `${fields.loc.join(".")}: ${fields.msg}`;
    // OpenRouter wraps the host's own error in `metadata.raw`.
    const raw = (fields.metadata as { raw?: unknown } | undefined)?.raw;
    return [raw, fields.error, fields.message, fields.detail, fields.response].map(find).find(Boolean);
  };
  try {
    return find(JSON.parse(body)) ?? body;
  } catch {
    return body;
  }
}

/** `Retry-After` holds seconds or a date. Google puts its delay in the body. */
function waitOf(headers: Record<string, string>, detail: string): number | undefined {
  const after = headers["retry-after"] || /"retryDelay":\s*"([\d.]+)s"/.exec(detail)?.[1];
  const wait = [Number(headers["retry-after-ms"]), Number(after) * 1000, Date.parse(after ?? "") - Date.now()].find(
    Number.isFinite,
  );
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}
