import { z } from "zod";
import { type FailureKind, type ModelFailure, type ModelReply, NO_TOKENS, type TokenUsage } from "../../core/model.js";
import type { Exit } from "./client.js";

const OTHERWISE = "An agent can answer the steps itself instead, on the model host:agent.";
export const MISSING = `Claude Code's "claude" command is not on the PATH. Install it, or name another model. ${OTHERWISE}`;
export const LOGGED_OUT = `Claude Code is not logged in. Run "claude auth login", or name another model. ${OTHERWISE}`;

/** Longer than the engine will wait, so that the run stops and can be resumed. */
const UNTIL_LIMIT_RESETS_MS = 60 * 60_000;

const Count = z.number().catch(0);
const Result = z.object({
  type: z.literal("result"),
  is_error: z.boolean().optional(),
  subtype: z.string().optional(),
  result: z.string().nullish(),
  errors: z.array(z.string()).catch([]),
  structured_output: z.unknown().optional(),
  stop_reason: z.string().nullish(),
  api_error: z.string().nullish(),
  api_error_status: z.number().nullish(),
  usage: z
    .object({
      input_tokens: z.number(),
      output_tokens: z.number(),
      cache_read_input_tokens: Count,
      cache_creation_input_tokens: Count,
    })
    .nullable()
    .catch(null),
});
type Result = z.infer<typeof Result>;

function resultIn(stdout: string): Result | undefined {
  try {
    // With "verbose" in the user's settings, the client prints every message, and the result last.
    return Result.parse([JSON.parse(stdout)].flat().at(-1));
  } catch {
    return undefined;
  }
}

function usageIn({ usage }: Result): TokenUsage | null {
  if (!usage) return null;
  const { cache_read_input_tokens: cacheRead, cache_creation_input_tokens: cacheWrite } = usage;
  const input = usage.input_tokens + cacheRead + cacheWrite;
  return { input, output: usage.output_tokens, cacheRead, cacheWrite, estimated: false };
}

function diagnose(said: string, status: number): { kind: FailureKind; remedy: string; retryAfterMs?: number } {
  if (status === 401 || status === 403 || /not logged in|\/login|invalid api key/i.test(said)) {
    return { kind: "key", remedy: LOGGED_OUT };
  }
  if (/hit your .*limit|limit reached|out of (extra )?usage/i.test(said)) {
    const remedy = "Resume once your plan's limit has reset, or on another model.";
    return { kind: "rate-limit", remedy, retryAfterMs: UNTIL_LIMIT_RESETS_MS };
  }
  if (/credit balance/i.test(said)) return { kind: "credit", remedy: "Add credit, or name another model." };
  if (status === 404 || /selected model/i.test(said)) {
    return { kind: "model", remedy: "Name a model that your login has, such as claude-code:sonnet." };
  }
  if (/prompt is too long/i.test(said)) {
    return { kind: "window", remedy: "Lower the model's contextTokens in council.yaml, and resume." };
  }
  if (/unknown option/i.test(said)) return { kind: "model", remedy: `Run "claude update". ${OTHERWISE}` };
  if (status === 429) return { kind: "rate-limit", remedy: "Try again shortly." };
  if (status >= 400 && status < 500 && status !== 408) return { kind: "rejected", remedy: "" };
  return { kind: "outage", remedy: `If it goes on, check that "claude -p" works here. ${OTHERWISE}` };
}

/** Neither the exit status nor `subtype` can be trusted: an error of the API comes as a "success". */
export function readExit(id: string, { stdout, stderr, error }: Exit, secrets: string[]): ModelReply | ModelFailure {
  if (error?.code === "ENOENT") return { ok: false, kind: "key", message: `${id}: ${MISSING}`, usage: NO_TOKENS };
  const result = resultIn(stdout);
  const usage = result ? usageIn(result) : null;
  if (result?.stop_reason === "refusal") return { ok: true, text: "", finish: "refusal", usage };
  if (result?.api_error === "max_output_tokens") return { ok: true, text: "", finish: "length", usage };
  if (result && !result.is_error) {
    const text = result.structured_output ? JSON.stringify(result.structured_output) : (result.result ?? "");
    return { ok: true, text, finish: "stop", usage };
  }
  const ending = `it ended with ${error?.signal ?? error?.code ?? 0} and no result`;
  const whole = result?.result || result?.errors.join(" ") || stderr.trim() || stdout.trim() || ending;
  const said = secrets.reduce((text, secret) => text.replaceAll(secret, "[key]"), whole).slice(0, 400);
  // The client has already asked for corrections, as often as is worth it.
  const gaveUp = result?.subtype === "error_max_structured_output_retries";
  const { remedy, ...failure } = gaveUp
    ? { kind: "rejected" as const, remedy: "" }
    : diagnose(said, result?.api_error_status ?? 0);
  return { ok: false, ...failure, message: `${id} failed (${said}). ${remedy}`.trim(), usage };
}
