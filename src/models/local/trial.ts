/** SmolLM2-135M-Instruct is published as safetensors only. Its files are pinned, so its shape is known here. */

import { readFile, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { ModelContext } from "../../core/model.js";
import { download } from "./download.js";
import { type Metadata, type Tensor, writeGguf } from "./gguf.js";
import { Hub } from "./hub.js";

const SOURCE = { repo: "HuggingFaceTB/SmolLM2-135M-Instruct", revision: "12fd25f77366fa6b3b4b768ec3050bf629380bac" };
const TOKENIZER = {
  file: "tokenizer.json",
  sha256: "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
};
const WEIGHTS = {
  file: "model.safetensors",
  sha256: "5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c",
};

const WIDTH = 576;
const HEAD_SIZE = 64;
const ARCHITECTURE: Metadata = {
  "general.architecture": "llama",
  "general.name": "SmolLM2 135M Instruct",
  "general.license": "apache-2.0",
  "general.file_type": 32, // mostly BF16
  "llama.context_length": 8192,
  "llama.block_count": 30,
  "llama.embedding_length": WIDTH,
  "llama.feed_forward_length": 1536,
  "llama.attention.head_count": 9,
  "llama.attention.head_count_kv": 3,
  "llama.attention.layer_norm_rms_epsilon": { float: 1e-5 },
  "llama.rope.dimension_count": HEAD_SIZE,
  "llama.rope.freq_base": { float: 100_000 },
};

export const CHATML_TEMPLATE =
  "{% for m in messages %}{{ '<|im_start|>' + m['role'] + '\n' + m['content'] + '<|im_end|>\n' }}{% endfor %}" +
  "{% if add_generation_prompt %}{{ '<|im_start|>assistant\n' }}{% endif %}";

const GGUF_NAMES: Record<string, string> = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
};

export async function fetchTrialModel(target: string, context: ModelContext): Promise<string> {
  const hub = new Hub(context);
  const tokenizerPath = join(dirname(target), TOKENIZER.file);
  const weightsPath = join(dirname(target), WEIGHTS.file);
  await download(hub, { ...SOURCE, ...TOKENIZER }, tokenizerPath, context);
  await download(hub, { ...SOURCE, ...WEIGHTS }, weightsPath, context);

  context.notify({ topic: "download", message: "Converting the trial model to GGUF" });
  const metadata = { ...ARCHITECTURE, ...tokenizerMetadata(await readFile(tokenizerPath, "utf8")) };
  await writeGguf(`${target}.part`, metadata, tensorsOf(await readFile(weightsPath)));
  await rename(`${target}.part`, target);
  await Promise.all([rm(tokenizerPath), rm(weightsPath)]);
  return target;
}

function tokenizerMetadata(json: string): Metadata {
  const { model, added_tokens } = JSON.parse(json) as {
    model: { vocab: Record<string, number>; merges: string[] };
    added_tokens: { id: number }[];
  };
  const tokens: string[] = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  const [NORMAL, CONTROL] = [1, 3];
  const types = new Int32Array(tokens.length).fill(NORMAL);
  for (const { id } of added_tokens) types[id] = CONTROL;
  return {
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "smollm",
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": types,
    "tokenizer.ggml.merges": model.merges,
    "tokenizer.ggml.bos_token_id": tokens.indexOf("<|im_start|>"),
    "tokenizer.ggml.eos_token_id": tokens.indexOf("<|im_end|>"),
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.chat_template": CHATML_TEMPLATE,
  };
}

function tensorsOf(safetensors: Buffer): Tensor[] {
  const dataStart = 8 + Number(safetensors.readBigUInt64LE(0));
  const { __metadata__, ...table } = JSON.parse(safetensors.toString("utf8", 8, dataStart)) as Record<
    string,
    { shape: number[]; data_offsets: [number, number] }
  >;
  return Object.entries(table).map(([key, { shape, data_offsets }]): Tensor => {
    const role = key.split(".").at(-2) ?? "";
    const layer = /\.layers\.(\d+)\./.exec(key)?.[1];
    const name = `${layer === undefined ? "" : `blk.${layer}.`}${GGUF_NAMES[role]}.weight`;
    const data = safetensors.subarray(dataStart + data_offsets[0], dataStart + data_offsets[1]);
    if (shape.length === 1) return { name, shape, type: "F32", data: widen(data) };
    return { name, shape, type: "BF16", data: role === "q_proj" || role === "k_proj" ? interleaveHeads(data) : data };
  });
}

/** A BF16 number is the upper half of its F32. */
function widen(bf16: Buffer): Buffer {
  const f32 = Buffer.alloc(bf16.length * 2);
  for (let at = 0; at < bf16.length; at += 2) bf16.copy(f32, at * 2 + 2, at, at + 2);
  return f32;
}

/** Rotary embedding pairs row i of a head with row i + half in PyTorch, and with its neighbour in llama.cpp. */
function interleaveHeads(matrix: Buffer): Buffer {
  const rowBytes = WIDTH * 2;
  const rows = Array.from({ length: matrix.length / rowBytes }, (_, row) => {
    const inHead = row % HEAD_SIZE;
    const from = row - inHead + Math.floor(inHead / 2) + (inHead % 2) * (HEAD_SIZE / 2);
    return matrix.subarray(from * rowBytes, (from + 1) * rowBytes);
  });
  return Buffer.concat(rows);
}
