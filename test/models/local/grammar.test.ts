import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { grammarFor } from "../../../src/models/local/grammar.js";
import { startRuntime } from "../../../src/models/local/runtime.js";

const { llama } = await startRuntime({});
afterAll(() => llama.dispose());

/** llama.cpp's own parser is the judge. */
async function judge(schema) {
  const grammar = await llama.createGrammar({ grammar: grammarFor(schema) });
  return (text: string): boolean => (grammar as unknown as { _testText(text: string): boolean })._testText(text);
}
const list = (items) => `[${items.map((item) => JSON.stringify(item)).join(", ")}]`;

test.each([
  ["integer", 1],
  ["number", 0.25],
])("a value of type %s is allowed exactly when it is in range", async (type, step) => {
  const bound = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -1200, max: 1200 }));
  await fc.assert(
    fc.asyncProperty(bound, bound, fc.array(bound), async (one, other, samples) => {
      const [minimum, maximum] = [Math.min(one, other), Math.max(one, other)];
      const allows = await judge({ type, minimum, maximum });
      for (const value of [minimum, maximum, ...samples].flatMap((each) => [each - step, each, each + step])) {
        expect(allows(String(value)), String(value)).toBe(value >= minimum && value <= maximum);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a number without bounds may be large, negative or a fraction, and is always JSON", async () => {
  const allows = await judge({ type: "number" });
  expect(["0", "-0.5", "2500000", "-31.75"].filter(allows)).toHaveLength(4);
  expect(["007", "1.", "-", ".5"].filter(allows)).toEqual([]);
});

test.each([
  { minItems: 4, maxItems: 4 },
  { minItems: 0, maxItems: 2 },
  { minItems: 2, maxItems: 12 },
])("a list without repeats allows each arrangement of %o and nothing else", async (counts) => {
  const labels = ["A", "B", 'C "quoted"', "案\\"];
  const allows = await judge({ type: "array", items: { enum: labels }, uniqueItems: true, ...counts });
  let lists: string[][] = [[]];
  for (let length = 0; length <= 5; length++) {
    const fits = length >= counts.minItems && length <= counts.maxItems;
    for (const each of lists) expect(allows(list(each)), list(each)).toBe(fits && new Set(each).size === length);
    lists = lists.flatMap((each) => labels.map((label) => [...each, label]));
  }
});

test("a ranking of ten still allows only permutations", async () => {
  const labels = [..."ABCDEFGHIJ"];
  const allows = await judge({ type: "array", items: { enum: labels }, uniqueItems: true, minItems: 10, maxItems: 10 });
  expect(allows(list(labels.toReversed()))).toBe(true);
  expect(allows(list(labels.with(9, "A")))).toBe(false);
});

test("a string keeps to its length in any script, and is blank only where it may be empty", async () => {
  const allows = await judge({ type: "string", minLength: 1, maxLength: 4 });
  const texts = ["a", "移転する", 'a"\\\n', "", " ", "\u3000", "abcde", "a\u001b"];
  expect(texts.filter((text) => allows(JSON.stringify(text)))).toEqual(texts.slice(0, 3));
  expect((await judge({ type: "string", maxLength: 1500 }))('""')).toBe(true);
});
