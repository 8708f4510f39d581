import { isDeepStrictEqual } from "node:util";
import type { EntryOf } from "../core/log.js";
import type { Request } from "../core/run.js";

export type Reading<Value> =
  | { kind: "valid"; value: Value }
  | { kind: "refused" }
  /** Empty, or cut off at the token limit. */
  | { kind: "short"; problems: string[] }
  | { kind: "invalid"; problems: string[]; json: unknown };

const MOST_PROBLEMS = 12;
const MOST_FALSE_STARTS = 20;

function parsed(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    // Writing it out again throws on nesting too deep to handle later.
    return typeof value === "object" && value !== null && JSON.stringify(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function withoutReasoning(text: string): string {
  const end = /<\/think(?:ing)?>/i.exec(text);
  if (end) return text.slice(end.index + end[0].length);
  return /^\s*<think(?:ing)?>/i.test(text) ? "" : text;
}

/** Where the object that opens at `start` closes. Braces in its texts do not count. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (inString && character === "\\") at++;
    else if (character === '"') inString = !inString;
    else if (!inString && character === "{") depth++;
    else if (!inString && character === "}" && --depth === 0) return at + 1;
  }
  return start;
}

/** Finds the object in a reply that may wrap it in reasoning, prose or a code fence: the last fenced one, or the longest. */
export function jsonIn(reply: string): unknown {
  const whole = parsed(reply);
  if (whole) return whole;
  const text = /^\s*<think/i.test(reply) ? withoutReasoning(reply) : reply;
  const signs = /<\/think(?:ing)?>|(```(?:json)?\s*)?\{(?=\s*")/gi;
  let best: { value: unknown; rank: number } | undefined;
  let falseStarts = 0;
  for (let sign = signs.exec(text); sign && falseStarts < MOST_FALSE_STARTS; sign = signs.exec(text)) {
    if (sign[0].startsWith("<")) {
      // Some templates open the reasoning themselves, so that only its end is in the reply.
      best = undefined;
      continue;
    }
    const start = signs.lastIndex - 1;
    const end = endOfObject(text, start);
    const value = parsed(text.slice(start, end));
    if (!value) {
      falseStarts++;
      continue;
    }
    const rank = sign[1] ? Number.POSITIVE_INFINITY : end - start;
    if (!best || rank >= best.rank) best = { value, rank };
    signs.lastIndex = end;
  }
  return best?.value;
}

type Said = Pick<EntryOf<"replied">, "text" | "finish">;

/** The same object in other wrapping or spacing is the same reply. */
export function isSameReply(one: Said, other: Said): boolean {
  const contentOf = ({ text }: Said): unknown => jsonIn(text) ?? text.trim();
  return one.finish === other.finish && isDeepStrictEqual(contentOf(one), contentOf(other));
}

export function readAnswer<Value>({ text, finish }: Said, request: Request<Value>): Reading<Value> {
  if (finish === "refusal") return { kind: "refused" };
  const json = jsonIn(text);
  const result = request.schema.safeParse(json);
  if (result.success) {
    const problems = request.check?.(result.data) ?? [];
    return problems.length === 0 ? { kind: "valid", value: result.data } : { kind: "invalid", problems, json };
  }
  if (finish === "length") return { kind: "short", problems: ["The answer was cut off at the token limit."] };
  if (json === undefined) {
    if (withoutReasoning(text).trim() === "") return { kind: "short", problems: ["The answer was empty."] };
    return { kind: "invalid", problems: ["The answer was not one valid JSON object."], json };
  }
  const problems = result.error.issues.map((issue) => `${issue.path.join(".") || "The answer"}: ${issue.message}`);
  return { kind: "invalid", problems: problems.slice(0, MOST_PROBLEMS), json };
}
