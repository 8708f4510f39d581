import { InputError } from "../core/errors.js";

export const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  fileBytes: 100 * MEGABYTE,
  totalBytes: 1000 * MEGABYTE,
  files: 5_000,
  /** Files and folders looked at, whether or not they are read. */
  entries: 200_000,
  characters: 100_000_000,
  pdfPages: 10_000,
  /** One unpacked stream of a PDF, other than a picture. */
  pdfStreamBytes: 100 * MEGABYTE,
  /** An office file is a zip archive. Its readers' memory grows with the unpacked size and the XML tags. */
  unpackedBytes: 400 * MEGABYTE,
  wordTags: 1_500_000,
  sheetTags: 20_000_000,
  /** A table cell counts once for each row and column that it spans. */
  htmlElements: 1_000_000,
  htmlDepth: 500,
} as const;

export function figure(count: number): string {
  return count.toLocaleString("en");
}

export function megabytes(bytes: number): string {
  return `${figure(Math.ceil(bytes / MEGABYTE))} MB`;
}

export function checkLength(characters: number): void {
  if (characters <= LIMITS.characters) return;
  throw new InputError(`It holds more than ${figure(LIMITS.characters)} characters. Give only the part that matters.`);
}
