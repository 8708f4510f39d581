import { dirname, sep } from "node:path";

export type Conceal = <Value>(value: Value) => Value;

/** Returns a function that copies a value with these folders cut from every path in it. */
export function concealing(folders: readonly string[]): Conceal {
  const longestFirst = [...new Set(folders)]
    .filter((path) => dirname(path) !== path)
    .sort((a, b) => b.length - a.length);
  const escaped = (text: string): string => text.replace(/[^\w]/g, "\\$&");
  const folder = new RegExp(
    `(?<![\\w.-])(?:${longestFirst.map(escaped).join("|")})(?:(${escaped(sep)})|(?![\\w-]))`,
    "g",
  );
  const cut = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(folder, (_whole, more) => (more ? "" : "…")) : value;
  return (value) => JSON.parse(JSON.stringify(value, cut));
}
