import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { InputError } from "../core/errors.js";
import { figure } from "./limits.js";
import { asInputError } from "./unreadable.js";

/** UTF-8, or UTF-16 with its byte-order mark. Other bytes are refused, because a guess could turn "£" into "Ł". */
export function decodeText(bytes: Uint8Array, declaredEncoding = "utf-8"): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? declaredEncoding, { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('It is not text in UTF-8 or UTF-16. Save it again as UTF-8 (in Excel, "CSV UTF-8").');
  }
}

/** It stops reading once the bytes cannot be so few characters. A pipe has no size to ask for. */
export async function readTextFile(path: string, mostCharacters: number): Promise<string> {
  try {
    const mostBytes = mostCharacters * 4;
    const bytes = await buffer(createReadStream(path, { end: mostBytes }));
    if (bytes.length <= mostBytes) return decodeText(bytes);
    throw new InputError(`It is longer than ${figure(mostCharacters)} characters. Shorten it.`);
  } catch (error) {
    throw asInputError(path, error);
  }
}
