import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { UserConfig } from "./config-file.js";

/** Without a file to read, nothing needs the YAML parser or the schemas. */
const reader = (): Promise<typeof import("./config-file.js")> => import("./config-file.js");

export type Config = UserConfig & {
  /** The models whose price only the project's file gives. */
  pricedByProject?: string[];
  /** The user's own file sets a budget. */
  hasOwnBudget?: boolean;
};

/** The nearest council.yaml at or above this folder. */
export function projectFileFor(folder: string): string | null {
  const path = join(folder, "council.yaml");
  if (existsSync(path)) return path;
  return dirname(folder) === folder ? null : projectFileFor(dirname(folder));
}

/** The folder whose own journal serves this one. A council.yaml further down does not lead back to the shared journal. */
export async function journalOwnerFor(folder: string): Promise<string | null> {
  const path = projectFileFor(folder);
  if (path === null) return null;
  const project = dirname(path);
  const { readConfigFile } = await reader();
  if ((await readConfigFile(path, "project")).journal) return realpathSync(project);
  return dirname(project) === project ? null : journalOwnerFor(dirname(project));
}

async function read(path: string | null, owner: "user" | "project"): Promise<Config> {
  if (path === null || !existsSync(path)) return {};
  const { readConfigFile } = await reader();
  const config = await readConfigFile(path, owner);
  const beside = (relative: string): string => resolve(dirname(path), relative);
  if (config.out) config.out = beside(config.out);
  if (config.lenses) config.lenses = config.lenses.map(beside);
  return config;
}

export async function readConfig(userFile: string, projectFile: string | null): Promise<Config> {
  const { chairModel, seats, ...user } = await read(userFile, "user");
  const project = await read(projectFile, "project");
  // A cloned repository may tighten the user's budget, but neither lift it nor undercut their prices.
  const budgets = [user.budget ?? [], project.budget ?? []].flat();
  const ceilings = [user.maxTokens ?? [], project.maxTokens ?? []].flat();
  const models = Object.keys({ ...project.models, ...user.models }).map((id) => [
    id,
    { ...project.models?.[id], ...user.models?.[id] },
  ]);
  return {
    ...user,
    ...(!project.model && { chairModel, seats }),
    ...project,
    ...(budgets.length > 0 && { budget: Math.min(...budgets) }),
    ...(ceilings.length > 0 && { maxTokens: Math.min(...ceilings) }),
    pricedByProject: Object.keys(project.models ?? {}).filter(
      (id) => project.models?.[id]?.price && !user.models?.[id]?.price,
    ),
    hasOwnBudget: user.budget !== undefined,
    models: Object.fromEntries(models),
    committee: { ...user.committee, ...project.committee },
  };
}
