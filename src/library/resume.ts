import { inputIn } from "../core/log.js";
import { BASELINE, type Baseline } from "../journal/moved.js";
import { chargeIn, drive, hold, resultFor, settingsIn } from "./drive.js";
import { ensureWritable } from "./files.js";
import { refuseIfHeld } from "./lease.js";
import type { ResumeOptions, RunResult } from "./options.js";
import { findRunOrLatest } from "./runs.js";
import { override, withModels } from "./settings.js";
import { withWorkspace } from "./workspace.js";

/**
 * Goes on with a run, by default the latest unfinished one. No answer on record is asked for again.
 * A run that was given model objects needs them again in `model`.
 */
export function resume(id?: string, options: ResumeOptions = {}): Promise<RunResult> {
  return withWorkspace(options, async (workspace) => {
    const run = await findRunOrLatest(workspace, id, ["running", "stopped", "waiting"]);
    const record = await workspace.store.readRecord(run.id);
    if (record && !options.fork) return resultFor(record);

    const log = await workspace.store.readLog(run.id);
    const arrangement = override(workspace, options, settingsIn(log));
    if (options.fork) {
      const charge = { ...chargeIn(log), forkOf: run.id };
      return hold(workspace, { ...arrangement, charge, baseline: inputIn<Baseline>(log, BASELINE) }, options.clarify);
    }
    await refuseIfHeld(workspace.store, run.id);
    const { settings } = arrangement;
    await ensureWritable(settings.outDir);
    return withModels(workspace, arrangement, (models) => {
      workspace.emit({ type: "started", id: run.id, seating: settings.seating, resumed: true });
      return drive(workspace, run.id, settings, models, options.clarify);
    });
  });
}
