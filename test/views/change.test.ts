import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { likenessOf } from "../../src/core/likeness.js";
import { renderReport } from "../../src/views/report.js";
import { meet } from "../committee/support.js";
import { council, SEATS } from "../support/council.js";

const part = (record, id) => parseHTML(renderReport(record)).document.querySelector(`#${id}`)?.textContent;
const ballot = (pick, A = 60) => ({ ballot: { pick, chances: { A, B: 40 } } });
const STEADY = {
  advise: { pick: "A", chances: { A: 60, B: 40 } },
  review: ballot("A"),
  "chair/consensus": { pick: "A" },
};

describe("what deliberation changed", () => {
  test("is nothing when all hold their picks", async () => {
    const text = part((await council(STEADY)).record, "change");
    expect(text).toContain("Nothing changed");
    expect(text).toContain("A (Rebuild): unchanged at 60%");
  });

  test("names who moved, and how the winner's chance did", async () => {
    const { record } = await council({ ...STEADY, review: ballot("A", 75), "review/outsider": ballot("B") });
    const text = part(record, "change");
    expect(text).toMatch(/First picksA \(Rebuild\): 5 of 5.*Final countA \(Rebuild\): 4 of 5/);
    expect(text).toContain("Outsider: from A (Rebuild) to B (Buy)");
    expect(text).toContain("from 60% to 75%");
    expect(text).not.toMatch(/Nothing changed|Executor|departs/);
  });

  test("counts a lost ballot as no move", async () => {
    const text = part((await council({ ...STEADY, "review/outsider": "no answer" })).record, "change");
    expect(text).toMatch(/Nothing changed.*4 of 4.*5 at first, 4 in the end/);
  });

  test.each(["quick", "standard"])("names a chair that leaves the count in %s", async (mode) => {
    const { record } = await council({ ...STEADY, "chair/consensus": { pick: "B", departure: "Cheaper." } }, { mode });
    const text = part(record, "change");
    expect(text).toContain("The chair departs from the count: B (Buy)");
    expect(text).not.toContain("Nothing changed");
    expect(text.includes("no peer review")).toBe(mode === "quick");
  });

  test("starts from Standard's picks when the council went on to Deep", async () => {
    const answers = { ...STEADY, "advise/outsider/deep": { pick: "A" }, "advise/outsider": { pick: "B" } };
    const { record } = await council(
      { ...answers, "chair/consensus": { pick: "A", confidence: 30 } },
      { mode: "auto" },
    );
    expect(record.mode).toBe("deep");
    expect(part(record, "change")).toContain("Outsider: from B (Buy) to A (Rebuild)");
  });

  test("is in the minutes of a staged meeting, and not of one in rounds", async () => {
    const { record } = await meet();
    expect(part(record, "change")).toMatch(/First picks.*Final count/);
    expect(part(record, "likeness")).toContain("Shared wording");
    expect(part((await meet({}, { protocol: "rounds" })).record, "change")).toBeUndefined();
  });
});

describe("likeness", () => {
  test("runs from 0 to 1 in any script, and needs two texts", () => {
    expect(likenessOf(["Renew the lease", "renew THE lease!"])).toBe(1);
    expect(likenessOf(["cat dog", "cat owl", "elk fox"])).toBeCloseTo(0.5 / 3);
    expect(likenessOf(["契約を更新する", "契約を解除する"])).toBeGreaterThan(
      likenessOf(["契約を更新する", "店舗移転"]),
    );
    expect([likenessOf(["", ""]), likenessOf(["alone"])]).toEqual([0, null]);
  });

  test("leaves out the decision's words, and names the closest pair", async () => {
    const own = ["cat", "dog", "owl", "elk", "dog"];
    const advise = ({ step }) => ({ summary: "Rebuild billing.", arguments: [own[SEATS.indexOf(step.split("/")[1])]] });
    const text = part((await council({ advise })).record, "likeness");
    expect(text).toContain("Shared wording10%");
    expect(text).toContain("First Principles and Executor: 100%");
  });
});

test("the report says who was chosen and why, in the decision's language", async () => {
  const held = async (language, advisors) =>
    (await council({ frame: { kind: "financial", language } }, { advisors, mode: "quick" })).record;
  expect(part(await held("en", "chosen"), "seats")).toMatch(
    /financial.*Red TeamAlways sits.*Money TrailIts method suits/,
  );
  expect(part(await held("de", "chosen"), "seats")).toContain("Finanzen");
  expect(part(await held("en", "fixed"), "seats")).toBeUndefined();
});
