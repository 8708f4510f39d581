import { readdir, stat } from "node:fs/promises";
import { basename, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../core/errors.js";
import type { Institution } from "../../core/institution.js";
import { modelsIn, type Seating } from "../../core/log.js";
import { isHostModel } from "../../core/model.js";
import { asInputError } from "../../evidence/unreadable.js";
import { loadInstitution } from "../committee/institution.js";
import { arrange, withModels } from "../settings.js";
import type { Workspace } from "../workspace.js";

export interface OfferOptions {
  /** The models that sit when a request names none. */
  model?: string[];
  chairModel?: string;
  /** Others that a request may name. */
  allowModel?: string[];
  /** Files and folders. The shipped examples if there are none. */
  institution?: string[];
  allowResearch?: boolean;
  /** US dollars for one run or one follow-up. `null` lifts a configured budget. */
  budget?: number | null;
  /** US dollars for all that starts within 24 hours. */
  dailyLimit?: number;
}

/** What an operator lets other people use. */
export interface Offer {
  seating: Seating;
  models: string[];
  institutions: { id: string; path: string; institution: Institution }[];
  research: boolean;
  budgetUsd: number | null;
  maxTokens: number | null;
  dailyUsd: number | null;
}

const EXAMPLES = fileURLToPath(new URL("../../../examples/institutions", import.meta.url));

async function filesAt(path: string): Promise<string[]> {
  const found = await stat(path).catch((error: unknown) => {
    throw asInputError(path, error);
  });
  if (!found.isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => /\.ya?ml$/i.test(name) && name !== "council.yaml");
  if (names.length === 0) throw new InputError(`${path} holds no .yaml file. Name an institution's file or folder.`);
  return names.sort().map((name) => join(path, name));
}

async function institutionsAt(cwd: string, paths: readonly string[]): Promise<Offer["institutions"]> {
  const offered: Offer["institutions"] = [];
  for (const path of new Set((await Promise.all(paths.map((one) => filesAt(resolve(cwd, one))))).flat())) {
    const id = basename(path, extname(path));
    if (offered.some((other) => other.id === id)) {
      throw new InputError(`Two institutions' files are named ${id}, which is how a request picks one. Rename one.`);
    }
    offered.push({ id, path, institution: (await loadInstitution(cwd, path)).institution });
  }
  return offered;
}

/** Finds out now whatever would stop every run later: a missing key, or a price that a budget needs. */
export async function offerFrom(workspace: Workspace, options: OfferOptions): Promise<Offer> {
  const { model, chairModel, budget, allowModel = [], dailyLimit: dailyUsd = null } = options;
  const seats = Object.keys(workspace.config.seats ?? {});
  const {
    seating,
    budgetUsd,
    maxTokens = null,
  } = (await arrange(workspace, { model, chairModel, budget }, seats)).settings;
  const all = await arrange(workspace, { model: [...modelsIn(seating), ...allowModel], budget }, []);
  const models = modelsIn(all.settings.seating);
  if (models.some(isHostModel)) throw new InputError("No host is there to answer a server's runs. Name another model.");
  if (dailyUsd !== null && (budgetUsd === null || budgetUsd > dailyUsd)) {
    throw new InputError("A daily limit sets aside each run's budget, so give a --budget that is no greater.");
  }
  // A local model is free, and opening one may download it.
  for (const id of models.filter((one) => !one.startsWith("local:"))) {
    await withModels(workspace, await arrange(workspace, { model: id, budget }, []), async () => {});
  }
  const institutions = await institutionsAt(workspace.cwd, options.institution ?? [EXAMPLES]);
  return { seating, models, institutions, research: options.allowResearch ?? false, budgetUsd, maxTokens, dailyUsd };
}
