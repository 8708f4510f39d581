import type { Document } from "../core/documents.js";
import { lines, quoted } from "../core/prompt.js";
import type { SeatedMember } from "../core/record/committee.js";
import type { Option } from "../core/record/common.js";
import type { Brief } from "../core/record/council.js";
import type { PromptPart } from "../core/run.js";
import { briefParts } from "../stages/brief.js";
import { GROUND_RULES } from "../stages/fields.js";
import type { CommitteeInput } from "./input.js";

/** All that everyone at the table may know. It has no slot for the user's leaning or for anyone's private papers. */
export interface Agenda {
  institution: CommitteeInput["institution"];
  brief: Brief;
  /** The user's own options. */
  options: Option[];
  today: string;
}

export interface Attendee extends SeatedMember {
  /** Only this member reads them. */
  documents: Document[];
}

export interface Meeting extends Pick<CommitteeInput, "turn" | "driftThreshold" | "rounds" | "research" | "seed"> {
  agenda: Agenda;
  /** In the order of the institution's file. */
  attendees: Attendee[];
  speaker: string;
  documents: Document[];
  /** Everyone in the institution, seated or not, as far as it takes to hide them. */
  identities: { id: string; name: string; role: string; persona: string; aliases: string[] }[];
}

export const SYSTEM = `You take part in a meeting at which an institution decides one question. Your task comes last in the message.\n${GROUND_RULES}`;

export function agendaParts({ institution, brief, today }: Agenda): PromptPart[] {
  return [
    { text: quoted("the institution", lines(institution.name, institution.description)) },
    ...briefParts(brief),
    {
      text: `Today is ${today}. Write every text field in the user's language (${brief.language}). In prose, call an option by what it is, never by its id.`,
    },
  ];
}

export type Character = Pick<SeatedMember, "name" | "role" | "persona">;

export function describeMember({ name, role, persona }: Character): string {
  return lines(`Name: ${name}`, `Role: ${role}`, `Persona: ${persona}`);
}

const IN_CHARACTER =
  "Think as this member would: start from what they answer for, what they would look at first and what they could not defend afterwards, and apply that to the facts of this case. The persona sets your priorities, not your conclusion, so follow the facts where they lead someone with those priorities. Speak in the first person, without play-acting, and invent no memories, conversations or figures.";

export function personaPart(member: Character): PromptPart {
  return { text: lines("You are this member:", quoted("member", describeMember(member)), IN_CHARACTER) };
}

/** The list from this index on, and round to its start. */
export function startingAt<Item>(items: readonly Item[], index: number): Item[] {
  const start = Math.max(0, index) % items.length;
  return [...items.slice(start), ...items.slice(0, start)];
}
