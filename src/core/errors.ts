/** Something that the user supplied is wrong. The message names the cause and the remedy. */
export class InputError extends Error {
  override readonly name = "InputError";
}

/** The machine let us down: a full disk, a locked store. The message names the cause and the remedy. */
export class StorageError extends Error {
  override readonly name = "StorageError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
