import { setImmediate } from "node:timers/promises";
import { inflateSync } from "node:zlib";
import { getDocumentProxy } from "unpdf";
import { InputError } from "../../core/errors.js";
import { figure, LIMITS, megabytes } from "../limits.js";
import { type Extracted, TextBuilder } from "./extracted.js";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
type Page = Awaited<ReturnType<Pdf["getPage"]>>;

const RECOGNISE = "Run text recognition (OCR) on it, or give the original document.";

function unpackedSize(stream: Buffer, layers = 3): number {
  try {
    const inner = inflateSync(stream, { maxOutputLength: LIMITS.pdfStreamBytes });
    return inner.length + (layers > 1 && inner[0] === 0x78 ? unpackedSize(inner, layers - 1) : 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE" ? Infinity : 0;
  }
}

/** The library unpacks without any limit. It leaves pictures packed, so they do not count. */
function checkStreams(bytes: Buffer): void {
  let total = 0;
  for (let from = 0, at = bytes.indexOf("stream"); at >= 0; at = bytes.indexOf("stream", from)) {
    const end = bytes.indexOf("endstream", at);
    if (end < 0) return;
    const isPicture = /\/Subtype\s*\/Image/.test(bytes.toString("latin1", Math.max(from, at - 1000), at));
    if (!isPicture) total += unpackedSize(bytes.subarray(bytes.indexOf("\n", at) + 1, end));
    if (total > LIMITS.totalBytes)
      throw new InputError(
        `It unpacks to more than ${megabytes(LIMITS.pdfStreamBytes)} in one part or ${megabytes(LIMITS.totalBytes)} in all. Split it, or save it as text.`,
      );
    from = end + "endstream".length;
  }
}

async function open(bytes: Buffer): Promise<Pdf> {
  try {
    return await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  } catch (error) {
    if (error instanceof Error && error.name === "PasswordException")
      throw new InputError("It is protected by a password. Save a copy without one.");
    throw error;
  }
}

/** Pieces that stand apart on a line get a tab between them, so that two columns never read as one number. */
async function textOf(page: Page): Promise<string> {
  let text = "";
  let previous: { right: number; baseline: number } | undefined;
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item)) continue;
    const [, skew, , , left, baseline] = item.transform as [number, number, number, number, number, number];
    if (item.str.trim() === "") {
      text += item.str;
    } else {
      if (previous && skew === 0) {
        if (Math.abs(baseline - previous.baseline) > item.height) text += "\n";
        else if (left - previous.right > item.height) text += "\t";
        // A power or a footnote mark must not become one more digit.
        else if (baseline - previous.baseline > item.height / 4 && /^\d/.test(item.str)) text += "^";
      }
      text += item.str;
      previous = { right: left + item.width, baseline };
    }
    if (item.hasEOL) {
      text += "\n";
      previous = undefined;
    }
  }
  return text
    .replace(/ ([\t\n])/g, "$1")
    .replaceAll("\0", "")
    .trim();
}

/** What was typed into a form, or written in a comment, is not part of the page's own text. */
async function annotationsOf(page: Page): Promise<string[]> {
  return (await page.getAnnotations()).flatMap(({ subtype, fieldName, fieldValue, contentsObj }) => {
    if (fieldValue?.length > 0 && fieldValue !== "Off") return [`[field ${fieldName}: ${fieldValue}]`];
    return contentsObj?.str && subtype !== "Popup" && subtype !== "Link" ? [`[note: ${contentsObj.str}]`] : [];
  });
}

export async function readPdf(bytes: Buffer, signal: AbortSignal | undefined): Promise<Extracted> {
  checkStreams(bytes);
  const pdf = await open(bytes);
  try {
    if (pdf.numPages > LIMITS.pdfPages)
      throw new InputError(
        `It has ${figure(pdf.numPages)} pages, and the limit is ${figure(LIMITS.pdfPages)}. Split it.`,
      );
    const builder = new TextBuilder();
    const blank: number[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      // The library works in promises alone, which would keep Ctrl-C waiting.
      await setImmediate(undefined, { signal });
      const page = await pdf.getPage(number);
      const text = await textOf(page);
      if (text === "") blank.push(number);
      builder.section(`page ${number}`);
      builder.line(`${[text, ...(await annotationsOf(page))].join("\n")}\n`);
      page.cleanup();
    }
    if (blank.length === pdf.numPages) throw new InputError(`It holds no text, so it is probably a scan. ${RECOGNISE}`);
    if (blank.length === 0) return builder.build();
    const more = blank.length > 10 ? ` and ${blank.length - 10} more` : "";
    const part = `${blank.length === 1 ? "page" : "pages"} ${blank.slice(0, 10).join(", ")}${more}`;
    return { ...builder.build(), unread: { part, reason: `No text is there: it is blank or scanned. ${RECOGNISE}` } };
  } finally {
    await pdf.destroy();
  }
}
