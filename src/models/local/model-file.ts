import { existsSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../core/errors.js";
import type { ModelContext } from "../../core/model.js";
import { download } from "./download.js";
import { Hub } from "./hub.js";
import { type HubSource, isFile, type Source } from "./source.js";

/** A model's folder gets this file last, so its presence means that the model is whole. */
const ENTRY_FILE = /^model(?:-00001-of-\d{5})?\.gguf$/;
const SHARD = /-\d{5}-of-(\d{5})\.gguf$/;

export async function findModelFile(source: Source, modelsDir: string): Promise<string | null> {
  if (source.kind === "file") return isFile(source.path) ? source.path : null;
  const folder = folderOf(source, modelsDir);
  const entry = existsSync(folder) ? (await readdir(folder)).find((name) => ENTRY_FILE.test(name)) : undefined;
  return entry === undefined ? null : join(folder, entry);
}

/** The path of the model's GGUF file, fetched first if it is not there. */
export async function obtainModelFile(source: Source, context: ModelContext): Promise<string> {
  const found = await findModelFile(source, context.modelsDir);
  if (found !== null) return found;
  if (source.kind === "file") {
    throw new InputError(
      `There is no file at ${source.path}. For one on Hugging Face, write local:hf:OWNER/REPO/FILE.`,
    );
  }
  const folder = folderOf(source, context.modelsDir);
  await mkdir(folder, { recursive: true });
  return whileLocked(folder, context, async (locked) => {
    const fetchedMeanwhile = await findModelFile(source, context.modelsDir);
    if (fetchedMeanwhile !== null) return fetchedMeanwhile;
    if (source.kind === "hub") return fetchFromHub(source, folder, locked);
    const { fetchTrialModel } = await import("./trial.js");
    return fetchTrialModel(join(folder, "model.gguf"), locked);
  });
}

function folderOf(source: Exclude<Source, { kind: "file" }>, modelsDir: string): string {
  if (source.kind === "trial") return join(modelsDir, "trial");
  const variant = "file" in source ? source.file.replace(/\.gguf$/i, "") : source.quantisation;
  return join(modelsDir, "hf", source.repo, variant);
}

async function fetchFromHub(source: HubSource, folder: string, context: ModelContext): Promise<string> {
  const hub = new Hub(context);
  const file = "file" in source ? source.file : await hub.fileFor(source.repo, source.quantisation);
  const shardCount = SHARD.exec(file)?.[1];
  let target = "";
  for (let shard = Math.max(1, Number(shardCount ?? 1)); shard >= 1; shard--) {
    const suffix = shardCount === undefined ? ".gguf" : `-${String(shard).padStart(5, "0")}-of-${shardCount}.gguf`;
    const remote = { repo: source.repo, revision: "main", file: file.replace(SHARD, suffix) };
    target = join(folder, `model${suffix}`);
    await download(hub, { ...remote, sha256: await hub.checksumOf(remote) }, target, context);
  }
  return target;
}

/** One process fetches a model while the others wait. A lock left by a killed process lapses. */
async function whileLocked<T>(
  folder: string,
  context: ModelContext,
  work: (locked: ModelContext) => Promise<T>,
): Promise<T> {
  const { default: lockfile } = await import("proper-lockfile");
  const lost = new AbortController();
  const onCompromised = (): void => lost.abort(new Error("Another process took over the download. Try again."));
  for (let attempt = 0; ; attempt++) {
    const release = await lockfile.lock(folder, { stale: 20_000, onCompromised }).catch((error) => {
      if (error.code === "ELOCKED") return null;
      throw error;
    });
    if (release !== null) {
      try {
        return await work({ ...context, signal: AbortSignal.any([context.signal, lost.signal]) });
      } finally {
        if (!lost.signal.aborted) await release();
      }
    }
    if (attempt === 0) context.notify({ topic: "download", message: "Waiting for another download of this model" });
    await sleep(250, undefined, { signal: context.signal });
  }
}
