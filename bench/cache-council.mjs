// Holds one Standard council against the simulated caches, and counts what its prompts cost.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { convene } from "../dist/index.js";
import { openModel } from "../dist/models/index.js";
import { endpointOf } from "../dist/models/remote/providers.js";
import { remoteModel } from "../dist/models/remote/remote-model.js";
import { SDK_PROVIDERS } from "../dist/models/remote/sdk-providers.js";
import { placeholderAnswer } from "../dist/testing.js";
import { startCacheServer } from "./cache-server.mjs";

const DOCUMENT_TOKENS = 20_000;
const LAST_LINE = "These minutes were approved.";
const row = (_, index) => `Item ${index}: the board reviewed rent and staffing, and kept to its plan.\n`;
const MINUTES =
  Array.from({ length: 2_000 }, row)
    .join("")
    .slice(0, DOCUMENT_TOKENS * 4) + LAST_LINE;
const FRAME = { language: "en", options: [{ label: "Move" }, { label: "Stay" }], leansTo: 0 };

const total = (calls, field) => calls.reduce((sum, call) => sum + call[field], 0);

/** Opens the model, perhaps with one measure switched off, to show what that measure earns. */
async function open(id, context, off) {
  const model = await openModel(id, context);
  // A model opened afresh knows of no call to wait for.
  if (off === "hold-back") return { ...model, call: async (call) => (await openModel(id, context)).call(call) };
  const { provider } = model;
  if (off !== "schema" || provider === "ollama") return model;
  const endpoint = endpointOf(provider, id.slice(provider.length + 1), context.env);
  const transport = { ...(await SDK_PROVIDERS[provider](endpoint)), schemaSplitsCache: false };
  return remoteModel({ ...model, endpoint, transport }, context.env);
}

export async function measure(id, { documents = true, off, latencyMs = 150 } = {}) {
  // Some SDKs drop a schema's ranges on the way, so the stand-in answers are made from the original.
  const answers = new Map();
  const server = await startCacheServer((step) => answers.get(step) ?? "OK", latencyMs);
  const cwd = mkdtempSync(join(tmpdir(), "council-cache-"));
  try {
    writeFileSync(join(cwd, "minutes.txt"), MINUTES);
    const env = { OLLAMA_HOST: server.url };
    for (const name of ["ANTHROPIC", "OPENAI", "GOOGLE_GENERATIVE_AI", "OPENROUTER", "COUNCIL"]) {
      Object.assign(env, { [`${name}_API_KEY`]: "bench-key", [`${name}_BASE_URL`]: `${server.url}/v1` });
    }
    const { signal } = new AbortController();
    const context = { env, settings: { contextTokens: 128_000 }, signal, modelsDir: cwd, notify() {} };
    const opened = await open(id, context, off);
    const call = (call) => {
      answers.set(call.step, JSON.stringify(placeholderAnswer(call.schema, call.step === "frame" ? FRAME : {})));
      return opened.call(call);
    };
    const model = { ...opened, call };
    const options = { model, cwd, home: join(cwd, "home"), env: {}, mode: "standard", seed: 1 };
    const { status, record } = await convene("Should we move the warehouse, or stay?", {
      ...options,
      context: documents ? ["minutes.txt"] : [],
    });
    if (status !== "done") throw new Error(`The council on ${id} ended as ${status}.`);
    const { calls } = server;
    const readers = calls.filter(({ text }) => text.includes(LAST_LINE));
    return {
      calls: calls.length,
      readers: readers.length,
      fullPrice: readers.filter(({ read }) => read < DOCUMENT_TOKENS).length,
      saving: 1 - total(calls, "billed") / total(calls, "input"),
      read: total(calls, "read"),
      written: total(calls, "written"),
      usage: record.usage,
    };
  } finally {
    server.close();
    rmSync(cwd, { recursive: true, force: true });
  }
}
