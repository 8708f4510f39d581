import { InputError } from "../core/errors.js";
import type { Environment, Model, ModelContext } from "../core/model.js";
import { DEFAULT_CLAUDE_CODE_MODEL, isClaudeCodeReady, openClaudeCode } from "./claude-code/index.js";
import { DEFAULT_LOCAL_MODEL, openLocalModel } from "./local/index.js";
import { modelsFromKeys, openRemoteModel, type SdkModel, sdkModelId, wrapSdkModel } from "./remote/index.js";
import { endpointOf, REMOTE_PROVIDERS } from "./remote/providers.js";

/** An id such as `anthropic:claude-sonnet-5-5`, any AI SDK language model, or a model from `/testing`. */
export type ModelChoice = string | SdkModel | Model;

const PROVIDERS = [...REMOTE_PROVIDERS, "claude-code", "local", "host"] as const;

function parseId(id: string): { provider: (typeof PROVIDERS)[number]; name: string } {
  const [, prefix = "", name = ""] = /^([^:]*):(.+)$/s.exec(id.trim()) ?? [];
  const provider = PROVIDERS.find((known) => known === prefix.toLowerCase());
  if (provider) return { provider, name };
  throw new InputError(
    `"${id}" is not a model id. Write provider:model, with one of ${PROVIDERS.join(", ")}. A model object has to be passed again each time.`,
  );
}

export function idOf(choice: ModelChoice): string {
  if (typeof choice !== "string") return "call" in choice ? choice.id : sdkModelId(choice);
  const { provider, name } = parseId(choice);
  return `${provider}:${name}`;
}

export async function openModel(choice: ModelChoice, context: ModelContext): Promise<Model> {
  if (typeof choice !== "string") return "call" in choice ? choice : wrapSdkModel(choice, context);
  const { provider, name } = parseId(choice);
  if (provider === "host")
    throw new InputError(`${choice} is answered by its host, with "council next" and "council submit".`);
  if (provider === "claude-code") return openClaudeCode(name, context);
  return provider === "local" ? openLocalModel(name, context) : openRemoteModel(provider, name, context);
}

/** Where a model's prompts go. It throws if the key or the address is missing. */
export function destinationOf(choice: ModelChoice, env: Environment): string {
  if (typeof choice !== "string") return "the model that the program supplied";
  const { provider, name } = parseId(choice);
  if (provider === "local") return "this machine";
  if (provider === "claude-code") return "wherever your Claude Code login sends it";
  return provider === "host" ? "the agent that answers the steps" : endpointOf(provider, name, env).url;
}

/** The models for a user who named none, and why. */
export async function defaultModels(env: Environment): Promise<{ ids: string[]; reason: string }> {
  const keyed = modelsFromKeys(env);
  if (keyed.length > 0) {
    const variables = [...new Set(keyed.map(({ variable }) => variable))];
    return { ids: keyed.map(({ id }) => id), reason: `found ${variables.join(" and ")}` };
  }
  if (await isClaudeCodeReady(env)) return { ids: [DEFAULT_CLAUDE_CODE_MODEL], reason: "found a Claude Code login" };
  const last = env.COUNCIL_FALLBACK_MODEL || DEFAULT_LOCAL_MODEL;
  return { ids: [last], reason: "found no key and no Claude Code login" };
}
