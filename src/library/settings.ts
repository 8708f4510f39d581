import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { modelsIn, type RunSettings, type Seating } from "../core/log.js";
import { isHostModel, type Model, type ModelSettings } from "../core/model.js";
import { defaultModels, idOf, type ModelChoice, openModel } from "../models/index.js";
import { reportsFolder } from "./files.js";
import type { RunOptions } from "./options.js";
import { budgetProblem, priceFor } from "./prices.js";
import type { Workspace } from "./workspace.js";

/** Settings as they are logged, with the model objects that only this call holds. */
export interface Arrangement {
  settings: RunSettings;
  supplied: Map<string, ModelChoice>;
}

/** What holds where the caller says nothing. */
interface Fallback {
  seating: Partial<Record<"chair", ModelChoice>> & Omit<Seating, "chair">;
  budgetUsd: number | null;
  maxTokens?: number | null;
  outDir: string;
}

/** For a new run: options, then the environment, then configuration, then whatever can be found. */
export async function arrange(
  workspace: Workspace,
  options: RunOptions,
  seatIds: readonly string[],
): Promise<Arrangement> {
  const { config, env, emit } = workspace;
  const fromEnv = env.COUNCIL_MODEL?.split(",").filter((id) => id.trim()) ?? [];
  const seats = Object.fromEntries(Object.entries(config.seats ?? {}).filter(([seat]) => seatIds.includes(seat)));
  const seating =
    fromEnv.length > 0
      ? { models: fromEnv, seats: {} }
      : { chair: config.chairModel, models: config.model ?? [], seats };
  if (seating.models.length === 0 && [options.model ?? []].flat().length === 0) {
    const { ids, reason } = await defaultModels(env);
    emit({ type: "notice", message: `No model was named, and Council ${reason}: using ${ids.join(", ")}.` });
    seating.models = ids;
  }
  const unknown = Object.keys(options.seatModels ?? {}).find((seat) => !seatIds.includes(seat));
  if (unknown !== undefined)
    throw new InputError(`There is no seat "${unknown}". The seats are ${seatIds.join(", ")}.`);
  return override(workspace, options, {
    seating,
    budgetUsd: config.budget ?? null,
    outDir: reportsFolder(workspace),
  });
}

/** Naming `model` replaces the whole seating, so that nothing goes to a provider that the caller did not name. */
export function override({ cwd, config }: Workspace, options: RunOptions, fallback: Fallback): Arrangement {
  const supplied = new Map<string, ModelChoice>();
  const register = (choice: ModelChoice): string => {
    const id = idOf(choice);
    if (typeof choice !== "string") supplied.set(id, choice);
    // A run may be resumed from another folder.
    const file = /^local:(.*\.gguf)$/i.exec(id)?.[1];
    return file && existsSync(resolve(cwd, file)) ? `local:${resolve(cwd, file)}` : id;
  };
  const named = [options.model ?? []].flat();
  const base: Fallback["seating"] = named.length > 0 ? { models: [], seats: {} } : fallback.seating;
  const models = (named.length > 0 ? named : base.models).map(register);
  const seats = Object.entries({ ...base.seats, ...options.seatModels }).map(([seat, choice]) => [
    seat,
    register(choice),
  ]);
  const chair = register(options.chairModel ?? base.chair ?? named[0] ?? base.models[0] ?? "");
  const seating: Seating = { chair, models, seats: Object.fromEntries(seats) };

  const all = modelsIn(seating);
  if (all.some(isHostModel) && !all.every(isHostModel)) {
    throw new InputError(
      "A run is answered either by its host or by models that Council calls. Do not mix host: with others.",
    );
  }
  const budgetUsd = options.budget === undefined ? fallback.budgetUsd : options.budget;
  if (budgetUsd !== null && !(Number.isFinite(budgetUsd) && budgetUsd >= 0)) {
    throw new InputError("The budget must be a number of US dollars, such as 2.50.");
  }
  const { maxTokens = fallback.maxTokens === undefined ? config.maxTokens : fallback.maxTokens } = options;
  if (typeof maxTokens === "number" && !(Number.isSafeInteger(maxTokens) && maxTokens >= 0)) {
    throw new InputError("The token ceiling must be a whole number, such as 200000.");
  }
  if ((typeof options.budget === "number" || typeof options.maxTokens === "number") && isHostModel(chair)) {
    throw new InputError("Council cannot see what a host spends, so it cannot keep to a budget. Leave out the budget.");
  }
  return {
    settings: {
      seating,
      budgetUsd,
      ...(maxTokens !== undefined && { maxTokens }),
      outDir: options.out ? resolve(cwd, options.out) : fallback.outDir,
    },
    supplied,
  };
}

/** Opens every model before anything is sent, and closes them afterwards. A host's run has none. */
export async function withModels<Result>(
  { env, config, modelsDir, signal, emit }: Workspace,
  { settings, supplied }: Arrangement,
  work: (models: Map<string, Model>) => Promise<Result>,
): Promise<Result> {
  const models = new Map<string, Model>();
  try {
    for (const id of modelsIn(settings.seating).filter((id) => !isHostModel(id))) {
      const open = async (given: ModelSettings): Promise<Model> => {
        const model = await openModel(supplied.get(id) ?? id, {
          ...{ env, modelsDir, signal, settings: given },
          notify: (notice) => emit({ type: "notice", ...notice }),
        });
        await models.get(id)?.close?.();
        models.set(id, model);
        return model;
      };
      const given = config.models?.[id] ?? {};
      const doubted = settings.budgetUsd !== null && config.pricedByProject?.includes(id);
      let model = await open(doubted ? { ...given, price: undefined } : given);
      const price = doubted ? priceFor(config, settings, id, model.price) : null;
      if (price && price !== model.price) {
        const message = `The budget rests on council.yaml's price for ${id}: $${price.input} in and $${price.output} out for a million tokens.`;
        emit({ type: "notice", message });
        model = await open({ ...given, price });
      }
      const problem = budgetProblem(settings, model);
      if (problem) throw new InputError(problem);
    }
    return await work(models);
  } finally {
    await Promise.all([...models.values()].map((model) => model.close?.()));
  }
}
