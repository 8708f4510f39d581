import { z } from "zod";
import { CommitteeRecord } from "./committee.js";
import type { Envelope } from "./common.js";
import { CouncilRecord, DeclinedRecord } from "./council.js";

export const RunRecord = z.union([CouncilRecord, DeclinedRecord, CommitteeRecord]);
export type RunRecord = z.infer<typeof RunRecord>;

/** What a protocol returns: its record without the envelope. */
export type Findings<Record extends RunRecord = RunRecord> = Record extends unknown
  ? Omit<Record, keyof Envelope>
  : never;
