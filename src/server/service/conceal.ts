import { dirname, sep } from "node:path";

export type Conceal = <Value>(value: Value) => Value;

type Fields = Record<string, unknown>;

/** A local model's id holds its path, and so does the log's key for its check. */
const MODEL_IDS = ["model", "models", "defaultModels", "chairModel", "speakerModel", "unpriced", "key"];
const FILES = ["report", "transcript", "settings", "destination", "source", "privateDocuments", "skipped"];
const MESSAGES = ["message", "problem", "budgetNote"];
const PATH_FIELDS = new Set([...MODEL_IDS, ...FILES, ...MESSAGES]);

/** Whether the server's own paths can stand in this field of `holder`, which itself stands under `parent`. */
function holdsPaths(parent: string, holder: Fields, field: string): boolean {
  if (field === "name") return parent === "documents";
  // Other reasons are a model's own. A persona check without a score has that of its failure.
  if (field === "reason") return "cause" in holder || holder.type === "waiting" || holder.score === null;
  return PATH_FIELDS.has(field);
}

/** A user's lens may give an answer's fields any names, so only the documents that it cites count. */
const citesDocument: typeof holdsPaths = (parent, _holder, field) =>
  field === "source" && (parent === "citations" || parent === "facts");

/**
 * Returns a function that cuts these folders from a message or an id, or from a copy of a record, log or preview.
 * There it leaves whole what users, documents and models wrote.
 */
export function concealing(folders: readonly string[]): Conceal {
  const longestFirst = [...new Set(folders)]
    .filter((path) => dirname(path) !== path)
    .sort((a, b) => b.length - a.length);
  const escaped = (text: string): string => text.replace(/[^\w]/g, "\\$&");
  const folder = new RegExp(
    `(?<![\\w.-])(?:${longestFirst.map(escaped).join("|")})(?:(${escaped(sep)})|(?![\\w-]))`,
    "g",
  );
  const cut = (text: string): string => text.replace(folder, (_whole, more) => (more ? "" : "…"));

  const copy = (value: unknown, parent: string, isCut: boolean, rule: typeof holdsPaths): unknown => {
    if (typeof value === "string") return isCut ? cut(value) : value;
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => copy(item, parent, isCut, rule));
    const holder = value as Fields;
    const ruleWithin = holder.type === "answered" ? citesDocument : rule;
    return Object.fromEntries(
      Object.entries(holder).map(([field, item]) => [
        field,
        copy(item, field, isCut || rule(parent, holder, field), ruleWithin),
      ]),
    );
  };
  return <Value>(value: Value): Value => copy(value, "", typeof value === "string", holdsPaths) as Value;
}
