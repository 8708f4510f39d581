import fc from "fast-check";
import { expect, it } from "vitest";
import { Pages, splitIntoPages } from "../../src/mcp/pages.js";

it("splits any text into whole characters, losing none, at no more than a token for each dense byte", () => {
  const run = fc.tuple(fc.string({ unit: "binary", maxLength: 6 }), fc.nat(4000), fc.constantFrom("", "\n"));
  fc.assert(
    fc.property(fc.array(run, { maxLength: 6 }), (runs) => {
      const text = runs.map(([unit, times, end]) => unit.repeat(times) + end).join("");
      const pages = splitIntoPages(text);
      expect(pages.join("")).toBe(text);
      for (const page of pages) {
        expect(page.isWellFormed()).toBe(true);
        expect(Buffer.byteLength(page.replace(/[a-z ]/g, ""))).toBeLessThan(7_800);
        expect(page.length).toBeLessThan(13_000);
      }
    }),
    { seed: 4, numRuns: 60 },
  );
});

it("forgets the oldest results, and says how to get them again", () => {
  const pages = new Pages();
  const cursors = Array.from({ length: 101 }, () => /"(.+)"/.exec(pages.first("7".repeat(8_000))[1])[1]);
  expect(pages.at(cursors[1])).toEqual(["7".repeat(400), "[Page 2 of 2. That is all.]"]);
  expect(() => pages.at(cursors[0])).toThrow("Repeat the call");
});
