import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import type { BriefedMember } from "../../committee/input.js";
import type { Document, SkippedFile } from "../../core/documents.js";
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

/** Passages and quotations find a document by its name, so no two files of a meeting may share one. */
function namer(cwd: string, folder: string, common: readonly Document[]): (paper: Document) => Document[] {
  const paths = new Map(common.map(({ name }) => [name, resolve(cwd, name)]));
  const commonPaths = new Set(paths.values());
  return (paper) => {
    const path = resolve(folder, paper.name);
    if (commonPaths.has(path)) return [];
    const fromCwd = relative(cwd, path).replaceAll(sep, "/");
    const name = [paper.name, fromCwd].find((name) => (paths.get(name) ?? path) === path) ?? path;
    paths.set(name, path);
    return [{ ...paper, name }];
  };
}

/** Reads each member's private papers, by the same rules as any other document. What is `common` is not private. */
export async function briefMembers(
  workspace: Workspace,
  members: readonly Member[],
  folder: string,
  common: readonly Document[],
): Promise<{ members: BriefedMember[]; skipped: SkippedFile[] }> {
  const briefed: BriefedMember[] = [];
  const skipped: SkippedFile[] = [];
  const named = namer(workspace.cwd, folder, common);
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
    briefed.push({ ...member, documents: reading.documents.flatMap(named) });
    skipped.push(...reading.skipped);
  }
  return { members: briefed, skipped };
}
