import { readFile } from "node:fs/promises";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { InputError } from "../core/errors.js";
import { asInputError } from "./unreadable.js";

/** UTF-8, or UTF-16 with its byte-order mark. Other bytes are refused, because a guess could turn "£" into "Ł". */
export function decodeText(bytes: Uint8Array, declaredEncoding = "utf-8"): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? declaredEncoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('It is not text in UTF-8 or UTF-16. Save it again as UTF-8 (in Excel, "CSV UTF-8").');
  }
}

export async function readTextFile(path: string): Promise<string> {
  try {
    return decodeText(await readFile(path));
  } catch (error) {
    throw asInputError(path, error);
  }
}
