import { readFile } from "node:fs/promises";
import type { Document, SkippedFile } from "../core/documents.js";
import { InputError } from "../core/errors.js";
import { FileList, type FoundFile } from "./files.js";
import { extract } from "./formats/index.js";
import { figure, LIMITS, megabytes } from "./limits.js";
import { placeOf } from "./places.js";
import { findSecret } from "./secrets.js";
import { asInputError, reasonOf } from "./unreadable.js";

export interface ReadOptions {
  cwd: string;
  signal?: AbortSignal | undefined;
}

export interface Reading {
  documents: Document[];
  skipped: SkippedFile[];
}

/** A file that the user named must be read. One that a folder or glob brought in may be left out. */
function leaveOut(file: FoundFile, error: unknown): SkippedFile {
  if (file.named) throw asInputError(file.name, error);
  return { name: file.name, reason: reasonOf(error) };
}

function tooLarge(file: FoundFile): InputError {
  return new InputError(
    `It is ${megabytes(file.bytes)}, and the limit is ${megabytes(LIMITS.fileBytes)} a file. Split it, or give a part.`,
  );
}

export async function readBytes(name: string, bytes: Buffer, signal: AbortSignal | undefined): Promise<Reading> {
  const { text, sections, unread } = await extract(name, bytes, signal);
  if (!/\S/.test(text)) throw new InputError("It holds no text. Check that it was saved, or leave it out.");
  const document = { name, text, sections };
  const secret = findSecret(text);
  if (secret) {
    const reason = `It holds ${secret.kind} (${placeOf(document, secret.offset)}). Remove that to include the file.`;
    return { documents: [], skipped: [{ name, reason }] };
  }
  return {
    documents: [document],
    skipped: unread ? [{ name: `${name} (${unread.part})`, reason: unread.reason }] : [],
  };
}

async function readOne(file: FoundFile, signal: AbortSignal | undefined): Promise<Reading> {
  try {
    return await readBytes(file.name, await readFile(file.path, { signal }), signal);
  } catch (error) {
    signal?.throwIfAborted();
    return { documents: [], skipped: [leaveOut(file, error)] };
  }
}

/** One at a time, so that too much text is refused before the rest is read. */
export async function readEach<File>(files: readonly File[], read: (file: File) => Promise<Reading>): Promise<Reading> {
  const all: Reading = { documents: [], skipped: [] };
  let characters = 0;
  for (const file of files) {
    const { documents, skipped } = await read(file);
    all.documents.push(...documents);
    all.skipped.push(...skipped);
    characters += documents[0]?.text.length ?? 0;
    if (characters > LIMITS.characters)
      throw new InputError(`The files hold more than ${figure(LIMITS.characters)} characters. Give fewer of them.`);
  }
  return all;
}

/** Reads files, folders and globs as text: in the order given, and by name within a folder. */
export async function readDocuments(paths: string[], { cwd, signal }: ReadOptions): Promise<Reading> {
  const list = new FileList(cwd, signal);
  for (const path of paths) await list.add(path);

  const oversize = list.files.filter((file) => file.bytes > LIMITS.fileBytes);
  const skipped = [...list.skipped, ...oversize.map((file) => leaveOut(file, tooLarge(file)))];
  const files = list.files.filter((file) => file.bytes <= LIMITS.fileBytes);
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
  if (bytes > LIMITS.totalBytes)
    throw new InputError(
      `The files come to ${megabytes(bytes)}, and the limit is ${megabytes(LIMITS.totalBytes)}. Give fewer of them.`,
    );

  const reading = await readEach(files, (file) => readOne(file, signal));
  return { documents: reading.documents, skipped: [...skipped, ...reading.skipped] };
}
