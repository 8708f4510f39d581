import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { CommitteeProtocol } from "../core/record/committee.js";
import { Mode } from "../core/record/council.js";
import { readYamlFile } from "./yaml-file.js";

const oneOrMore = z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(z.string()).min(1));
const Dollars = z.number().nonnegative();

export const ModeChoice = z.preprocess(
  (value) => (typeof value === "string" ? value.toLowerCase() : value),
  z.enum(["auto", ...Mode.options], "write auto, quick, standard or deep."),
);

export const AdvisorChoice = z
  .string()
  .toLowerCase()
  .pipe(z.enum(["fixed", "chosen"], "write fixed or chosen."));

export const ProtocolChoice = z.string().toLowerCase().pipe(CommitteeProtocol);

const UserConfig = z
  .strictObject({
    model: oneOrMore,
    chairModel: z.string(),
    seats: z.record(z.string(), z.string()),
    mode: ModeChoice,
    budget: Dollars,
    maxTokens: z.int().nonnegative(),
    out: z.string(),
    lenses: oneOrMore,
    advisors: AdvisorChoice,
    committee: z.strictObject({ protocol: ProtocolChoice, driftThreshold: z.number().min(0).max(100) }).partial(),
    models: z.record(
      z.string(),
      z
        .strictObject({
          contextTokens: z.int().min(1024),
          price: z.strictObject({
            input: Dollars,
            output: Dollars,
            cacheRead: Dollars.optional(),
            cacheWrite: Dollars.optional(),
          }),
        })
        .partial(),
    ),
    /** Variables such as COUNCIL_BASE_URL, for those that the environment does not set. */
    env: z.record(z.string(), z.string()),
  })
  .partial();

/** A cloned repository must not be able to redirect a user's key, so a project's file has no `env`. */
const ProjectConfig = UserConfig.extend({
  env: z
    .never(
      "a project's file may not set an endpoint, a key or a command. Set it in the environment or your own config.yaml.",
    )
    .optional(),
  /** A word and never a path, so that a cloned repository can neither bring a journal nor name another's. */
  journal: z.literal("project", 'write "project" for a journal of this folder\'s own, or leave it out.').optional(),
});

export type Config = z.infer<typeof UserConfig> & {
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
  if ((await readYamlFile(path, ProjectConfig)).journal) return realpathSync(project);
  return dirname(project) === project ? null : journalOwnerFor(dirname(project));
}

async function read(path: string | null, schema: z.ZodType<Config>): Promise<Config> {
  if (path === null || !existsSync(path)) return {};
  const config = await readYamlFile(path, schema);
  const beside = (relative: string): string => resolve(dirname(path), relative);
  if (config.out) config.out = beside(config.out);
  if (config.lenses) config.lenses = config.lenses.map(beside);
  return config;
}

export async function readConfig(userFile: string, projectFile: string | null): Promise<Config> {
  const { chairModel, seats, ...user } = await read(userFile, UserConfig);
  const project = await read(projectFile, ProjectConfig);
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
