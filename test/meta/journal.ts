import { archived, simulate } from "../../bench/meta-journals.mjs";
import { withWorkspace } from "../../src/library/workspace.js";
import { scratch } from "../support/council.js";

const [BASE] = simulate(1, 1);

/** A council that advised A, which was taken and succeeded, unless told otherwise. */
export function run({ outcome = {}, ...card } = {}) {
  const chose = { option: "A", label: "A" };
  return {
    ...{ ...BASE, pick: "A", winner: "A", pooled: { A: 70, B: 40 }, forecasters: [], dissenters: [], assumptions: [] },
    ...card,
    outcome: outcome && { ...BASE.outcome, result: "success", chose, assumptions: [], ...outcome },
  };
}

export function seat(id, chances, role = "advisor") {
  return { seat: id, name: id, role, firstPick: "A", pick: "A", confidence: 60, level: "medium", chances };
}

export const numbered = (runs) => runs.map((one, index) => ({ ...one, id: `run${String(index).padStart(5, "0")}` }));

/** Library options for a store that holds these runs. */
export async function journalOf(runs) {
  const place = scratch();
  await withWorkspace(place, ({ store }) => store.restore(numbered(runs).map(archived)));
  return place;
}
