import type { Calibration } from "../../core/calibration.js";
import type { Workspace } from "../workspace.js";

/** The corrections that the journal has earned so far, if any. */
export async function calibrationFor({ store }: Workspace): Promise<Calibration | null> {
  const runs = await store.readScorecards({ withResult: true });
  if (runs.length === 0) return null;
  const [{ correctionsFrom }, { casesIn }] = await Promise.all([
    import("../../journal/meta/corrections.js"),
    import("../../journal/meta/scoring.js"),
  ]);
  return correctionsFrom(casesIn(runs)).calibration;
}
