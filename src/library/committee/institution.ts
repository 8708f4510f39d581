import { dirname, isAbsolute, resolve } from "node:path";
import type { BriefedMember } from "../../committee/input.js";
import type { SkippedFile } from "../../core/documents.js";
import { InputError } from "../../core/errors.js";
import { Institution, type InstitutionDefinition, type Member } from "../../core/institution.js";
import { sum } from "../../core/tally.js";
import { figure, LIMITS } from "../../evidence/limits.js";
import { idOf } from "../../models/index.js";
import { readContext } from "../question.js";
import type { Workspace } from "../workspace.js";
import { checked, readYamlFile } from "../yaml-file.js";

const WithKnownModels = Institution.superRefine(({ members }, context) => {
  for (const [index, { model }] of members.entries()) {
    try {
      if (model) idOf(model);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.addIssue({ code: "custom", path: ["members", index, "model"], message: error.message });
    }
  }
});

/** `folder` is where the members' research paths start. */
export async function loadInstitution(
  cwd: string,
  source: string | InstitutionDefinition,
): Promise<{ institution: Institution; folder: string }> {
  if (typeof source !== "string") return { institution: checked("institution", WithKnownModels, source), folder: cwd };
  const path = resolve(cwd, source);
  return { institution: await readYamlFile(path, WithKnownModels), folder: dirname(path) };
}

/** Reads each member's private papers, by the same rules as any other document. */
export async function briefMembers(
  workspace: Workspace,
  members: readonly Member[],
  folder: string,
): Promise<{ members: BriefedMember[]; skipped: SkippedFile[] }> {
  const briefed: BriefedMember[] = [];
  const skipped: SkippedFile[] = [];
  let characters = 0;
  for (const { research, model: _, ...member } of members) {
    const reading = await readContext({ ...workspace, cwd: folder }, research).catch((error: unknown) => {
      throw error instanceof InputError
        ? new InputError(`The research of ${member.id}, whose paths start at ${folder}: ${error.message}`)
        : error;
    });
    characters += sum(reading.documents.map(({ text }) => text.length));
    if (characters > LIMITS.characters)
      throw new InputError(`The members' research holds more than ${figure(LIMITS.characters)} characters. Give less.`);
    // The file may have come from anyone, so a path that leaves its folder is never followed in silence.
    const outside = reading.documents.filter(({ name }) => name.startsWith("../") || isAbsolute(name));
    if (outside[0]) {
      const names = outside.length > 1 ? `${outside[0].name} and ${outside.length - 1} more` : outside[0].name;
      workspace.emit({ type: "notice", message: `${member.name} reads ${names}, from outside ${folder}.` });
    }
    briefed.push({ ...member, documents: reading.documents });
    skipped.push(...reading.skipped);
  }
  return { members: briefed, skipped };
}
