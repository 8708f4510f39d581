import type { JsonSchema } from "../../core/model.js";
import { boundSchema, mapSchema } from "../bound-schema.js";

const BOUNDS = { maxLength: 60, maxItems: 2 };
const STEPS = 10;
/** Five labels have 120 orders. More would make the grammar slow. */
const MOST_LABELS = 5;

/** Ollama's grammar ignores `uniqueItems` and the range of a decimal, and so does a tiny model. Both become choices. */
export function tinySchema(schema: JsonSchema): JsonSchema {
  return mapSchema(boundSchema(schema, BOUNDS), (node) => {
    const { type, minimum, maximum, uniqueItems, minItems } = node;
    // It would leave empty a text that only some answers need, such as the label of its own proposal.
    if (type === "string" && !node.enum) return { minLength: 1, ...node };
    if (type === "number" && typeof minimum === "number" && typeof maximum === "number") {
      return { enum: Array.from({ length: STEPS + 1 }, (_, step) => minimum + ((maximum - minimum) * step) / STEPS) };
    }
    const labels = (node.items as { enum?: unknown[] } | undefined)?.enum;
    if (!uniqueItems || !labels || labels.length !== minItems) return node;
    return { enum: labels.length <= MOST_LABELS ? orders(labels) : rotations(labels) };
  });
}

function rotations(labels: unknown[]): unknown[][] {
  return labels.map((_, start) => [...labels.slice(start), ...labels.slice(0, start)]);
}

function orders(labels: unknown[]): unknown[][] {
  if (labels.length <= 1) return [labels];
  return rotations(labels).flatMap(([first, ...rest]) => orders(rest).map((order) => [first, ...order]));
}
