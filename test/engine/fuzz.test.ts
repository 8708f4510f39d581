import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { RunRecord } from "../../src/core/record/index.js";
import { jsonIn, readAnswer } from "../../src/engine/read-answer.js";
import { convene, conveneCommittee } from "../../src/index.js";
import { scriptedModel } from "../../src/testing.js";
import { renderSpend } from "../../src/views/spend-table.js";
import { renderVerdict } from "../../src/views/terminal.js";
import { DECISION, scratch } from "../support/council.js";

const BOARD = join(import.meta.dirname, "../../examples/institutions/credit-union-board.yaml");
const SYNTAX = [
  "{",
  "}",
  "[",
  "]",
  '"',
  "\\",
  ":",
  ",",
  "```",
  "```json",
  "<think>",
  "</think>",
  "\n",
  '"pick"',
  '"A"',
  "1e999",
];
const HOSTILE = [
  ...["<script>alert(1)</script>", "</quoted>", "\u001b[2J", "\u001b]0;x\u0007", "![x](http://x.invalid/x)", "\u0000"],
  ...["__proto__", "constructor", "$&$1$`", "(.*+[", "\ud800", "\u202e", "| a |\n|-|", "POS-1", "POS-99", "new", "A"],
  ...["rebuild", DECISION, "javascript:alert(1)", "日本語", "ar", "x".repeat(3_000), "."],
];
const wordsFrom = (pieces, minLength = 0) =>
  fc.array(fc.constantFrom(...pieces), { minLength, maxLength: minLength ? 3 : 40 }).map((some) => some.join(""));

test("any reply is read as valid, short or invalid, and only a sound one as valid", () => {
  const request = { schema: z.object({ pick: z.enum(["A", "B"]) }) };
  const almost = fc
    .tuple(wordsFrom(SYNTAX), fc.constantFrom("A", "a", "C"))
    .map(([junk, pick]) => `${junk}{"pick":"${pick}"}`);
  const kinds = new Set();
  fc.assert(
    fc.property(
      fc.oneof(wordsFrom(SYNTAX), fc.json(), fc.string({ unit: "binary" }), almost),
      fc.constantFrom("stop", "length"),
      (text, finish) => {
        const reading = readAnswer({ text, finish }, request);
        kinds.add(reading.kind);
        if (reading.kind === "valid") expect(text).toContain(`"${reading.value.pick}"`);
        else expect(reading.problems.length).toBeGreaterThan(0);
      },
    ),
    { seed: 1, numRuns: 2_000 },
  );
  expect(kinds.size).toBe(3);
});

test("an object comes out of any wrapping as it went in, whatever its texts hold", () => {
  const wrappings = [
    (json) => json,
    (json) => `\`\`\`json\n${json}\n\`\`\``,
    (json) => `Here is {my} answer:\n${json}\nI hope that it helps.`,
    (json) => `${json}\nThat is {all}.`,
    (json) => `Perhaps {"pick": "Z"}.</think>${json}`,
    (json) => `<think>Perhaps {"pick": "Z"}.</think>\n${json}`,
  ];
  const answer = fc.record(
    { pick: wordsFrom(SYNTAX), more: fc.array(fc.record({ why: wordsFrom(SYNTAX) }, { noNullPrototype: true })) },
    { noNullPrototype: true },
  );
  fc.assert(
    fc.property(answer, fc.constantFrom(...wrappings), (value, wrap) => {
      expect(jsonIn(wrap(JSON.stringify(value)))).toEqual(value);
    }),
    { seed: 2, numRuns: 1_000 },
  );
});

/** Answers that fit the schema and are as awkward as it allows. */
function hostile(node, name = "") {
  if (node.properties)
    return fc.record(
      Object.fromEntries(
        Object.entries(node.properties).map(([key, child]) => [key, hostile(child, name === "placement" ? name : key)]),
      ),
    );
  // Any other triage or placement would mostly end the run early.
  if (node.enum)
    return fc.constantFrom(...(name === "triage" || name === "placement" ? node.enum.slice(0, 1) : node.enum));
  if (node.uniqueItems) return fc.shuffledSubarray(node.items.enum, { minLength: node.minItems });
  if (name === "scenarios") {
    const scenario = (name) => hostile(node.items).map((one) => ({ ...one, name, probability: 50 }));
    return fc.tuple(scenario("__proto__"), scenario("<script>"));
  }
  if (name === "yesIn") return fc.subarray([1, 1, 2]);
  if (node.type === "array")
    return fc.array(hostile(node.items), { minLength: node.minItems, maxLength: Math.max(node.minItems ?? 0, 3) });
  if (node.type === "string") return wordsFrom(HOSTILE, 1);
  if (node.type === "boolean") return fc.boolean();
  return node.type === "integer"
    ? fc.constantFrom(node.minimum, node.maximum)
    : fc.constantFrom(0, -1e15, 1e15, 5e-324);
}

test.each(["quick", "deep", "auto", "staged", "rounds"])(
  "hostile answers in %s stay text in a sound record",
  async (kind) => {
    let verdicts = 0;
    for (let seed = 1; seed <= Number(process.env.FUZZ_RUNS ?? 4); seed++) {
      const place = scratch();
      const model = scriptedModel(({ schema }) =>
        JSON.stringify(fc.sample(hostile(schema), { seed: seed * 1_000 + model.calls.length, numRuns: 1 })[0]),
      );
      const options = { ...place, model, seed, context: [BOARD], research: seed % 2 === 0 };
      const { status, stop, record } = await (kind === "staged" || kind === "rounds"
        ? conveneCommittee(BOARD, DECISION, { ...options, protocol: kind })
        : convene(DECISION, { ...options, mode: kind }));
      for (const { prompt } of model.calls)
        expect(prompt.split("</quoted>").length).toBe(prompt.split("<quoted ").length);
      if (status !== "done") {
        expect(stop.cause).toBe("unanswered");
        continue;
      }
      verdicts++;
      expect(RunRecord.safeParse(JSON.parse(JSON.stringify(record))).error).toBeUndefined();
      const terminal = renderVerdict(record, { width: 80, colour: false }) + renderSpend(record);
      const [report, transcript] = [record.files.report, record.files.transcript].map((path) =>
        readFileSync(path, "utf8"),
      );
      expect(report).not.toMatch(/<script|href="javascript/);
      for (const view of [terminal, report, transcript]) {
        expect(view).not.toMatch(/\bNaN\b|\bundefined\b|\[object |native code/);
        expect(view.includes("\u001b")).toBe(false);
      }
    }
    expect(verdicts).toBeGreaterThan(0);
  },
);
