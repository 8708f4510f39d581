import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../core/errors.js";
import { Lens, type LensDefinition } from "../core/lens.js";
import { checked, readYamlFile } from "./yaml-file.js";

const BUILT_IN = ["red-team", "first-principles", "expansionist", "outsider", "executor"];
const MOST_LENSES = 10;

/** The built-in lenses, with the user's own replacing those of the same id and the rest added. */
export async function loadLenses(own: readonly (string | LensDefinition)[], cwd: string): Promise<Lens[]> {
  const builtIn = BUILT_IN.map((id) => fileURLToPath(new URL(`../../lenses/${id}.yaml`, import.meta.url)));
  const lenses = new Map<string, Lens>();
  for (const source of [...builtIn, ...own]) {
    const lens =
      typeof source === "string" ? await readYamlFile(resolve(cwd, source), Lens) : checked("lens", Lens, source);
    lenses.set(lens.id, { ...lens, quick: lens.quick ?? lenses.get(lens.id)?.quick ?? false });
  }
  const all = [...lenses.values()];
  if (all.length > MOST_LENSES) throw new InputError(`A council seats at most ${MOST_LENSES} lenses. Remove some.`);
  if (all.filter(({ quick }) => quick).length < 2)
    throw new InputError("Quick needs two seats. Give another lens quick: true.");
  return all;
}
