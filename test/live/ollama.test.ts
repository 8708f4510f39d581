import { expect, test } from "vitest";
import { obtainModelFile } from "../../src/models/local/model-file.js";
import { contextWith } from "../models/local/tiny-model.js";
import { serveWithOllama } from "./support/ollama-server.js";
import { holdQuickCouncil, MODEL_ENV, scratchHome } from "./support/trial-council.js";

test("a Quick council runs through a real Ollama server, and the record counts every call that it answered", async () => {
  const home = await scratchHome();
  const context = contextWith({ env: MODEL_ENV, modelsDir: MODEL_ENV.COUNCIL_MODELS_DIR });
  const ollama = await serveWithOllama("smol", await obtainModelFile({ kind: "trial" }, context), home);

  const asTrial = { mode: "quick", force: true };
  const { record } = await holdQuickCouncil("ollama:smol", home, { OLLAMA_HOST: ollama.url }, asTrial);

  await expect.poll(ollama.chatsAnswered).toBe(record.usage.calls);
});
