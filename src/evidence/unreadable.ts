import { InputError, messageOf } from "../core/errors.js";

const MISSING = "There is no such file or folder. Check the path.";
const FORBIDDEN = "Permission to read it is denied. Change its permissions, or give a copy.";
const SYSTEM_REASONS: Record<string, string> = {
  ENOENT: MISSING,
  ENOTDIR: MISSING,
  EACCES: FORBIDDEN,
  EPERM: FORBIDDEN,
  EISDIR: "It is a folder. Give a file.",
  ELOOP: "It is a link that leads in a circle. Give the file itself.",
};

/** The cause and the remedy for a file that could not be read, without its name. */
export function reasonOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const known = SYSTEM_REASONS[(error as NodeJS.ErrnoException | undefined)?.code ?? ""];
  if (known) return known;
  const detail = messageOf(error)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .slice(0, 120)
    .replace(/[. ]$/, "");
  return `It is damaged, or not what its name says (${detail}). Open it and save it again.`;
}

export function asInputError(name: string, error: unknown): InputError {
  return new InputError(`Cannot read ${name}. ${reasonOf(error)}`, { cause: error });
}
