import { statSync } from "node:fs";
import { mkdir, readFile, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { InputError } from "../../../src/core/errors.js";
import { DEFAULT_LOCAL_MODEL, isDownloaded, openLocalModel } from "../../../src/models/local/index.js";
import { obtainModelFile } from "../../../src/models/local/model-file.js";
import { parseSource } from "../../../src/models/local/source.js";
import { loopbackHub } from "./loopback-hub.js";
import { callWith, contextWith, scratchFolder, writeTinyModel } from "./tiny-model.js";

const DEFAULT_URL = "/Qwen/Qwen3-4B-GGUF/resolve/main/Qwen3-4B-Q4_K_M.gguf";
const DEFAULT_PATH = "hf/Qwen/Qwen3-4B-GGUF/Qwen3-4B-Q4_K_M/model.gguf";

async function setUp(files = {}, manifests = {}) {
  const modelsDir = await scratchFolder();
  const weights = await readFile(await writeTinyModel(join(modelsDir, "served.gguf")));
  const hub = await loopbackHub({ [DEFAULT_URL]: weights, ...files }, manifests);
  const notices: string[] = [];
  const context = contextWith({
    modelsDir,
    env: { HF_ENDPOINT: hub.url, HF_TOKEN: "hf_secret" },
    notify: ({ message }) => notices.push(message),
  });
  const obtain = async (name = "Qwen/Qwen3-4B-GGUF:Q4_K_M", changes = {}) =>
    readFile(await obtainModelFile(parseSource(name), { ...context, ...changes }));
  const partial = join(modelsDir, `${DEFAULT_PATH}.part`);
  const leavePartial = async (bytes: Buffer) => {
    await mkdir(dirname(partial), { recursive: true });
    await writeFile(partial, bytes);
  };
  return { hub, weights, context, modelsDir, notices, obtain, partial, leavePartial };
}

test("the default model is downloaded once, with its size and progress, and then answers", async () => {
  const { hub, context, modelsDir, notices } = await setUp();
  expect(await isDownloaded(DEFAULT_LOCAL_MODEL, modelsDir)).toBe(false);

  const model = await openLocalModel(DEFAULT_LOCAL_MODEL, context);
  expect(model.id).toBe(DEFAULT_LOCAL_MODEL);
  expect((await model.call(callWith({}))).text).toMatch(/^\{"pick": "[AB]"\}$/);
  await model.close?.();

  expect(notices[0]).toBe("Downloading Qwen3-4B-Q4_K_M.gguf, once only: 0% of 0.1 MB");
  expect(notices.at(-1)).toContain("100% of 0.1 MB");
  expect(await isDownloaded(DEFAULT_LOCAL_MODEL, modelsDir)).toBe(true);
  expect(new Set(hub.requests.map((request) => request.authorization))).toEqual(new Set(["Bearer hf_secret"]));
  expect(hub.transfers).toEqual([{ range: undefined, authorization: undefined }]);
});

test("every spelling of a name finds the same download, without asking the hub", async () => {
  const { hub, weights, obtain } = await setUp();
  await obtain();
  hub.requests.length = 0;
  for (const name of [
    "hf:Qwen/Qwen3-4B-GGUF:Q4_K_M",
    "qwen/qwen3-4b-gguf:q4_k_m",
    "Qwen/Qwen3-4B-GGUF",
    "hf.co/Qwen/Qwen3-4B-GGUF:Q4_K_M",
    "hf:Qwen/Qwen3-4B-GGUF/Qwen3-4B-Q4_K_M.gguf",
    "https://huggingface.co/Qwen/Qwen3-4B-GGUF/blob/main/Qwen3-4B-Q4_K_M.gguf",
  ]) {
    expect((await obtain(name)).equals(weights), name).toBe(true);
  }
  expect(hub.requests).toEqual([]);
});

test("a stopped download does not count as there, and resumes where it stopped", async () => {
  const { hub, weights, context, modelsDir, obtain, partial } = await setUp();
  hub.faults.push((response, body) => response.write(body.subarray(0, 5000)));
  const stop = new AbortController();
  const opening = openLocalModel(DEFAULT_LOCAL_MODEL, { ...context, signal: stop.signal }).catch((error) => error);
  await vi.waitFor(() => expect(statSync(partial).size).toBe(5000), 30_000);
  stop.abort();

  expect(await opening).toBe(stop.signal.reason);
  expect(await isDownloaded(DEFAULT_LOCAL_MODEL, modelsDir)).toBe(false);
  expect((await obtain()).equals(weights)).toBe(true);
  expect(hub.transfers.map((transfer) => transfer.range)).toEqual([undefined, "bytes=5000-"]);
});

test("a dropped connection is picked up again", async () => {
  const { hub, weights, obtain } = await setUp();
  hub.faults.push((response, body) => response.write(body.subarray(0, 5000), () => response.destroy()));
  expect((await obtain()).equals(weights)).toBe(true);
  expect(hub.transfers).toHaveLength(2);
});

test.each([
  ["half, on a server without ranges", 0.5, false],
  ["all of it", 1, true],
  ["more than there is", 2, true],
])("a part left on disk that holds %s still ends as the whole file", async (_, share, servesRanges) => {
  const { hub, weights, obtain, leavePartial } = await setUp();
  hub.servesRanges = servesRanges;
  await leavePartial(Buffer.concat([weights, weights], Math.floor(weights.length * share)));
  expect((await obtain()).equals(weights)).toBe(true);
});

test("a file with the wrong checksum is deleted, and the next try starts afresh", async () => {
  const { weights, obtain, leavePartial } = await setUp();
  await leavePartial(Buffer.alloc(5000));
  await expect(obtain()).rejects.toThrow("wrong checksum");
  expect((await obtain()).equals(weights)).toBe(true);
});

test("a sign-in page is not taken for the model", async () => {
  const { hub, obtain } = await setUp();
  hub.faults.push((response, body) => response.setHeader("content-type", "text/html").end(body));
  await expect(obtain()).rejects.toThrow("A web page came in place of");
});

test("a second download of the same model waits for the first", async () => {
  const { hub, weights, notices, obtain } = await setUp();
  hub.faults.push(async (response, body) => {
    await vi.waitFor(() => expect(notices.join()).toContain("Waiting for another download"), 30_000);
    response.end(body);
  });
  const copies = await Promise.all([obtain(), obtain()]);
  expect(copies.map((copy) => copy.equals(weights))).toEqual([true, true]);
  expect(hub.transfers).toHaveLength(1);
});

test("the lock of a process that was killed lapses", async () => {
  const { weights, obtain, partial } = await setUp();
  const lock = `${dirname(partial)}.lock`;
  await mkdir(lock, { recursive: true });
  await utimes(lock, 0, 0);
  expect((await obtain()).equals(weights)).toBe(true);
});

test("another quantisation is looked up, and all of its shards are fetched", async () => {
  const shard = (number) => `Q8/big-0000${number}-of-00002.gguf`;
  const { obtain, modelsDir } = await setUp(
    {
      [`/us/big/resolve/main/${shard(1)}`]: Buffer.from("one"),
      [`/us/big/resolve/main/${shard(2)}`]: Buffer.from("two"),
    },
    { "/v2/us/big/manifests/Q8_0": shard(1) },
  );
  expect(String(await obtain("us/big:q8_0"))).toBe("one");
  expect(await readFile(join(modelsDir, "hf/us/big/Q8_0/model-00002-of-00002.gguf"), "utf8")).toBe("two");
  await expect(obtain("us/big:Q2_K")).rejects.toThrow("answered 404 for us/big as a Q2_K GGUF file");
});

test.each([
  [403, "needs a valid HF_TOKEN"],
  [404, "Check the name"],
  [503, "Try again later"],
])("on status %i the message says why and gives the routes, and no other model is fetched", async (status, cause) => {
  const { hub, context } = await setUp();
  hub.status = status;
  const error = await openLocalModel(DEFAULT_LOCAL_MODEL, context).catch((thrown) => thrown);

  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
  expect(error.message).toMatch(/API_KEY.*claude-code:.*ollama:.*model\.gguf.*not advice: --model local:trial/s);
  expect(new Set(hub.requests.map((request) => request.url))).toEqual(new Set([DEFAULT_URL]));
});

test("a hub that hangs up, a bad address and a bad token are named, and no secret is quoted", async () => {
  const { hub, obtain } = await setUp();
  const failure = (env) => obtain(undefined, { env: { HF_ENDPOINT: hub.url, ...env } }).catch((error) => error.message);
  hub.faults.push(...Array(3).fill((response) => response.destroy()));
  const messages = [
    await failure({}),
    await failure({ HF_ENDPOINT: hub.url.replace("//", "//me:secret@") }),
    await failure({ HF_TOKEN: "hf_secret\nmore" }),
  ];
  expect(messages).toEqual(
    ["could not be reached", "HF_ENDPOINT must", "HF_TOKEN holds"].map((text) => expect.stringContaining(text)),
  );
  expect(messages.join()).not.toContain("secret");
});

test("the trial model is refused unless it is the pinned file", async () => {
  const pinned = "/HuggingFaceTB/SmolLM2-135M-Instruct/resolve/12fd25f77366fa6b3b4b768ec3050bf629380bac";
  const { obtain, modelsDir } = await setUp({ [`${pinned}/tokenizer.json`]: Buffer.from("{}") });
  await expect(obtain("trial")).rejects.toThrow("tokenizer.json arrived with the wrong checksum");
  expect(await isDownloaded("trial", modelsDir)).toBe(false);
});
