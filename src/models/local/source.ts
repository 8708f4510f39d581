import { statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { InputError } from "../../core/errors.js";

export const DEFAULT_NAME = "Qwen/Qwen3-4B-GGUF:Q4_K_M";
/** Knowing the file spares a look-up that some mirrors do not serve. */
const DEFAULT_FILE = "Qwen3-4B-Q4_K_M.gguf";

export type HubSource = { kind: "hub"; repo: string } & ({ file: string } | { quantisation: string });
export type Source = { kind: "trial" } | { kind: "file"; path: string } | HubSource;

// No part starts with a dot, so a name cannot climb out of the models folder.
const PART = String.raw`\w[\w.+-]*`;
const HUB_NAME = new RegExp(`^(${PART}/${PART})(?::(${PART})|((?:/${PART})+\\.gguf))?$`, "i");
const HUB_PREFIX = /^(?:hf:|(?:https:\/\/)?(?:hf|huggingface)\.co\/)/i;

/** Reads what follows `local:` in a model id. */
export function parseSource(name: string): Source {
  if (name === "trial") return { kind: "trial" };
  if (HUB_PREFIX.test(name)) {
    const withoutLink = name.replace(/\/(?:blob|resolve)\/main\//, "/").replace(/\?download=true$/, "");
    return parseHubName(withoutLink.replace(HUB_PREFIX, ""));
  }
  const path = resolve(name.replace(/^~(?=[/\\])/, homedir));
  const looksLikePath = /\.gguf$|^[.~/\\]|^[a-z]:[/\\]/i.test(name);
  return looksLikePath || isFile(path) ? { kind: "file", path } : parseHubName(name);
}

export function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

function parseHubName(name: string): HubSource {
  const [, repo, quantisation = "Q4_K_M", file] = HUB_NAME.exec(name) ?? [];
  if (repo === undefined) {
    throw new InputError(`After "local:" comes a GGUF path, a Hugging Face name such as ${DEFAULT_NAME}, or "trial".`);
  }
  if (file !== undefined) return { kind: "hub", repo, file: file.slice(1) };
  const [defaultRepo = ""] = DEFAULT_NAME.split(":");
  if (`${repo}:${quantisation}`.toLowerCase() === DEFAULT_NAME.toLowerCase()) {
    return { kind: "hub", repo: defaultRepo, file: DEFAULT_FILE };
  }
  return { kind: "hub", repo, quantisation: quantisation.toUpperCase() };
}
