import { createHash } from "node:crypto";
import { basename, join, resolve } from "node:path";
import envPaths from "env-paths";
import { InputError } from "../core/errors.js";
import type { RunEvent } from "../core/events.js";
import type { Environment } from "../core/model.js";
import type { Store } from "../core/store.js";
import { openSqliteStore } from "../store/sqlite.js";
import { type Config, journalOwnerFor, projectFileFor, readConfig } from "./config.js";
import type { CommonOptions } from "./options.js";

/** The caller's surroundings, with every default filled in. */
export interface Workspace {
  env: Environment;
  cwd: string;
  /** The folder of the store and, by default, of the reports. */
  home: string;
  modelsDir: string;
  configFiles: { user: string; project: string | null };
  config: Config;
  store: Store;
  /** Lends the store of evaluations, which is kept apart so that none reaches the journal. */
  withEvaluations<Result>(work: (store: Store) => Promise<Result>): Promise<Result>;
  signal: AbortSignal;
  emit(event: RunEvent): void;
}

function folderNameFor(project: string): string {
  const name = basename(project)
    .replace(/[^\w-]+/g, "-")
    .slice(0, 40);
  return `${name}-${createHash("sha256").update(project).digest("hex").slice(0, 16)}`;
}

export async function withWorkspace<Result>(
  options: CommonOptions,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const given = options.env ?? process.env;
  if (given.COUNCIL_DATABASE_URL) {
    throw new InputError("COUNCIL_DATABASE_URL is set, but this release stores runs in SQLite only. Unset it.");
  }
  const cwd = resolve(options.cwd ?? ".");
  const usual = envPaths("decision-council", { suffix: "" });
  const moved = options.home || given.COUNCIL_HOME;
  const data = moved ? resolve(cwd, moved) : usual.data;
  const configFiles = { user: join(moved ? data : usual.config, "config.yaml"), project: projectFileFor(cwd) };
  const config = await readConfig(configFiles.user, configFiles.project);
  const env = { ...config.env, ...given };
  const modelsDir = resolve(cwd, env.COUNCIL_MODELS_DIR || join(moved ? data : usual.cache, "models"));
  const signal = options.signal ?? new AbortController().signal;
  const emit = (event: RunEvent): void => options.onEvent?.(event);
  const owner = await journalOwnerFor(cwd);
  const home = owner === null ? data : join(data, "projects", folderNameFor(owner));
  const store = await openSqliteStore(join(home, "council.db"));
  const withEvaluations: Workspace["withEvaluations"] = async (lend) => {
    const evaluations = await openSqliteStore(join(home, "evaluations.db"));
    return lend(evaluations).finally(() => evaluations.close());
  };
  try {
    return await work({ env, cwd, home, modelsDir, configFiles, config, store, withEvaluations, signal, emit });
  } finally {
    await store.close();
  }
}
