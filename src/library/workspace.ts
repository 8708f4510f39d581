import { createHash } from "node:crypto";
import { basename, join, resolve } from "node:path";
import envPaths from "env-paths";
import type { RunEvent } from "../core/events.js";
import type { Environment } from "../core/model.js";
import type { Store } from "../core/store.js";
import { openStore, type Part } from "../store/open.js";
import type { Job } from "../store/sql-store.js";
import { type Config, journalOwnerFor, projectFileFor, readConfig } from "./config.js";
import type { CommonOptions } from "./options.js";

/** The caller's surroundings, with every default filled in. */
export interface Workspace {
  env: Environment;
  cwd: string;
  /** The folder of the store and, by default, of the reports. */
  home: string;
  /** Null when the store is a file in `home`. It may hold a password, so show `store.location` instead. */
  databaseUrl: string | null;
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

/** Callers in one process share a store's connections for as long as any of them has it open. */
export async function withWorkspace<Result>(
  options: CommonOptions & { job?: Job },
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const given = options.env ?? process.env;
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
  // A project's own journal stays on this machine, whatever database the team has.
  const databaseUrl = (owner === null && env.COUNCIL_DATABASE_URL?.trim()) || null;
  const withStore = async <Lent>(part: Part, lend: (store: Store) => Promise<Lent>): Promise<Lent> => {
    const store = await openStore({ home, databaseUrl }, part, options.job);
    return lend(store).finally(() => store.close());
  };
  const withEvaluations: Workspace["withEvaluations"] = (lend) => withStore("evaluations", lend);
  return withStore("journal", (store) =>
    work({ env, cwd, home, databaseUrl, modelsDir, configFiles, config, store, withEvaluations, signal, emit }),
  );
}

/** Keeps the workspace, and with it the store's connections, open until `close`. */
export function openWorkspace(options: CommonOptions): Promise<Workspace & { close(): Promise<void> }> {
  return new Promise((opened, failed) => {
    const closed: Promise<void> = withWorkspace(options, (workspace) => {
      return new Promise<void>((leave) => {
        const close = (): Promise<void> => {
          leave();
          return closed;
        };
        opened({ ...workspace, close });
      });
    });
    closed.catch(failed);
  });
}
