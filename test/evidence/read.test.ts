import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { CFB, utils, write } from "@e965/xlsx";
import { zipSync } from "fflate";
import { PDFDocument } from "pdf-lib";
import { describe, expect, onTestFinished, test } from "vitest";
import { findQuotation } from "../../src/evidence/citations.js";
import { LIMITS } from "../../src/evidence/limits.js";
import { readDocuments } from "../../src/evidence/read.js";
import { readTextFile } from "../../src/evidence/text.js";

const fixture = (name) => readFileSync(new URL(`../fixtures/documents/${name}`, import.meta.url));

function folderOf(files) {
  const cwd = mkdtempSync(join(tmpdir(), "documents-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return cwd;
}
const read = (files, paths = Object.keys(files)) => readDocuments(paths, { cwd: folderOf(files) });
const textOf = async (name, content) => (await read({ [name]: content })).documents[0].text;
const names = (list) => list.map(({ name }) => name);
const refusal = (message) => ({ name: "InputError", message: expect.stringMatching(message) });

async function pdfOf(pages, decorate = () => {}) {
  const pdf = await PDFDocument.create();
  for (const text of pages) pdf.addPage().drawText(text, { x: 50, y: 700 });
  decorate(pdf);
  return pdf.save();
}
function workbookOf(sheet) {
  return write(utils.book_new(sheet, "Plan"), { type: "buffer", bookType: "xlsx" });
}

describe("formats", () => {
  test.each([
    ["contract.pdf", "ninety days' written notice", "page 3"],
    ["contract.pdf", "Spelt fine £1,250.50", "page 2"],
    ["contract.pdf", "The store measures 10^2 metres", "page 3"],
    ["contract.pdf", "解約の通知は三か月前までに必要です", "page 3"],
    ["contract.docx", "Rye | 410 | 450 Rye | 800 | -5%", 'line 8, under "Prices"'],
    ["contract.docx", "[struck out: thirty] ninety days", 'line 14, under "Notice"'],
    ["contract.html", "Rye | 410 | 450 Rye | 800 | -5%", 'line 8, under "Prices"'],
    ["budget.xlsx", "New oven | 31 March 2027 | 12.5% | £24,000", 'sheet "Costs", row 4'],
    ["budget.xlsx", "Van loan ends | 01.02.2028", 'sheet "Loans", row 1'],
  ])("%s holds %j at %s", async (name, quote, place) => {
    const { documents } = await read({ [name]: fixture(name) });
    expect(findQuotation(documents, name, quote)).toEqual({ source: name, place });
  });

  test.each([
    'item,cost\n"Rye, dark","1,5"\n',
    "\ufeffitem;cost\r\nRye, dark;1,5\r\n",
    "sep=;\nitem;cost;\n\n;;\nRye, dark;1,5;",
    Buffer.from("\ufeffitem\tcost\rRye, dark\t1,5", "utf16le"),
  ])("a CSV file reads the same however it was saved (%#)", async (content) => {
    expect(await textOf("costs.CSV", content)).toBe("item | cost\nRye, dark | 1,5");
  });

  test.each(["cost\n1,5\n2,5", 'item,size\n"Big" pipe,12\nvalve,3'])(
    "a doubtful CSV file is not cut: %j",
    async (text) => {
      expect(await textOf("costs.csv", text)).toBe(text);
    },
  );

  test.each([
    ["page.html", Buffer.from('<meta charset="windows-1252"><p>Caf\xe9 \x805', "latin1"), "Café €5"],
    ["data.json", String.raw`["Caf\u00e9", "\\u00e9\u0022"]`, String.raw`["Café", "\\u00e9\u0022"]`],
    ["export.txt", "Rye flour\0\r\n410", "Rye flour\n410"],
  ])("%s reads as a person sees it", async (name, content, text) => {
    expect(await textOf(name, content)).toBe(text);
  });

  test("a sheet's default dates are unambiguous, and a formula without a result is not a zero", async () => {
    const sheet = { "!ref": "A1:B1", A1: { t: "n", v: 46419, z: "m/d/yy" }, B1: { t: "n", f: "A1+1" } };
    expect(await textOf("a.xlsx", workbookOf(sheet))).toContain("2027-02-01 | [formula with no saved result: =A1+1]");
  });

  test("a PDF gives its form fields, and names the pages that have no text", async () => {
    const pdf = await pdfOf(["Offer", ""], (document) => {
      const field = document.getForm().createTextField("rent");
      field.setText("96,000");
      field.addToPage(document.getPage(0));
    });
    const { documents, skipped } = await read({ "offer.pdf": pdf });
    expect(documents[0].text).toContain("[field rent: 96,000]");
    expect(names(skipped)).toEqual(["offer.pdf (page 2)"]);
  });

  test("other text files may be UTF-16, and a missing one is named", async () => {
    const cwd = folderOf({ "a.yaml": Buffer.from("\ufeffrent: £5", "utf16le").swap16() });
    expect(await readTextFile(join(cwd, "a.yaml"), 100)).toBe("rent: £5");
    await expect(readTextFile(join(cwd, "b.yaml"), 100)).rejects.toMatchObject(refusal(/b\.yaml.*no such file/));
  });
});

describe("files that cannot be read", () => {
  const encrypted = CFB.utils.cfb_new();
  CFB.utils.cfb_add(encrypted, "EncryptedPackage", Buffer.alloc(16));
  const zipDeclaring = (size) => {
    const zip = Buffer.from(zipSync({ "word/document.xml": new Uint8Array(1_000_000) }));
    zip.writeUInt32LE(size, zip.indexOf("PK\x01\x02") + 24);
    return zip;
  };

  test.each([
    ["scan.pdf", () => pdfOf([""]), /scan\. Run text recognition/],
    ["locked.pdf", () => fixture("locked.pdf"), /password/],
    ["locked.docx", () => CFB.write(encrypted, { type: "buffer" }), /password/],
    ["cut.pdf", () => fixture("contract.pdf").subarray(0, 500), /damaged/],
    ["cut.docx", () => fixture("contract.docx").subarray(0, 3_000), /damaged/],
    ["text.xlsx", () => "not a workbook", /damaged/],
    ["slides.pptx", () => "PK", /Save it as PDF/],
    ["program", () => Buffer.from([0x7f, 0x45, 0, 0, 0, 0, 0xff]), /binary/],
    ["empty.md", () => " \n", /no text/],
    ["bomb.docx", () => zipDeclaring(LIMITS.unpackedBytes + 1), /unpacks to 401 MB/],
    ["liar.xlsx", () => zipDeclaring(100), /damaged/],
    ["deep.html", () => "<div>".repeat(100_000), /nested/],
    ["spans.html", () => `<table><tr>${"<td rowspan=100 colspan=100>a".repeat(200)}`, /elements/],
    ["legacy.csv", () => Buffer.from("rent,£5", "latin1"), /Save it again as UTF-8/],
    [
      "bomb.pdf",
      () =>
        Buffer.concat([
          Buffer.from("%PDF-1.7\nstream\n"),
          deflateSync(Buffer.alloc(LIMITS.pdfStreamBytes + 1)),
          Buffer.from("endstream"),
        ]),
      /unpacks/,
    ],
    ["tags.docx", () => zipSync({ "a.xml": Buffer.alloc(LIMITS.wordTags + 1, "<") }), /XML tags/],
  ])("%s is an error when named, and skipped in a folder", async (name, make, reason) => {
    const cwd = folderOf({ [name]: await make(), "good.md": "Good" });
    const error = await readDocuments([name], { cwd }).catch((thrown) => thrown);
    expect(error).toMatchObject(refusal(reason));
    expect(error.message).toContain(name);
    expect(await readDocuments(["."], { cwd })).toMatchObject({
      documents: [{ name: "good.md" }],
      skipped: [{ name, reason: expect.stringMatching(reason) }],
    });
  });

  test.each([
    ["lease.md", /lease\.md.*no such file/],
    ["**/*.pdf", /No file matches \*\*\/\*\.pdf/],
  ])("%s is not there", async (path, message) => {
    await expect(read({ "a.md": "A" }, [path])).rejects.toMatchObject(refusal(message));
  });

  test("too much is refused before anything is read", async () => {
    const cwd = folderOf(Object.fromEntries(Array.from({ length: 11 }, (_, i) => [`${i}.txt`, ""])));
    for (let i = 0; i < 11; i++) truncateSync(join(cwd, `${i}.txt`), LIMITS.fileBytes);
    await expect(readDocuments(["."], { cwd })).rejects.toMatchObject(refusal(/come to 1,100 MB/));
    truncateSync(join(cwd, "0.txt"), LIMITS.fileBytes + 1);
    await expect(readDocuments(["0.txt"], { cwd })).rejects.toMatchObject(refusal(/limit is 100 MB a file/));
    const many = Object.fromEntries(Array.from({ length: LIMITS.files + 1 }, (_, i) => [`${i}.txt`, ""]));
    await expect(read(many, ["."])).rejects.toMatchObject(refusal(/more than 5,000 files/));
  });

  test("cancelling is not reported as a damaged file", async () => {
    const reading = readDocuments(["a.md"], { cwd: folderOf({ "a.md": "A" }), signal: AbortSignal.abort() });
    await expect(reading).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("folders and globs", () => {
  test("secrets are left out even when named, and never repeated", async () => {
    const key = `sk-ant-${"a1".repeat(20)}`;
    const { documents, skipped } = await read({
      ".env.local": "A=1",
      "notes.md": `Notes\nkey: ${key}`,
      "deploy.txt": `-----BEGIN RSA PRIVATE ${"KEY"}-----\n${"A".repeat(64)}`,
      "policy.md": "Keys start with sk-ant- and passwords rotate. See risk-assessment-for-the-2027-warehouse-move.",
    });
    expect(names(documents)).toEqual(["policy.md"]);
    expect(names(skipped)).toEqual([".env.local", "notes.md", "deploy.txt"]);
    expect(skipped[1].reason).toContain("an API key (line 2)");
    expect(JSON.stringify(skipped)).not.toContain(key);
  });

  test("ignore rules apply from the repository's root down, unless a path is named", async () => {
    const files = {
      ".git/HEAD": "ref",
      ".gitignore": "*.log\nbuild/\n",
      "papers/.gitignore": "!keep.log",
      "papers/keep.log": "A",
      "papers/drop.log": "A",
      "papers/build/a.md": "A",
      "papers/node_modules/a/b.js": "A",
    };
    const { documents, skipped } = await read(files, ["papers"]);
    expect(names(documents)).toEqual(["papers/keep.log"]);
    expect(names(skipped)).toEqual(["papers/build/", "papers/drop.log", "papers/node_modules/"]);
    const named = await read(files, ["papers/drop.log", "papers/build"]);
    expect(names(named.documents)).toEqual(["papers/drop.log", "papers/build/a.md"]);
  });

  test("links do not lead out of a folder, or to a secret", async () => {
    const cwd = folderOf({ "out.md": "A", "papers/in.md": "A", "papers/.env": "A=1" });
    symlinkSync("../out.md", join(cwd, "papers/leak.md"));
    symlinkSync("..", join(cwd, "papers/up"));
    symlinkSync(".env", join(cwd, "papers/settings.txt"));
    const { documents, skipped } = await readDocuments(["papers", "papers/settings.txt"], { cwd });
    expect(names(documents)).toEqual(["papers/in.md"]);
    expect(names(skipped)).toEqual(["papers/.env", "papers/leak.md", "papers/settings.txt", "papers/up"]);
  });

  test.each([
    [["my papers [2027]/a[1].md"], ["my papers [2027]/a[1].md"]],
    [["./my papers [2027]/*.md"], ["my papers [2027]/a1.md", "my papers [2027]/a[1].md"]],
    [["**/b (final)*.{txt,csv}"], ["z/deep/b (final) 2.txt"]],
    [["z/*"], ["z/deep/b (final) 2.txt"]],
    [["z/deep", "z", "*/*/*.txt"], ["z/deep/b (final) 2.txt"]],
  ])("%j gives %j", async (paths, expected) => {
    const files = { "my papers [2027]/a[1].md": "A", "my papers [2027]/a1.md": "A", "z/deep/b (final) 2.txt": "A" };
    expect(names((await read(files, paths)).documents)).toEqual(expected);
  });
});
