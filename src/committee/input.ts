import type { Document, SkippedFile } from "../core/documents.js";
import type { Member } from "../core/institution.js";

export interface BriefedMember extends Omit<Member, "research" | "model"> {
  /** Only this member reads them. */
  documents: Document[];
}

/** Everything that a meeting depends on besides its models' answers. It is logged when the run starts. */
export interface CommitteeInput {
  question: string;
  options: string[];
  institution: { name: string; description: string };
  members: BriefedMember[];
  maxMembers: number;
  speaker: string | null;
  /** How many staged meetings the institution has held before. It says whose turn it is to be critic. */
  turn: number;
  driftThreshold: number;
  rounds: number;
  research: boolean;
  seed: number;
  /** A calendar date. */
  today: string;
  /** Every member reads these. */
  documents: Document[];
  skipped: SkippedFile[];
}
