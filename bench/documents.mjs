// Times reading, indexing, choosing and checking for each format, at one size and at ten times that size.
// Usage: npm run build && node bench/documents.mjs [--dist FOLDER] [--only pdf,txt]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const script = fileURLToPath(import.meta.url);
const { values: options } = parseArgs({
  options: {
    dist: { type: "string", default: join(script, "../../dist") },
    only: { type: "string" },
    measure: { type: "string" },
    make: { type: "string" },
  },
});

const FACT = "Surveyors found that the Eastgate yard floods every winter.";
const QUERIES = ["Should we move the warehouse to Eastgate?", "Stay and renew the lease", "cost, rent and risk"];
const WORDS = `the board noted that rent cost risk and lease of warehouse move were agreed to review customer pallet
  forecast delivery staff budget was in line with plan for next month`.split(/\s+/);

/** Seeded lines of about 70 characters, with the fact in the middle. */
function linesOf(count) {
  let state = 1;
  const word = () => {
    state = (state * 48271) % 2147483647;
    return WORDS[state % WORDS.length];
  };
  const line = (i) => `${i}. ${Array.from({ length: 11 }, word).join(" ")}.`;
  return Array.from({ length: count }, (_, i) => (i === count >> 1 ? FACT : line(i)));
}

async function pdf(pages) {
  const { PDFDocument } = await import("pdf-lib");
  const document = await PDFDocument.create();
  const font = await document.embedFont("Helvetica");
  const lines = linesOf(pages * 50);
  for (let page = 0; page < pages; page++) {
    const text = lines.slice(page * 50, page * 50 + 50).join("\n");
    document.addPage().drawText(text, { font, x: 50, y: 790, size: 10, lineHeight: 14 });
  }
  return document.save();
}

async function docx(paragraphs) {
  const { zipSync } = await import("fflate");
  const body = linesOf(paragraphs).map((line) => `<w:p><w:r><w:t>${line}</w:t></w:r></w:p>`);
  const namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
  const xml = `<w:document xmlns:w="${namespace}"><w:body>${body.join("")}</w:body></w:document>`;
  return zipSync({ "word/document.xml": Buffer.from(xml) });
}

async function xlsx(rows) {
  const { utils, write } = await import("@e965/xlsx");
  const cells = linesOf(rows).map((line, i) => [line, i, i * 3, i / 8, i % 12]);
  const sheet = utils.aoa_to_sheet([["note", "id", "pallets", "cost", "month"], ...cells], { dense: true });
  return write(utils.book_new(sheet, "Log"), { type: "buffer", bookType: "xlsx", compression: true });
}

const FORMATS = {
  pdf: { make: pdf, size: 500, unit: "pages" },
  txt: { make: (lines) => linesOf(lines).join("\n"), size: 75_000, unit: "lines" },
  docx: { make: docx, size: 10_000, unit: "paragraphs" },
  xlsx: { make: xlsx, size: 20_000, unit: "rows" },
};

async function measure(file) {
  const load = (name) => import(pathToFileURL(resolve(options.dist, "evidence", name)));
  const { documents } = await (await load("read.js")).readDocuments([file], { cwd: tmpdir() });
  const passages = new (await load("passages.js")).PassageIndex(documents).choose(QUERIES, 20_000);
  const [ready, { user, system }] = [performance.now(), process.cpuUsage()];
  if (!passages.some(({ start, end }) => documents[0].text.slice(start, end).includes(FACT)))
    throw new Error("The planted fact was not chosen.");

  const { findQuotation } = await load("citations.js");
  if (!findQuotation(documents, file, FACT)) throw new Error("The planted fact was not found.");
  const started = performance.now();
  if (findQuotation(documents, file, "the board noted that the yard is dry"))
    throw new Error("An invention was found.");
  const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(2)} s`;
  const memory = `${Math.round(process.resourceUsage().maxRSS / 1024)} MB`;
  console.log(
    [seconds(ready), seconds((user + system) / 1000), memory, seconds(performance.now() - started)].join(" | "),
  );
}

if (options.measure) {
  await measure(options.measure);
} else if (options.make) {
  const [, count, format] = /(\d+)\.(\w+)$/.exec(options.make);
  writeFileSync(options.make, await FORMATS[format].make(Number(count)));
} else {
  // Each step has a process of its own, so that the peak memory is the reader's alone.
  const run = (...args) =>
    execFileSync(process.execPath, [script, "--dist", options.dist, ...args], { encoding: "utf8" });
  const folder = mkdtempSync(join(tmpdir(), "bench-documents-"));
  console.log(
    "| Input | File | Ready in | CPU time | Peak memory | One invented quotation |\n|---|---|---|---|---|---|",
  );
  try {
    for (const format of options.only?.split(",") ?? Object.keys(FORMATS)) {
      const { size, unit } = FORMATS[format];
      for (const count of [size, size * 10]) {
        const file = join(folder, `${count}.${format}`);
        run("--make", file);
        const input = `${format.toUpperCase()}, ${count.toLocaleString("en")} ${unit}`;
        console.log(
          `| ${input} | ${(statSync(file).size / 2 ** 20).toFixed(1)} MB | ${run("--measure", file).trim()} |`,
        );
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
