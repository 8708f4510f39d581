import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateTokens } from "../../src/core/model.js";
import { termsOf } from "../../src/core/terms.js";
import { PassageIndex, placeOf } from "../../src/evidence/passages.js";

const plain = (name, text) => ({ name, text, sections: [] });
const textsOf = (documents, passages) =>
  passages.map(({ source, start, end }) => documents.find(({ name }) => name === source).text.slice(start, end));
const chosen = (documents, queries, budget) =>
  textsOf(documents, new PassageIndex(documents).choose(queries, budget)).join("\n");

const ROUTINE = [
  "The board discussed whether to move the warehouse and agreed to return to the question.",
  "Pallet counts at the warehouse were in line with the forecast.",
  "The cost of the lease and the rent were noted.",
  "Customer deliveries were on time, and no risk was raised.",
  "The forklift was serviced.",
];
function minutes(bytes, fact) {
  const meetings = Array.from({ length: bytes / 200 }, (_, i) =>
    [`Meeting ${i}.`, ROUTINE[i % 5], ROUTINE[(i * i) % 4], ROUTINE[(i >> 3) % 5]].join(" "),
  );
  meetings[meetings.length >> 1] += ` ${fact}`;
  return plain("minutes.txt", meetings.join("\n\n"));
}
const QUERIES = ["Should we move the warehouse to Eastgate?", "Stay and renew the lease", "cost, rent and risk"];

test.each([
  ["shares one word with a query", "Eastgate floods every winter."],
  ["shares no word with any query", "Surveyors found asbestos overhead."],
])("a fact in the middle of 3 MB of minutes is chosen when it %s", (_, fact) => {
  expect(chosen([minutes(3_000_000, fact)], QUERIES, 2_000)).toContain(fact);
});

test("a query with thousands of matches leaves room for the others, and for a short paper", () => {
  const documents = [minutes(200_000, "The forklift lease was cancelled."), plain("memo.txt", "Meeting 7.")];
  const text = chosen(documents, ["warehouse board question", "cancellation"], 1_500);
  expect(text).toContain("cancelled");
  expect(text.endsWith("Meeting 7.")).toBe(true);
});

test.each([
  ["Verträge kündigen", "Die Kündigung des Mietvertrags ist möglich."],
  ["解約したい", "契約の解約には三か月前の通知が必要です。"],
  ["عقد إيجار", "ينتهي العقد في ديسمبر."],
  ["สัญญาเช่า", "บริษัทยกเลิกสัญญาเช่าแล้ว"],
  ["tax", "Taxes went up."],
  ["171000", "It is £171,000."],
])("%s finds %s", (query, fact) => {
  const documents = [minutes(20_000, fact)];
  expect(textsOf(documents, new PassageIndex(documents).search(query, 1))).toEqual([expect.stringContaining(fact)]);
  expect(termsOf(fact).filter((term) => termsOf(query).includes(term))).not.toEqual([]);
});

test("a search for what is not there finds nothing", () => {
  expect(new PassageIndex([minutes(20_000, "")]).search("zeppelin", 5)).toEqual([]);
});

test.each([
  ["sales.csv", "Sales by customer\n"],
  ["report.md", `${"An introduction. ".repeat(500)}\n\n`],
])("rows from the middle of %s come with the header", (name, before) => {
  const rows = Array.from({ length: 3_000 }, (_, i) => `${i === 1_500 ? "Zeppelin" : "Shop"} ${i} | ${i * 3} | 12`);
  const documents = [plain(name, `${before}customer | pallets | margin\n${rows.join("\n")}`)];
  const searched = textsOf(documents, new PassageIndex(documents).search("zeppelin", 1)).join("");
  for (const text of [searched, chosen(documents, ["zeppelin"], 400)])
    expect(text).toMatch(/customer \| pallets \| margin\n.*Zeppelin 1500 \| 4500 \| 12\n/s);
});

test("passages keep to the budget, use most of it, stand in order and never vary", () => {
  const piece = fc.constantFrom("rent ", "契約の解約。", "😀", "\n", "\n\n", "a | 1 | 2\n", "x".repeat(300));
  const text = fc.array(piece, { minLength: 1, maxLength: 300, size: "max" }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(fc.array(text, { maxLength: 4 }), fc.array(piece), fc.nat(8_000), (texts, queries, budget) => {
      const documents = texts.map((own, i) => plain(`${i}.txt`, own));
      const passages = new PassageIndex(documents).choose(queries, budget);
      const given = textsOf(documents, passages);
      const cost = given.reduce((sum, own) => sum + estimateTokens(own) + 30, 0);
      expect(cost).toBeLessThanOrEqual(budget);
      if (given.join("") !== texts.join("")) expect(cost).toBeGreaterThan(budget * 0.95 - 900);
      expect(given.every((own) => own !== "" && own.isWellFormed())).toBe(true);
      passages.slice(1).forEach((next, i) => {
        expect(
          passages[i].source === next.source ? passages[i].end < next.start : passages[i].source < next.source,
        ).toBe(true);
      });
      expect(new PassageIndex(documents).choose(queries, budget)).toEqual(passages);
    }),
    { seed: 1 },
  );
});

test("a line ends with its line break", () => {
  const document = plain("a.txt", "\na\nb\n");
  expect([0, 1, 2, 3].map((offset) => placeOf(document, offset))).toEqual(["line 1", "line 2", "line 2", "line 3"]);
});
