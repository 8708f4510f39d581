import { localDate } from "../core/dates.js";
import { InputError } from "../core/errors.js";
import type { Lens } from "../core/lens.js";
import { modelsIn } from "../core/log.js";
import { TRIAL_MODEL } from "../core/model.js";
import { type CouncilInput, lensesIn } from "../council/input.js";
import { AdvisorChoice, ModeChoice } from "./config-file.js";
import { hold } from "./drive.js";
import { calibrationFor } from "./journal/calibration.js";
import { candidatesFor } from "./journal/recall.js";
import { trackRecordFor } from "./journal/track-record.js";
import { loadBench, loadLenses } from "./lenses.js";
import type { ConveneOptions, CouncilResult } from "./options.js";
import { checkOptions, checkQuestion, checkSeed, readContext, splitMode } from "./question.js";
import type { Plan } from "./register.js";
import { arrange } from "./settings.js";
import { type Workspace, withWorkspace } from "./workspace.js";
import { checked } from "./yaml-file.js";

/** Holds a council on a decision. Bad input throws an `InputError`; a run that cannot finish returns as `stopped`. */
export function convene(decision: string, options: ConveneOptions = {}): Promise<CouncilResult> {
  return withWorkspace(options, async (workspace) => {
    const plan = await planCouncil(workspace, decision, options);
    return hold(workspace, plan, options.clarify) as Promise<CouncilResult>;
  });
}

export interface CouncilPlan extends Plan {
  charge: Plan["charge"] & { protocol: "council" };
}

/** Checks the input and gathers all that the run depends on. It sends nothing. A revisit brings its own lenses. */
export async function planCouncil(
  workspace: Workspace,
  decision: string,
  options: ConveneOptions,
  earlierLenses?: Lens[],
): Promise<CouncilPlan> {
  const { config, cwd } = workspace;
  const { question, mode: trailing } = splitMode(checkQuestion(decision));
  const named = checked("mode", ModeChoice, options.mode ?? trailing ?? config.mode ?? "auto");
  const science = options.science ?? false;
  if (science && named === "quick") throw new InputError("Quick has no decision science. Use Standard or Deep.");
  const listed = checkOptions(options.options ?? []);
  const lenses = await loadLenses([...(earlierLenses ?? config.lenses ?? []), ...(options.lenses ?? [])], cwd);
  const advisors = checked("advisors", AdvisorChoice, options.advisors ?? config.advisors ?? "fixed");
  const choice = advisors === "chosen" ? { bench: await loadBench(), trackRecord: [] } : undefined;
  const arrangement = await arrange(
    workspace,
    options,
    lensesIn({ lenses, choice }).map(({ id }) => id),
  );
  const trial = modelsIn(arrangement.settings.seating).includes(TRIAL_MODEL);
  const remembers = !trial && options.history !== false;

  const input: CouncilInput = {
    question,
    options: listed,
    // The trial model cannot judge what deserves a council, or how deep a one.
    mode: trial && named === "auto" ? (science ? "standard" : "quick") : named,
    force: trial || (options.force ?? false),
    science,
    research: options.research ?? false,
    seed: checkSeed(options.seed),
    today: localDate(new Date()),
    lenses,
    ...(choice && { choice: remembers ? { ...choice, trackRecord: await trackRecordFor(workspace) } : choice }),
    ...(await readContext(workspace, options.context, options.uploads)),
    candidates: remembers ? await candidatesFor(workspace, [question, ...listed].join("\n")) : [],
    revisited: null,
    calibration: remembers ? await calibrationFor(workspace) : null,
  };
  return { ...arrangement, charge: { protocol: "council", input, revisits: null, forkOf: null } };
}
