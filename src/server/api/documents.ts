import { z } from "zod";
import type { Upload } from "../../evidence/uploads.js";
import { Problem } from "../problem.js";

const Document = z
  .strictObject({
    name: z.string().max(1_000).describe("A label, whose ending gives the format"),
    text: z.string().optional(),
    base64: z.string().optional().describe("The file's bytes"),
  })
  .refine(({ text, base64 }) => (text === undefined) !== (base64 === undefined), "give either text or base64");

export const documents = z.array(Document).optional();

function bytesOf({ name, text, base64 = "" }: z.infer<typeof Document>): Buffer {
  if (text !== undefined) return Buffer.from(text);
  // Buffer.from would skip what is not base64, and so hand on a damaged file.
  if (/[^\w+/=\s-]/.test(base64)) throw new Problem("invalid", `${name} is not in base64. Encode its bytes alone.`);
  return Buffer.from(base64, "base64");
}

export function withUploads<Request extends { documents?: z.infer<typeof Document>[] }>({
  documents = [],
  ...request
}: Request): Omit<Request, "documents"> & { documents: Upload[] } {
  return { ...request, documents: documents.map((document) => ({ name: document.name, bytes: bytesOf(document) })) };
}
