import type { JsonSchema } from "../../core/model.js";
import { stageOf } from "../../core/steps.js";
import type { SchemaNode } from "../../models/scripted.js";

/** Tokens in an answer, rounded from the runs in examples/runs. */
const TYPICAL_TOKENS: Record<string, number> = {
  ...{ frame: 450, bias: 200, advise: 1_500, options: 20, review: 300, science: 650, prosecute: 700, defend: 950 },
  ...{ "chair/consensus": 1_700, "chair/dissent": 500, dissent: 350 },
  ...{ select: 700, position: 1_050, critique: 750, cluster: 300, vote: 180, speak: 950, drift: 100 },
};
const OTHER_TOKENS = 500;
const CHARACTERS_PER_TOKEN = 3;
const ITEMS = 3;
/** Lists that are mostly empty, or whose items code would search the documents for. */
const LEFT_EMPTY = ["leaning", "questions", "related", "flags", "citations", "facts"];
const TEXT = "<text>";

export function typicalTokens(step: string): number {
  return TYPICAL_TOKENS[stageOf(step)] ?? OTHER_TOKENS;
}

/** An answer of this schema's shape and about this length. `fixed` gives a field of that name its value at any depth. */
export function placeholderFor(schema: JsonSchema, tokens: number, fixed: Record<string, unknown>): unknown {
  const fill = (node: SchemaNode, name: string, index: number): unknown => {
    if (Object.hasOwn(fixed, name) && !node.properties && node.type !== "array") {
      const value = fixed[name];
      if (node.enum) return node.enum.at(Number(value) % node.enum.length);
      if ((typeof value === "string") === (node.type === "string")) return value;
    }
    if (node.properties)
      return Object.fromEntries(Object.entries(node.properties).map(([key, child]) => [key, fill(child, key, 0)]));
    if (node.enum) return node.enum[index % node.enum.length];
    if (node.type === "array") {
      const usual = LEFT_EMPTY.includes(name) ? 0 : Math.min(ITEMS, node.maxItems ?? ITEMS);
      return Array.from({ length: Math.max(usual, node.minItems ?? 0) }, (_, at) => fill(node.items ?? {}, "", at));
    }
    if (node.type === "string") return TEXT;
    return node.type === "boolean" || Math.max(0, node.minimum ?? 0);
  };
  const pieces = JSON.stringify(fill(schema, "", 0)).split(TEXT);
  const each = (tokens * CHARACTERS_PER_TOKEN - pieces.join("").length) / Math.max(1, pieces.length - 1);
  return JSON.parse(pieces.join("word ".repeat(Math.max(1, each / 5))));
}
