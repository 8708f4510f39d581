import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../core/errors.js";
import { FIXED_SEATS, Lens, type LensDefinition } from "../core/lens.js";
import { checked, readYamlFile } from "./yaml-file.js";

const BENCH = ["reference-class", "absent-voices", "money-trail", "exposure-audit"];
const MOST_LENSES = 10;

const fileOf = (id: string): string => fileURLToPath(new URL(`../../lenses/${id}.yaml`, import.meta.url));

/** The further lenses, which sit only where advisors are chosen for the decision. */
export function loadBench(): Promise<Lens[]> {
  return Promise.all(BENCH.map((id) => readYamlFile(fileOf(id), Lens)));
}

/** The built-in lenses, with the user's own replacing those of the same id and the rest added. */
export async function loadLenses(own: readonly (string | LensDefinition)[], cwd: string): Promise<Lens[]> {
  const lenses = new Map<string, Lens>();
  for (const source of [...FIXED_SEATS.map(fileOf), ...own]) {
    const lens =
      typeof source === "string" ? await readYamlFile(resolve(cwd, source), Lens) : checked("lens", Lens, source);
    const replaced = lenses.get(lens.id);
    const kinds = lens.kinds ?? replaced?.kinds ?? [];
    lenses.set(lens.id, { ...lens, kinds, quick: lens.quick ?? replaced?.quick ?? false });
  }
  const all = [...lenses.values()];
  if (all.length > MOST_LENSES) throw new InputError(`A council seats at most ${MOST_LENSES} lenses. Remove some.`);
  if (all.filter(({ quick }) => quick).length < 2)
    throw new InputError("Quick needs two seats. Give another lens quick: true.");
  return all;
}
