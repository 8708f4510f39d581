// Counts the calls of a Standard council that pay full price for 20,000 tokens of documents, on simulated caches.
// Usage: npm run build && node bench/cache.mjs [--off hold-back|schema]
import { parseArgs } from "node:util";
import { measure } from "./cache-council.mjs";

const TARGET = 3;
const MODELS = [
  "anthropic:claude-sonnet-5-5",
  "openai:gpt-6.1-sol",
  "openai:gpt-5",
  "google:gemini-3.8-flash",
  "openrouter:anthropic/claude-sonnet-5.5",
  "openrouter:openai/gpt-6.1-sol",
  "openrouter:google/gemini-3.8-flash",
  "compatible:served",
  "ollama:qwen3:8b",
];

const { off } = parseArgs({ options: { off: { type: "string" } } }).values;
if (off && !["hold-back", "schema"].includes(off)) throw new Error("--off takes hold-back or schema.");

const describe = ({ fullPrice, readers, calls, saving }) =>
  `${fullPrice} of ${readers} (${calls} calls), saves ${Math.round(saving * 100)}%`;
const print = (model, ...cells) =>
  console.log(
    model.padEnd(40) +
      cells
        .map((cell) => cell.padEnd(33))
        .join("")
        .trimEnd(),
  );

console.log(`Calls that paid full price for the documents (target: at most ${TARGET}), and the saving on all input.`);
print("Model", "As the council runs", "Written without documents");
for (const id of MODELS) {
  const [usual, bare] = await Promise.all([{}, { documents: false }].map((scene) => measure(id, { ...scene, off })));
  const met = usual.readers > TARGET && usual.fullPrice <= TARGET && bare.written === 0;
  print(id, describe(usual), `${bare.written} tokens`, met ? "met" : "MISSED");
  if (!met) process.exitCode = 1;
}
