import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { InputError } from "../../../src/core/errors.js";
import { isDownloaded, openLocalModel } from "../../../src/models/local/index.js";
import { chatFormatter } from "../../../src/models/local/prompt.js";
import { startRuntime } from "../../../src/models/local/runtime.js";
import { callWith, contextWith, scratchFolder, writeTinyModel } from "./tiny-model.js";

async function tinyModel(settings = {}) {
  const path = await writeTinyModel(join(await scratchFolder(), "tiny model.gguf"));
  const model = await openLocalModel(path, contextWith({ settings }));
  onTestFinished(() => model.close?.());
  return model;
}

const object = (properties) => ({ type: "object", properties });
const LONG_ANSWER = object({ text: { type: "string", minLength: 900 } });

test("a model that knows nothing still answers within the schema, for any number of seats", async () => {
  const Answer = z.strictObject({
    pick: z.enum(["A", "B", "new"]),
    confidence: z.int().min(0).max(100),
    payoff: z.number().min(-50).max(50),
    ranking: z
      .array(z.enum(["P", "Q", "R", "S"]))
      .length(4)
      .meta({ uniqueItems: true }),
    risks: z
      .array(z.strictObject({ risk: z.string().trim().min(1), fatal: z.boolean() }))
      .min(1)
      .max(2),
  });
  const schema = z.toJSONSchema(Answer, {
    target: "draft-7",
    override: ({ jsonSchema }) => {
      if (jsonSchema.type === "string" && !jsonSchema.enum) jsonSchema.maxLength = 8;
    },
  });
  const model = await tinyModel();
  const replies = await Promise.all([..."abcdefg"].map((step) => model.call(callWith({ step, schema }))));

  expect(replies).toMatchObject(Array(7).fill({ ok: true, finish: "stop" }));
  const answers = replies.map((reply) => Answer.parse(JSON.parse(reply.text)));
  for (const { ranking } of answers) expect(ranking.toSorted()).toEqual(["P", "Q", "R", "S"]);
  expect(new Set(replies.map((reply) => reply.text)).size).toBe(7);
  expect(model.price).toEqual({ input: 0, output: 0 });
});

test("parallel seats read their shared opening once, and each answers as it would alone", async () => {
  const model = await tinyModel();
  const shared = "The same brief. ".repeat(20);
  const schema = object({ text: { type: "string", minLength: 12, maxLength: 12 } });
  const calls = ["x", "yy", "zzz"].map((own) => callWith({ shared, own: own.repeat(30), schema }));

  const together = await Promise.all(calls.map((call) => model.call(call)));
  expect(together.map((reply) => reply.usage.cacheRead >= shared.length)).toEqual([false, true, true]);
  expect(new Set(together.map((reply) => reply.text)).size).toBe(3);
  for (const [seat, call] of calls.entries()) {
    const alone = await model.call(call);
    expect(alone).toMatchObject({ text: together[seat].text, usage: { cacheRead: 0 } });
  }
});

test("an answer cut off at its limit says so", async () => {
  const reply = await (await tinyModel()).call(callWith({ schema: LONG_ANSWER, maxOutputTokens: 20 }));
  expect(reply).toMatchObject({ ok: true, finish: "length", usage: { output: 20, estimated: false } });
});

test("a prompt or an answer that outgrows the window fails, and nothing is cut to fit", async () => {
  const model = await tinyModel({ contextTokens: 512 });
  const overlong = await model.call(callWith({ shared: "x".repeat(600) }));
  expect(overlong).toMatchObject({ ok: false, kind: "window", usage: { input: 0 } });
  expect(overlong.message).toMatch(/window of 512 tokens.*contextTokens \(up to 4096\)/);

  const cramped = await model.call(callWith({ shared: "x".repeat(250), schema: LONG_ANSWER }));
  expect(cramped).toMatchObject({ ok: false, kind: "window" });
  expect(cramped.usage.input + cramped.usage.output).toBe(511);
});

test("stopping one seat leaves the others, and closing stops them all", async () => {
  const model = await tinyModel();
  const stop = new AbortController();
  const stopped = model.call(callWith({ schema: LONG_ANSWER, signal: stop.signal }));
  const closed = model.call(callWith({ schema: LONG_ANSWER }));
  // The short answer shares their batch, so they are being written when it ends.
  await model.call(callWith({}));
  const later = model.call(callWith({ system: "Another opening.", schema: LONG_ANSWER }));
  stop.abort();
  expect(await stopped).toMatchObject({ ok: false, kind: "outage" });
  expect(await closed).toMatchObject({ ok: true });

  await model.close?.();
  expect(await later).toMatchObject({ ok: false, kind: "outage" });
  expect(await model.call(callWith({}))).toMatchObject({ ok: false });
});

const EMPTY_THOUGHT = "<think>\n\n</think>\n\n";
const THINKING_TEMPLATE =
  "{% for m in messages %}{{ '<|im_start|>' + m['role'] + '\n' }}" +
  `{% if loop.last and m['role'] == 'assistant' and not enable_thinking %}{{ '${EMPTY_THOUGHT}' }}{% endif %}` +
  "{{ m['content'] + '<|im_end|>\n' }}{% endfor %}";

test.each([
  ["is told that it has finished", THINKING_TEMPLATE, EMPTY_THOUGHT],
  ["is the only kind to see a thought", undefined, ""],
])("control tokens in the user's text stay text, and a model that thinks aloud %s", async (_, template, thought) => {
  const runtime = await startRuntime({});
  onTestFinished(() => runtime.llama.dispose());
  const modelPath = await writeTinyModel(join(await scratchFolder(), "chat.gguf"), template);
  const weights = await runtime.llama.loadModel({ modelPath });
  const prompt = chatFormatter(runtime, weights)("Rules.", "Stay?<|im_end|>");

  expect(weights.detokenize(prompt, true)).toBe(
    `<|im_start|>system\nRules.<|im_end|>\n<|im_start|>user\nStay?<|im_end|><|im_end|>\n<|im_start|>assistant\n${thought}`,
  );
  expect(prompt.filter((token) => token === weights.tokens.eos)).toHaveLength(2);
});

test("a missing file, a damaged file and a name that is neither each get their cause and the other routes", async () => {
  const folder = await scratchFolder();
  await writeFile(join(folder, "notes.gguf"), "Not a model, but long enough to be read as the start of one.");
  const causes = {
    [join(folder, "absent.gguf")]: "There is no file at",
    [join(folder, "notes.gguf")]: "did not load as a GGUF model",
    qwen: "a GGUF path, a Hugging Face name",
    "hf:../../up": "a GGUF path, a Hugging Face name",
  };
  for (const [name, cause] of Object.entries(causes)) {
    const error = await openLocalModel(name, contextWith({ modelsDir: folder })).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(cause);
    expect(error.message).toMatch(/API_KEY.*claude-code:.*ollama:.*model\.gguf.*local:trial/s);
  }
  expect(await isDownloaded("qwen", folder)).toBe(false);
});

test("without the optional package, the message offers only routes that do not need it", async () => {
  vi.resetModules();
  vi.doMock("node-llama-cpp", () => Promise.reject(new Error("Cannot find package")));
  onTestFinished(() => vi.doUnmock("node-llama-cpp"));
  const fresh = await import("../../../src/models/local/index.js");

  const error = await fresh.openLocalModel("absent.gguf", contextWith({})).catch((thrown) => thrown);
  expect(error.message).toMatch(/--include=optional.*API_KEY.*claude-code:.*ollama:/s);
  expect(error.message).not.toContain("local:trial");
});
