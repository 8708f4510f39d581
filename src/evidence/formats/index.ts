import { extname } from "node:path";
import { InputError } from "../../core/errors.js";
import { decodeText } from "../text.js";
import type { Extracted } from "./extracted.js";

const REMEDIES: [extensions: RegExp, remedy: string][] = [
  [/^\.(?:doc|odt|rtf|pages)$/, "Save it as DOCX or PDF."],
  [/^\.(?:pptx?|odp)$/, "Save it as PDF."],
  [/^\.(?:numbers|xlsb)$/, "Save it as XLSX or CSV."],
  [/^\.(?:zip|7z|rar|tar|gz|tgz)$/, "Unpack it, and give the folder."],
  [/^\.(?:png|jpe?g|gif|tiff?|webp|heic)$/, "If it shows text, run text recognition (OCR) on it and give the result."],
];

function plainText(bytes: Buffer): string {
  // No text holds a NUL character, which takes two zero bytes even in UTF-16.
  if (bytes.includes("\0\0\0\0")) throw new InputError(BINARY);
  const text = decodeText(bytes);
  if (text.includes("\0")) throw new InputError(BINARY);
  return text.replace(/\r\n?/g, "\n");
}

const BINARY = "It is a binary file, not text. Give text, CSV, HTML, PDF, DOCX or XLSX.";

/** The text of one file. Each format's library is loaded when it is first needed. */
export async function extract(name: string, bytes: Buffer, signal: AbortSignal | undefined): Promise<Extracted> {
  const extension = extname(name).toLowerCase();
  const remedy = REMEDIES.find(([extensions]) => extensions.test(extension))?.[1];
  if (remedy) throw new InputError(`Files of the type ${extension} are not supported. ${remedy}`);
  if (bytes.length === 0) return { text: "", sections: [] };
  switch (bytes.toString("latin1", 0, 5) === "%PDF-" ? ".pdf" : extension) {
    case ".pdf":
      return (await import("./pdf.js")).readPdf(bytes, signal);
    case ".docx":
    case ".docm":
      return (await import("./docx.js")).readDocx(bytes);
    case ".xlsx":
    case ".xlsm":
    case ".xls":
    case ".ods":
      return (await import("./workbook.js")).readWorkbook(bytes);
    case ".html":
    case ".htm":
    case ".xhtml":
      return (await import("./html.js")).readHtml(plainText(bytes));
    case ".csv":
    case ".tsv":
      return (await import("./csv.js")).readCsv(plainText(bytes));
    default:
      return { text: plainText(bytes), sections: [] };
  }
}
