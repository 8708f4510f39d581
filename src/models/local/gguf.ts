import { writeFile } from "node:fs/promises";
import { GGMLQuantizationType, type GGUFTypedMetadata, GGUFValueType, serializeGgufMetadata } from "@huggingface/gguf";

export interface Tensor {
  name: string;
  /** Rows first, as PyTorch has it. */
  shape: number[];
  type: "F32" | "BF16";
  data: Uint8Array;
}

/** A plain number is a count; a real number is wrapped. */
export type Metadata = Record<string, string | number | boolean | { float: number } | string[] | Int32Array>;

const ALIGNMENT = 32;

export async function writeGguf(path: string, metadata: Metadata, tensors: Tensor[]): Promise<void> {
  const typed = {
    version: { value: 3, type: GGUFValueType.UINT32 },
    tensor_count: { value: BigInt(tensors.length), type: GGUFValueType.UINT64 },
    ...Object.fromEntries(Object.entries(metadata).map(([key, value]) => [key, withType(value)])),
  };
  // The tensor table follows the metadata with no padding.
  const header = [serializeGgufMetadata(typed as GGUFTypedMetadata, { alignment: 1 })];
  let offset = 0;
  for (const { name, shape, type, data } of tensors) {
    header.push(uint64(Buffer.byteLength(name)), Buffer.from(name), uint32(shape.length));
    header.push(...shape.toReversed().map(uint64), uint32(GGMLQuantizationType[type]), uint64(offset));
    offset += data.length + paddingAfter(data).length;
  }
  const blocks = [Buffer.concat(header), ...tensors.map((tensor) => tensor.data)];
  await writeFile(
    path,
    blocks.flatMap((block) => [block, paddingAfter(block)]),
  );
}

function withType(value: Metadata[string]): object {
  const { ARRAY, BOOL, FLOAT32, INT32, STRING, UINT32 } = GGUFValueType;
  if (typeof value === "string") return { value, type: STRING };
  if (typeof value === "number") return { value, type: UINT32 };
  if (typeof value === "boolean") return { value, type: BOOL };
  if ("float" in value) return { value: value.float, type: FLOAT32 };
  return { value: [...value], type: ARRAY, subType: Array.isArray(value) ? STRING : INT32 };
}

function paddingAfter(block: Uint8Array): Uint8Array {
  return new Uint8Array((ALIGNMENT - (block.length % ALIGNMENT)) % ALIGNMENT);
}

function uint32(value: number): Uint8Array {
  return new Uint8Array(Uint32Array.of(value).buffer);
}

function uint64(value: number): Uint8Array {
  return new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);
}
