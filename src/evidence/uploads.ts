import { InputError } from "../core/errors.js";
import { LIMITS } from "./limits.js";
import { type Reading, readBytes, readEach } from "./read.js";
import { hasSecretName } from "./secrets.js";
import { asInputError } from "./unreadable.js";

/** A document that comes as bytes. Its name is a label whose ending gives the format, and is never opened. */
export interface Upload {
  name: string;
  bytes: Uint8Array;
}

const MOST_LABEL_CHARACTERS = 200;

function labelOf(name: string): string {
  const last = name.split(/[\\/]/).at(-1) ?? "";
  const label = last.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ").trim();
  return label.slice(-MOST_LABEL_CHARACTERS).toWellFormed() || "document";
}

export async function readUploads(uploads: readonly Upload[], signal?: AbortSignal): Promise<Reading> {
  if (uploads.length > LIMITS.files) throw new InputError("There are too many documents. Give fewer of them.");
  const labelled = uploads.map(({ name, bytes }) => ({ name: labelOf(name), bytes }));
  const twice = labelled.find(({ name }, index) => labelled.findIndex((other) => other.name === name) < index);
  if (twice) throw new InputError(`Two documents are named ${twice.name}, so quotations would be unclear. Rename one.`);
  return readEach(labelled, async ({ name, bytes }) => {
    if (hasSecretName(name)) {
      const reason = "Its name is that of a file of secrets. Rename it to include it.";
      return { documents: [], skipped: [{ name, reason }] };
    }
    // A copy, because the PDF reader takes over the memory that it is given.
    return readBytes(name, Buffer.from(bytes), signal).catch((error: unknown) => {
      throw asInputError(name, error);
    });
  });
}
