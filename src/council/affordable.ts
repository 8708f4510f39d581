import type { Mode } from "../core/record/council.js";
import type { Run } from "../core/run.js";

/** What a ceiling decides under `auto`. Both are logged, so that a run resumed under another ceiling keeps its course. */
export const FIRST_MODE = "first-mode";
export const ESCALATES = "escalates";

/** The mode that framing wants, or the deepest lighter one that fits. */
export async function affordableMode(run: Run, wanted: Mode): Promise<Mode> {
  const mode = await run.remember(FIRST_MODE, async (): Promise<Mode> => {
    const lack = wanted === "quick" ? null : await run.purse?.shortOf(wanted, false);
    if (!lack) return wanted;
    const lighter = wanted === "deep" && !(await run.purse?.shortOf("standard", false)) ? "standard" : "quick";
    run.purse?.tell(`${lack} The council sits in ${lighter} mode instead.`);
    return lighter;
  });
  await run.purse?.expect(mode, false);
  return mode;
}

export async function affordsDeeper(run: Run, first: Mode): Promise<boolean> {
  const escalates = await run.remember(ESCALATES, async () => {
    const lack = await run.purse?.shortOf(first, true);
    if (lack) run.purse?.tell(`${lack} The first verdict stands.`);
    return !lack;
  });
  if (escalates) await run.purse?.expect(first, true);
  return escalates;
}
