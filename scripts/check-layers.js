// A part of src/ may import only from rows below its own, and some libraries stay inside one part.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const ROWS = [
  ["cli"],
  ["mcp", "server"],
  ["index", "testing"],
  ["library"],
  ["views"],
  ["eval"],
  ["journal"],
  ["council", "committee"],
  ["stages"],
  ["engine", "models", "store", "evidence"],
  ["core"],
];
const CONFINED = [
  [/^(ai$|@ai-sdk\/|@openrouter\/|node-llama-cpp)/, "models"],
  [/^(kysely|libsql|pg$|pg-boss)/, "store"],
];
const ALLOWED_IN_CORE = /^(zod|node:crypto)$/;

const source = process.argv[2] ?? "src";
const partOf = (path) =>
  relative(source, path)
    .split(sep)[0]
    .replace(/\.\w+$/, "");
const rowOf = (part) => ROWS.findIndex((row) => row.includes(part));

function faultIn(file, specifier) {
  const part = partOf(file);
  if (specifier.startsWith(".")) {
    const target = partOf(join(dirname(file), specifier));
    return target !== part && rowOf(target) <= rowOf(part) ? `${part} may not import from ${target}` : null;
  }
  const owner = CONFINED.find(([pattern]) => pattern.test(specifier))?.[1] ?? part;
  if (owner !== part) return `${specifier} belongs in ${owner}`;
  return part === "core" && !ALLOWED_IN_CORE.test(specifier) ? `core is pure and may not import ${specifier}` : null;
}

const files = readdirSync(source, { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => join(source, name));
const faults = files.flatMap((file) => {
  if (rowOf(partOf(file)) === -1) return [`${file}: ${partOf(file)} has no row`];
  const imports = readFileSync(file, "utf8").matchAll(/(?:\bfrom |\bimport ?\(?\s*)"([\w@.][^"\s]*)"[;)\s]/g);
  return [...imports].flatMap(([, specifier]) => faultIn(file, specifier) ?? []).map((fault) => `${file}: ${fault}`);
});
console.log(faults.join("\n") || `The layering holds in ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
