import { InputError, messageOf } from "../../core/errors.js";
import { type Environment, type Model, type ModelContext, NO_TOKENS } from "../../core/model.js";
import { askClient, INSIDE_A_STEP, loginState, type Question } from "./client.js";
import { LOGGED_OUT, MISSING, readExit } from "./result.js";

export const DEFAULT_CLAUDE_CODE_MODEL = "claude-code:sonnet";

/** What every Claude model has, less what the client keeps free for itself. */
const WINDOW = { contextTokens: 160_000, maxOutputTokens: 32_000 };

export async function isClaudeCodeReady(env: Environment): Promise<boolean> {
  return !env[INSIDE_A_STEP] && (await loginState(env)) === "in";
}

/** Each call is a `claude -p` of its own, on the user's login, with no tools, hooks, memory or files. */
export async function openClaudeCode(name: string, { env, settings }: ModelContext): Promise<Model> {
  const id = `claude-code:${name}`;
  if (!/^\w[\w.:/@[\]-]*$/.test(name)) {
    throw new InputError(`"${id}" names no model. Write one that Claude Code knows, such as claude-code:sonnet.`);
  }
  if (env[INSIDE_A_STEP]) throw new InputError(`${id} cannot be used from inside another council's step.`);
  const state = await loginState(env);
  if (state === "missing" || state === "out") throw new InputError(`${id}: ${state === "out" ? LOGGED_OUT : MISSING}`);

  const secrets = Object.entries(env).flatMap(([variable, value = ""]) =>
    /KEY|TOKEN|SECRET/.test(variable) && value.length >= 8 ? [value] : [],
  );
  const ask = (question: Omit<Question, "model">): ReturnType<Model["call"]> =>
    askClient(env, { ...question, model: name }).then(
      (exit) => readExit(id, exit, secrets),
      (error) => ({
        ok: false,
        kind: "outage",
        message: `${id} could not start: ${messageOf(error)}`,
        usage: NO_TOKENS,
      }),
    );
  const price = settings.price ?? null;
  return {
    ...{ id, provider: "claude-code", price, searchesWeb: false, unboundedOutput: true },
    contextTokens: settings.contextTokens ?? WINDOW.contextTokens,
    maxOutputTokens: WINDOW.maxOutputTokens,
    // The client starts a cut-off answer again several times, so a limit is worth setting only for a budget's sake.
    call: ({ system, shared, own, schema, maxOutputTokens, signal }) =>
      ask({ system, prompt: shared + own, schema, maxOutputTokens: price ? maxOutputTokens : null, signal }),
    check: ({ signal }) =>
      ask({ system: "Reply with one word.", prompt: "Ready?", schema: null, maxOutputTokens: null, signal }),
  };
}
