import type { JsonSchema } from "../../core/model.js";

/** The part of JSON Schema that answers use. Every field counts as required. */
interface Node {
  type?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Node[];
  properties?: Record<string, Node>;
  items?: Node;
  uniqueItems?: boolean;
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
}

/** A list without repeats takes one rule for each subset of its values. Past this, only validation catches a repeat. */
const MOST_DISTINCT_VALUES = 10;
const LARGEST_NUMBER = 999_999_999_999;
const ESCAPE = String.raw`"\\" ["\\n]`;
const CHARACTER = String.raw`[^"\\\x00-\x1F\x7F] | ${ESCAPE}`;
/** Not white space of any script, so that a string which must not be empty is not blank either. */
const VISIBLE = String.raw`[^"\\\x00-\x20\x7F-\xA0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF]`;

/**
 * A llama.cpp grammar (GBNF) for the schema's answers, as JSON on one line.
 * Unlike node-llama-cpp's own, it holds numbers to their range and rankings to permutations.
 */
export function grammarFor(schema: JsonSchema): string {
  const names = new Map<string, string>();

  /** Names a rule, once however often it is used. */
  function rule(body: string): string {
    const name = names.get(body) ?? `r${names.size}`;
    names.set(body, name);
    return name;
  }

  function value(node: Node): string {
    if ("const" in node) return json(node.const);
    if (node.enum) return rule(node.enum.map(json).join(" | "));
    if (node.anyOf) return rule(node.anyOf.map(value).join(" | "));
    switch (node.type) {
      case "object":
        return rule(object(node));
      case "array":
        return rule(`"[" ${items(node)} "]"`);
      case "string":
        return rule(`${literal('"')} ${characters(node)} ${literal('"')}`);
      case "integer":
      case "number":
        return rule(numbers(node).join(" | "));
      case "boolean":
        return rule('"true" | "false"');
      case "null":
        return json(null);
      default:
        throw new Error(`The answer schema has a part that no grammar covers: ${JSON.stringify(node)}`);
    }
  }

  function object({ properties = {} }: Node): string {
    const fields = Object.entries(properties).map(([name, field]) => `${json(name)} ": " ${value(field)}`);
    return `"{" ${fields.join(' ", " ')} "}"`;
  }

  function characters({ minLength = 0, maxLength }: Node): string {
    if (maxLength === 0) return "";
    const text = `${rule(VISIBLE)} ${moreOf(rule(CHARACTER), minLength, maxLength)}`;
    return minLength === 0 ? `(${text})?` : text;
  }

  function items({ items: item = {}, uniqueItems, minItems = 0, maxItems }: Node): string {
    if (maxItems === 0 || item.enum?.length === 0) return "";
    const choices = uniqueItems ? item.enum : undefined;
    const list =
      choices && choices.length <= MOST_DISTINCT_VALUES
        ? distinctList(choices.map(json), minItems, maxItems ?? choices.length)
        : `${value(item)} ${moreOf(rule(`", " ${value(item)}`), minItems, maxItems)}`;
    return minItems === 0 ? `(${list})?` : list;
  }

  function distinctList(choices: string[], least: number, most: number): string {
    const known = new Map<string, string>();
    const oneOf = (left: string[]): string => {
      const length = choices.length - left.length + 1;
      const thenTheRest = (choice: string): string => {
        if (length >= most || left.length === 1) return choice;
        return `${choice} (", " ${oneOf(left.filter((other) => other !== choice))})${length >= least ? "?" : ""}`;
      };
      const name = known.get(left.join()) ?? rule(left.map(thenTheRest).join(" | "));
      known.set(left.join(), name);
      return name;
    };
    return oneOf(choices);
  }

  const root = value(schema);
  return [`root ::= ${root}`, ...[...names].map(([body, name]) => `${name} ::= ${body}`)].join("\n");
}

/** What follows the first of `least` to `most` elements. */
function moreOf(element: string, least: number, most: number | undefined): string {
  return most === 1 ? "" : `${element}{${Math.max(0, least - 1)},${most === undefined ? "" : most - 1}}`;
}

/** The spellings of the numbers in range. A fraction has up to two decimals. */
function numbers(node: Node): string[] {
  const step = node.type === "integer" ? 1 : 0.01;
  const low = Math.max(node.minimum ?? -Infinity, (node.exclusiveMinimum ?? -Infinity) + step, -LARGEST_NUMBER);
  const high = Math.min(node.maximum ?? Infinity, (node.exclusiveMaximum ?? Infinity) - step, LARGEST_NUMBER);
  const negative = (digits: string): string => `"-" ${digits}`;
  const whole = [...naturals(low, high), ...naturals(Math.max(1, -high), -low).map(negative)];
  if (node.type === "integer") return whole;
  if (high - low <= 2) {
    const hundredths = Array.from({ length: 202 }, (_, index) => (Math.floor(low * 100) + index) / 100);
    return [...new Set([low, ...hundredths.filter((each) => each > low && each <= high)])].map(json);
  }
  const wholeParts = [...naturals(low, high - 1), ...naturals(-high, -low - 1).map(negative)];
  return [...whole, ...wholeParts.map((digits) => `${digits} "." [0-9] [0-9]?`)];
}

/** Covers a range with blocks: 0 to 100 is ten single digits, `"1" [0-9]{1}` to `"9" [0-9]{1}`, and `"100"`. */
function naturals(low: number, high: number): string[] {
  const blocks: string[] = [];
  for (let start = Math.max(0, Math.ceil(low)); start <= high; ) {
    let free = 0;
    while (start > 0 && start % 10 ** (free + 1) === 0 && start + 10 ** (free + 1) - 1 <= high) free++;
    blocks.push(free === 0 ? `"${start}"` : `"${start / 10 ** free}" [0-9]{${free}}`);
    start += 10 ** free;
  }
  return blocks;
}

function json(value: unknown): string {
  return literal(JSON.stringify(value));
}

function literal(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}
