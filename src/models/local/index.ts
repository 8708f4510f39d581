import { InputError, messageOf } from "../../core/errors.js";
import type { Model, ModelContext } from "../../core/model.js";
import { findModelFile, obtainModelFile } from "./model-file.js";
import { DEFAULT_NAME, parseSource } from "./source.js";

export const DEFAULT_LOCAL_MODEL = `local:${DEFAULT_NAME}`;

const ROUTES = [
  "Set ANTHROPIC_API_KEY, OPENAI_API_KEY, GEMINI_API_KEY or OPENROUTER_API_KEY.",
  "Use Claude Code: --model claude-code:sonnet",
  "Use Ollama: --model ollama:qwen3:4b",
];
const EMBEDDED_ROUTES = ["Use a GGUF file that you have: --model local:/path/to/model.gguf"];
const TRIAL_ROUTE = "Watch the process on a tiny model, whose verdict is not advice: --model local:trial";

/** Opens a GGUF path, a Hugging Face name or `trial`, downloading it first if need be. `local:` in front is optional. */
export async function openLocalModel(name: string, context: ModelContext): Promise<Model> {
  const bareName = withoutProvider(name);
  const id = `local:${bareName}`;
  const unavailable = (error: unknown, routes: string[]): unknown => {
    if (context.signal.aborted) return context.signal.reason;
    const list = routes.map((route) => `\n  - ${route}`).join("");
    return new InputError(`${id} cannot be used. ${messageOf(error)}\nOther ways to a model:${list}`, { cause: error });
  };

  // The runtime comes first, so that nobody downloads gigabytes that cannot run.
  const { startRuntime } = await import("./runtime.js");
  // The trial model's threads meet so often that one busy core slows them all, several times over.
  const runtime = await startRuntime(context.env, bareName === "trial" ? 1 : 0).catch((error) => {
    throw unavailable(error, ROUTES);
  });
  try {
    const source = parseSource(bareName);
    const path = await obtainModelFile(source, context);
    const { loadModel } = await import("./model.js");
    return await loadModel(runtime, { id, path, trial: source.kind === "trial" }, context);
  } catch (error) {
    await runtime.llama.dispose();
    throw unavailable(error, [...ROUTES, ...EMBEDDED_ROUTES, ...(bareName === "trial" ? [] : [TRIAL_ROUTE])]);
  }
}

/** Whether the model is on this machine, whole. It asks no server and loads nothing. */
export async function isDownloaded(name: string, modelsDir: string): Promise<boolean> {
  try {
    return (await findModelFile(parseSource(withoutProvider(name)), modelsDir)) !== null;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function withoutProvider(name: string): string {
  return name.replace(/^local:/, "");
}
