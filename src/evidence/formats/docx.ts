import mammoth from "mammoth";
import { LIMITS } from "../limits.js";
import type { Extracted } from "./extracted.js";
import { readHtml } from "./html.js";
import { checkArchive, checkNotEncrypted } from "./office.js";

export async function readDocx(bytes: Buffer): Promise<Extracted> {
  checkNotEncrypted(bytes);
  await checkArchive(bytes, LIMITS.wordTags);
  const { value } = await mammoth.convertToHtml(
    { buffer: bytes },
    {
      styleMap: ["comment-reference => sup", "p[style-name='Title'] => h1:fresh"],
      includeEmbeddedStyleMap: false,
      externalFileAccess: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
    },
  );
  return readHtml(value);
}
