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

export type UserConfig = z.infer<typeof UserConfig>;

export function readConfigFile(path: string, owner: "user" | "project"): Promise<UserConfig & { journal?: "project" }> {
  return readYamlFile<UserConfig>(path, owner === "user" ? UserConfig : ProjectConfig);
}
