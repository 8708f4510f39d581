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

/** Finds the object in a reply that may wrap it in reasoning, prose or a code fence. */
export function jsonIn(reply: string): unknown {
  const whole = parsed(reply);
  if (whole) return whole;
  const text = withoutReasoning(reply);
  const fenced = text.split("```").filter((_, index) => index % 2 === 1);
  for (const block of fenced.reverse()) {
    const value = parsed(block.replace(/^json/i, ""));
    if (value) return value;
  }
  const end = text.lastIndexOf("}") + 1;
  for (let start = text.indexOf("{"), tries = 0; start !== -1 && tries < MOST_FALSE_STARTS; tries++) {
    const value = parsed(text.slice(start, end));
    if (value) return value;
    start = text.indexOf("{", start + 1);
  }
  return undefined;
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
