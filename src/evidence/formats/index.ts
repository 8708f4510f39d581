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

function plainText(bytes: Buffer, declaredEncoding?: string): string {
  // Even UTF-16 never has four zero bytes in a row.
  const isBinary = bytes.subarray(0, 32).includes("\0\0\0\0");
  const decoded = isBinary ? "" : decodeText(bytes, declaredEncoding);
  // Fixed-width exports leave a few NUL characters in ordinary text.
  const text = decoded.replaceAll("\0", "");
  if (isBinary || text.length < decoded.length * 0.75)
    throw new InputError("It is a binary file, not text. Give UTF-8 text, CSV, HTML, PDF, DOCX or XLSX.");
  return text.replace(/\r\n?/g, "\n");
}

/** Many programs write "é" as an escape in JSON, where no search or quotation would meet it. */
function withoutEscapes(json: string): string {
  return json.replace(/\\\\|\\u(?!00[0-9])([\da-f]{4})/gi, (whole, code?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : whole,
  );
}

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
    case ".xhtml": {
      const { default: encodingOf } = await import("html-encoding-sniffer");
      return (await import("./html.js")).readHtml(plainText(bytes, encodingOf(bytes, { defaultEncoding: "UTF-8" })));
    }
    case ".json":
    case ".jsonl":
      return { text: withoutEscapes(plainText(bytes)), sections: [] };
    case ".csv":
    case ".tsv":
      return (await import("./csv.js")).readCsv(plainText(bytes));
    default:
      return { text: plainText(bytes), sections: [] };
  }
}
