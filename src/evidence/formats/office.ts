import type { Readable } from "node:stream";
import { promisify } from "node:util";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { InputError } from "../../core/errors.js";
import { figure, LIMITS, megabytes } from "../limits.js";

export const ENCRYPTED = "It is protected by a password. Save a copy without one.";

/** The container of the formats before 2007, which also wraps newer files when they are encrypted. */
export function isCompoundFile(bytes: Buffer): boolean {
  return bytes.toString("hex", 0, 4) === "d0cf11e0";
}

export function checkNotEncrypted(bytes: Buffer): void {
  if (isCompoundFile(bytes) && bytes.includes("EncryptedPackage", 0, "utf16le")) throw new InputError(ENCRYPTED);
}

function entriesOf(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on("entry", (entry: Entry) => entries.push(entry));
    zip.on("end", () => resolve(entries));
    zip.on("error", reject);
  });
}

/** Refuses an archive that would exhaust memory, before the format's library unpacks it. */
export async function checkArchive(bytes: Buffer, mostTags: number): Promise<void> {
  const zip = await promisify<Buffer, ZipFile>(yauzl.fromBuffer)(bytes);
  const remedy = "Split it, or save the part that matters as PDF or CSV.";
  if (zip.entryCount > LIMITS.entries) throw new InputError(`It holds ${figure(zip.entryCount)} parts. ${remedy}`);
  const entries = await entriesOf(zip);
  const unpacked = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (unpacked > LIMITS.unpackedBytes)
    throw new InputError(
      `It unpacks to ${megabytes(unpacked)}, and the limit is ${megabytes(LIMITS.unpackedBytes)}. ${remedy}`,
    );

  const open = promisify<Entry, Readable>(zip.openReadStream.bind(zip));
  let tags = 0;
  for (const entry of entries) {
    if (entry.isEncrypted()) throw new InputError(ENCRYPTED);
    // The stream fails as soon as an entry outgrows the size that it declared.
    for await (const chunk of (await open(entry)) as AsyncIterable<Buffer>) {
      for (let at = 0; at < chunk.length; at++) if (chunk[at] === 0x3c) tags++;
      if (tags > mostTags) throw new InputError(`It holds more than ${figure(mostTags)} XML tags. ${remedy}`);
    }
  }
}
