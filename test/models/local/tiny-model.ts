import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { ModelCall, ModelContext } from "../../../src/core/model.js";
import { type Tensor, writeGguf } from "../../../src/models/local/gguf.js";
import { CHATML_TEMPLATE } from "../../../src/models/local/trial.js";

const WIDTH = 32;

/** GPT-2's spelling of the 256 bytes: the printable ones stand for themselves. */
function byteTokens() {
  let next = 256;
  const printable = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  return Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(printable(byte) ? byte : next++));
}

/**
 * Writes a real GGUF model of Qwen3's architecture with arbitrary weights and one token for each byte.
 * It runs in llama.cpp at once, and whatever order its answers have is the grammar's doing.
 */
export async function writeTinyModel(path: string, template = CHATML_TEMPLATE) {
  const tokens = [...byteTokens(), "~~", "<|im_start|>", "<|im_end|>"];
  let count = 0;
  const tensor = (name: string, ...shape: number[]): Tensor => {
    const length = shape.reduce((product, size) => product * size);
    const values = Float32Array.from({ length }, () => (shape.length === 1 ? 1 : Math.sin((count++) ** 2) / 5));
    return { name: `${name}.weight`, shape, type: "F32", data: new Uint8Array(values.buffer) };
  };
  const norms = ["attn_norm", "attn_q_norm", "attn_k_norm", "ffn_norm"];
  const matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"];
  await writeGguf(
    path,
    {
      "general.architecture": "qwen3",
      "qwen3.context_length": 4096,
      "qwen3.block_count": 1,
      "qwen3.embedding_length": WIDTH,
      "qwen3.feed_forward_length": WIDTH,
      "qwen3.attention.head_count": 1,
      "qwen3.attention.layer_norm_rms_epsilon": { float: 1e-5 },
      "tokenizer.ggml.model": "gpt2",
      "tokenizer.ggml.pre": "qwen2",
      "tokenizer.ggml.tokens": tokens,
      "tokenizer.ggml.token_type": Int32Array.from(tokens, (token) => (token.startsWith("<|") ? 3 : 1)),
      "tokenizer.ggml.merges": ["~ ~"],
      "tokenizer.ggml.bos_token_id": tokens.length - 2,
      "tokenizer.ggml.eos_token_id": tokens.length - 1,
      "tokenizer.ggml.add_bos_token": false,
      "tokenizer.chat_template": template,
    },
    [
      tensor("token_embd", tokens.length, WIDTH),
      tensor("output", tokens.length, WIDTH),
      tensor("output_norm", WIDTH),
      ...norms.map((name) => tensor(`blk.0.${name}`, WIDTH)),
      ...matrices.map((name) => tensor(`blk.0.${name}`, WIDTH, WIDTH)),
    ],
  );
  return path;
}

export async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), "council local "));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export function contextWith(changes: Partial<ModelContext>): ModelContext {
  const env = { COUNCIL_THREADS: "1", ...changes.env };
  return { settings: {}, modelsDir: "", notify() {}, signal: new AbortController().signal, ...changes, env };
}

export function callWith(changes: Partial<ModelCall>): ModelCall {
  return {
    runId: "run",
    step: "step",
    system: "Advise.",
    shared: "",
    own: "Pick one.",
    schema: { type: "object", properties: { pick: { type: "string", enum: ["A", "B"] } } },
    maxOutputTokens: 1000,
    webSearch: false,
    signal: new AbortController().signal,
    ...changes,
  };
}
