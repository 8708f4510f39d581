import type { Findings, RunRecord } from "../core/record/index.js";
import type { Run } from "../core/run.js";
import type { Clarify, CouncilInput } from "../council/input.js";
import { holdCouncil } from "../council/protocol.js";

/** What a run was asked to do. It is the first thing in its log. */
export type Charge = { protocol: "council"; input: CouncilInput } & {
  revisits: string | null;
  /** The run whose matching steps this one keeps. */
  forkOf: string | null;
};

export const CHARGE = "charge";

export function runProtocol(run: Run, charge: Charge, clarify: Clarify | undefined): Promise<Findings> {
  return holdCouncil(run, charge.input, clarify);
}

export function headlineOf(record: RunRecord): string {
  return record.status === "declined" ? record.declined.reply : record.verdict.recommendation;
}
