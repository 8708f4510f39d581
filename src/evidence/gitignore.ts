import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import ignore, { type Ignore } from "ignore";

/** The `.gitignore` files that bear on a folder, outermost first. */
export type IgnoreRules = { folder: string; patterns: Ignore }[];

export function slashed(path: string): string {
  return path.split(sep).join("/");
}

export async function withOwnRules(rules: IgnoreRules, folder: string): Promise<IgnoreRules> {
  const file = join(folder, ".gitignore");
  if (!existsSync(file)) return rules;
  return [...rules, { folder, patterns: ignore({ allowRelativePaths: true }).add(await readFile(file, "utf8")) }];
}

export function isIgnored(rules: IgnoreRules, path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of rules.toReversed()) {
    const { ignored, unignored } = patterns.test(slashed(relative(folder, path)) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules above a folder, up to the root of its repository. Naming a folder overrules those that ignore all of it. */
export async function inheritedRules(folder: string): Promise<IgnoreRules> {
  let rules: IgnoreRules = [];
  for (let at = folder; !existsSync(join(at, ".git")); at = dirname(at)) {
    if (dirname(at) === at) return [];
    rules = [...(await withOwnRules([], dirname(at))), ...rules];
  }
  return rules.filter((rule) => !isIgnored([rule], folder, true));
}
