import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import type { RunRecord } from "../../src/core/record/index.js";
import { renderReport } from "../../src/views/report.js";
import { council, declined, MARKUP, tallyOf, troubled, withText } from "./fixtures.js";

function page(record: RunRecord) {
  const { document } = parseHTML(renderReport(record));
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  return {
    document,
    all,
    text: (selector: string) =>
      all(selector)
        .map((node) => node.textContent)
        .join("\n"),
  };
}

describe("the opening", () => {
  test("is the notices, then the verdict, then the dissent", () => {
    const { all, text } = page(troubled());
    expect(text("main > :first-child")).toContain("This is not advice");
    expect(text("main > :nth-child(2)")).toMatch(/Expansionist.*no usable answer.*Three answers lacked a pick/s);
    expect(
      all("section")
        .map(({ id }) => id)
        .slice(0, 3),
    ).toEqual(["verdict", "dissent", "assumptions"]);
    expect(page(council()).all("main > .notice")).toEqual([]);
  });

  test.each([
    "The chair departs from the count",
    "3 of 4 ballots went to B",
    "Before review, 2 of 5",
    "The chair gave 82",
    "the first picks had no majority",
    "61% when corrected",
    "One model sat in every seat",
    "The host agent answered",
    "the council chose otherwise",
    "I'm fairly sure that we should move.",
    "from Standard to Deep",
    "--mode deep",
  ])("says %s when it is so", (words) => {
    expect(page(troubled()).text("#verdict")).toContain(words);
  });

  test("claims none of that for an untroubled council", () => {
    expect(page(council()).text("#verdict")).not.toMatch(/departs|One model|host|corrected|--mode/);
  });

  test.each([
    [tallyOf({ C: 3, B: 2 }), /A close call: one ballot/],
    [tallyOf({ C: 2, B: 2 }, { decidedBy: "confidence" }), /ballots were level, and C won on summed confidence/],
    [
      tallyOf({ C: 2, B: 2 }, { decidedBy: "tie", winner: null, tied: ["B", "C"] }),
      /choice in the tie.*tie between B .* and C/s,
    ],
    [tallyOf({ C: 4, B: 1 }), /The count4 of 5 ballots went to C/],
  ])("names a tie or a close call as such (%#)", (tally, words) => {
    expect(page({ ...council(), tally }).text("#verdict")).toMatch(words);
  });
});

test("every losing word is in the dissent, under one heading for each seat, and nothing twice", () => {
  const record = council();
  const entries = record.dissent.map((entry, index) => ({
    ...entry,
    words: `Words ${index}.`,
    arguments: [`Argument of ${entry.seat}.`],
  }));
  const { text } = page({ ...record, dissent: entries });
  expect(
    text("#dissent article h3")
      .split("\n")
      .map((name) => name.trim()),
  ).toEqual(["Red Team", "Executor", "Outsider Later backed the recommendation"]);
  for (const words of entries.flatMap((entry) => [entry.words, ...entry.arguments])) {
    expect(text("#dissent").split(words)).toHaveLength(2);
  }
});

test("a clean audit is a result, and no audit is not", () => {
  expect(page({ ...council(), biasFlags: [] }).text("#bias")).toContain("found no sign of bias");
  expect(page({ ...council(), biasFlags: null }).text("#bias")).toContain("No bias audit was held");
});

describe("evidence", () => {
  test("a quotation that was not found never looks like a citation", () => {
    const { text } = page(council());
    expect(text("cite")).toBe("papers/lease.pdf, page 3");
    expect(text("blockquote")).not.toContain("the rent is fixed");
    expect(text("#evidence .notice")).toMatch(/Not found.*the rent is fixed/s);
    expect(text("main")).not.toContain("invented.md");
  });

  test("says what a seat was given and what it was not", () => {
    expect(page(council()).text("#evidence")).toMatch(/21,000 of 184,000 characters.*Not given: papers\/minutes.docx/s);
  });

  test("links only to the web, and marks what the search did not return", () => {
    const record = council();
    record.evidence.research[0]?.web.push({ finding: "Other", url: " JavaScript:go()", confirmed: true });
    const links = page(record).all("#evidence a");
    expect(links.map((link) => link.getAttribute("href"))).toEqual([
      "https://example.org/rents",
      "https://example.org/guess",
    ]);
    expect(links.map((link) => link.parentElement?.textContent?.includes("unconfirmed"))).toEqual([false, true]);
  });
});

test("the grid puts each confidence under its pick, before and after review", () => {
  const rows = page(troubled())
    .all(".grid tbody tr")
    .map((row) => [...row.children].map((cell) => cell.textContent));
  expect(rows.filter(([name]) => name === "Outsider")).toEqual([
    ["Outsider", "", "", "", "72"],
    ["Outsider", "", "", "69", ""],
  ]);
  expect(rows).toContainEqual(["Expansionist", "Missing"]);
});

test("usage that is unknown is never zero, and estimates are marked", () => {
  const record = council();
  const unreported = { ...record.usage, unknownCalls: 17, inputTokens: 0, outputTokens: 0, costUsd: 0, steps: [] };
  expect(page({ ...record, usage: unreported }).text("#about td")).toBe(
    "Total\n17\nunknown\nunknown\nunknown\nunknown",
  );
  expect(page(troubled()).text("#about td")).toContain("≈ 171,570\n≈ 0\n≈ 27,710\nunknown");
});

test("a Quick council has no empty sections and no broken figures", () => {
  const record = council();
  const quick = {
    ...record,
    mode: "quick" as const,
    reviews: [],
    debate: null,
    science: null,
    minority: null,
    history: [],
  };
  const { all, text } = page({ ...quick, verdict: { ...record.verdict, chance: null, assumptions: [] } });
  expect(all("#reviews, #debate, #science, #history, #assumptions")).toEqual([]);
  expect(all("nav a").map((link) => link.getAttribute("href"))).toEqual(all("nav ~ section").map(({ id }) => `#${id}`));
  expect(text("main")).not.toMatch(/null|undefined|NaN|Before review/);
});

test.each([
  ["de-AT", "de-AT", "ltr", "Gegenstimmen"],
  ["fr", "fr", "ltr", "Désaccords"],
  ["es_MX", "es-MX", "ltr", "Disenso"],
  ["ja", "ja", "ltr", "反対意見"],
  ["ar", "ar", "rtl", "الآراء المخالفة"],
  ["he", "he", "rtl", "Dissent"],
  ['not "a" tag', "en", "ltr", "Dissent"],
])("a question in %s sets the language, direction and wording", (language, lang, dir, heading) => {
  const record = council();
  const { document, text } = page({ ...record, brief: { ...record.brief, language } });
  const root = document.documentElement;
  expect([root.getAttribute("lang"), root.getAttribute("dir"), text("#dissent h2")]).toEqual([lang, dir, heading]);
});

test.each([troubled(), declined()])("markup in a $status record stays text", (record) => {
  const marked = withText(record, MARKUP);
  const { all, text } = page(marked);
  expect(all("script, img, [onerror], [href^=javascript]")).toEqual([]);
  expect(text("main")).toContain("<script>document.title='ran'</script>");
  expect(renderReport(marked)).not.toMatch(/[^\P{Cc}\n]|[\u202e\u2066]/u);
});
