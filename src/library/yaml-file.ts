import { isMap, isNode, isScalar, LineCounter, parseDocument, type Document as YamlDocument } from "yaml";
import type { z } from "zod";
import { InputError, messageOf } from "../core/errors.js";
import { readTextFile } from "../evidence/text.js";

const MOST_CHARACTERS = 1_000_000;
const MOST_MISTAKES = 10;

type Issue = z.core.$ZodIssue;

/** Reads a YAML file that a user wrote. Each mistake is reported with its line. */
export async function readYamlFile<Value>(path: string, schema: z.ZodType<Value>): Promise<Value> {
  const text = asPasted(await readTextFile(path, MOST_CHARACTERS));
  if (text.length > MOST_CHARACTERS) throw new InputError(`${path} has more than a million characters. Shorten it.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const at = (offset: number): string => `${path}, line ${lineCounter.linePos(offset).line}`;

  const [broken] = document.errors;
  if (broken) {
    const remedy = 'Indent with spaces, and put a text that holds ": " or starts with a symbol in quotes.';
    throw new InputError(`${at(broken.pos[0])}: ${broken.message}. ${remedy}`);
  }
  let value: unknown;
  try {
    value = document.toJS() ?? {};
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}. Write the value out in full.`);
  }
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const mistakes = result.error.issues.map((issue) => `${at(offsetOf(document, issue))}: ${describeIssue(issue)}`);
  throw new InputError(mistakes.slice(0, MOST_MISTAKES).join("\n"));
}

/** Undoes what copying from a chat or a web page does to YAML, and keeps every line's number. */
function asPasted(text: string): string {
  return text
    .replace(/\r\n?/g, "\n")
    .replace(/\u00a0/g, " ")
    .replace(/^```\w*$/gm, "");
}

/** Checks a value that a program passed. */
export function checked<Value>(name: string, schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  throw new InputError(result.error.issues.map((issue) => `${name}: ${describeIssue(issue)}`).join("\n"));
}

function describeIssue(issue: Issue): string {
  const where = issue.path.join(".");
  if (issue.code === "invalid_type" && issue.input === undefined) return `${where} is missing. Add it.`;
  const message =
    issue.code === "unrecognized_keys" ? `${issue.message}. Check the spelling, or remove it.` : issue.message;
  return where ? `${where}: ${message}` : message;
}

/** The place of the faulty key or value, or of the nearest thing that holds it. */
function offsetOf(document: YamlDocument, issue: Issue): number {
  for (let depth = issue.path.length; depth >= 0; depth--) {
    const node = document.getIn(issue.path.slice(0, depth), true);
    if (!isNode(node)) continue;
    const keys = isMap(node) ? node.items.map(({ key }) => key).filter(isScalar) : [];
    const unknown = issue.code === "unrecognized_keys" ? keys.find((key) => key.value === issue.keys[0]) : undefined;
    return (unknown ?? node).range?.[0] ?? 0;
  }
  return 0;
}
