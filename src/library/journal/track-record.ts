import type { Specialist } from "../../council/input.js";
import type { Workspace } from "../workspace.js";

/** The advisors that the journal shows to forecast a kind of decision best, beyond luck. */
export async function trackRecordFor({ store }: Workspace): Promise<Specialist[]> {
  const runs = await store.readScorecards({ withResult: true });
  if (runs.length === 0) return [];
  const [{ judgeForecasters }, { casesIn }] = await Promise.all([
    import("../../journal/meta/forecasters.js"),
    import("../../journal/meta/scoring.js"),
  ]);
  return judgeForecasters(casesIn(runs)).findings.flatMap((finding) =>
    finding.type === "specialist" && finding.who.role === "advisor"
      ? { seat: finding.who.seat, kind: finding.kind, outcomes: finding.brier.n }
      : [],
  );
}
