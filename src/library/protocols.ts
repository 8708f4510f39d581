import type { CommitteeInput } from "../committee/input.js";
import { holdMeeting } from "../committee/protocol.js";
import type { CommitteeProtocol } from "../core/record/committee.js";
import type { Findings, RunRecord } from "../core/record/index.js";
import type { Run } from "../core/run.js";
import type { Clarify, CouncilInput } from "../council/input.js";
import { holdCouncil } from "../council/protocol.js";

/** What a run was asked to do. It is the first thing in its log. */
export type Charge = (
  | { protocol: "council"; input: CouncilInput }
  | { protocol: CommitteeProtocol; input: CommitteeInput }
) & {
  revisits: string | null;
  /** The run whose matching steps this one keeps. */
  forkOf: string | null;
};

export const CHARGE = "charge";

export function runProtocol(run: Run, charge: Charge, clarify: Clarify | undefined): Promise<Findings> {
  return charge.protocol === "council"
    ? holdCouncil(run, charge.input, clarify)
    : holdMeeting(run, charge.protocol, charge.input);
}

export function headlineOf(record: RunRecord): string {
  return record.status === "declined" ? record.declined.reply : record.verdict.recommendation;
}
