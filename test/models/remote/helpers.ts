import { onTestFinished } from "vitest";
import type { ModelCall, ModelContext } from "../../../src/core/model.js";
import { openRemoteModel, type RemoteProvider } from "../../../src/models/remote/index.js";
import { startWireServer } from "../../support/wire-server.js";

export const NAMES = {
  anthropic: "claude-sonnet-5-5",
  openai: "gpt-6.1-sol",
  google: "gemini-3.8-flash",
  openrouter: "anthropic/claude-sonnet-5.5",
  ollama: "qwen3:8b",
  compatible: "served",
};

export const SCHEMA = {
  $schema: "http://json-schema.org/draft-07/schema#",
  type: "object",
  properties: {
    reason: { type: "string" },
    chance: { type: "integer", minimum: 0, maximum: 100 },
    ranking: {
      type: "array",
      items: { type: "string", enum: ["A", "B"] },
      minItems: 2,
      maxItems: 2,
      uniqueItems: true,
    },
  },
  required: ["reason", "chance", "ranking"],
  additionalProperties: false,
};

export function question(changes: Partial<ModelCall> = {}): ModelCall {
  return {
    runId: "run-1",
    step: "advise:red-team",
    system: "You advise.",
    shared: "The brief. ",
    own: "Your part.",
    schema: SCHEMA,
    maxOutputTokens: 4000,
    webSearch: false,
    signal: new AbortController().signal,
    ...changes,
  };
}

export function context(env: ModelContext["env"], settings: ModelContext["settings"] = {}): ModelContext {
  return { env, settings, modelsDir: "", notify() {}, signal: new AbortController().signal };
}

export async function serve(...args: Parameters<typeof startWireServer>) {
  const server = await startWireServer(...args);
  onTestFinished(server.close);
  return server;
}

export async function connect(
  provider: RemoteProvider,
  handler: Parameters<typeof startWireServer>[0],
  { env = {}, settings = {}, facts = {}, name = NAMES[provider] } = {},
) {
  const server = await serve(handler, facts);
  const model = await openRemoteModel(provider, name, context({ ...server.env, ...env }, settings));
  return { model, requests: server.requests, server };
}
