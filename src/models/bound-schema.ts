import type { JsonSchema } from "../core/model.js";

export interface SchemaBounds {
  /** The most characters in a free string. */
  maxLength: number;
  /** The most items in an array, unless its `minItems` asks for more. */
  maxItems: number;
}

const SCHEMA_MAPS = ["properties", "definitions", "$defs"];
const SCHEMA_VALUES = ["items", "additionalProperties", "anyOf", "oneOf", "allOf"];

/** A deep copy in which `change` has rewritten every subschema. Field names and enum values are left alone. */
export function mapSchema(schema: JsonSchema, change: (node: JsonSchema) => JsonSchema): JsonSchema {
  const visit = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(visit);
    return typeof value === "object" && value !== null ? mapSchema(value as JsonSchema, change) : value;
  };
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (SCHEMA_VALUES.includes(keyword)) return [keyword, visit(value)];
    if (!SCHEMA_MAPS.includes(keyword)) return [keyword, structuredClone(value)];
    return [keyword, Object.fromEntries(Object.entries(value as object).map(([name, field]) => [name, visit(field)]))];
  });
  return change(Object.fromEntries(entries));
}

/** Under a grammar, a very small model runs on inside a string or a list until the schema makes it stop. */
export function boundSchema(schema: JsonSchema, bounds: SchemaBounds): JsonSchema {
  return mapSchema(schema, (node) => {
    const types = [node.type].flat();
    if (types.includes("string") && !("enum" in node || "const" in node)) {
      node.maxLength = tighten(node.minLength, node.maxLength, bounds.maxLength);
    }
    if (types.includes("array")) node.maxItems = tighten(node.minItems, node.maxItems, bounds.maxItems);
    return node;
  });
}

function tighten(minimum: unknown, maximum: unknown, bound: number): number {
  return Math.max(Number(minimum ?? 0), Math.min(Number(maximum ?? bound), bound));
}
