import fc from "fast-check";
import { marked } from "marked";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { estimateTokens } from "../../src/core/model.js";
import { renderSummary } from "../../src/views/summary.js";
import { plain, renderVerdict } from "../../src/views/terminal.js";
import { council, declined, MARKUP, troubled, withText } from "./fixtures.js";

const screen = { width: 100, colour: false };
const CONTROLS = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/u;
const linesOf = (text: string) => text.trimEnd().split("\n");

describe("the terminal's verdict", () => {
  test.each(["en", "ja", "ar"] as const)("fits one screen in %s, however long the fields", (language) => {
    const long = withText(council(language), "and so on ".repeat(200));
    expect(linesOf(renderVerdict(long, screen)).length).toBeLessThanOrEqual(30);
    expect(linesOf(renderVerdict(troubled(language), screen)).length).toBeLessThanOrEqual(35);
  });

  test.each([40, 61, 80, 100])("wraps within %i columns, and leaves paths and commands whole", (width) => {
    for (const record of [troubled(), troubled("ja"), withText(council(), "x".repeat(150))]) {
      const text = renderVerdict(record, { width, colour: false });
      expect(linesOf(text).filter((line) => stringWidth(line) > width && !line.includes("k3v9x2ma"))).toEqual([]);
      expect(text).not.toMatch(/^\s*[。、]/m);
      expect(text).toContain(record.files.report);
      expect(text).toContain(record.files.transcript);
    }
  });

  test("opens with the notices, and has the dissent and the way to record the outcome", () => {
    const text = renderVerdict(troubled(), screen);
    expect(text).toMatch(/^This is not advice.*\nMissing.*Expansionist/);
    expect(text).toMatch(/chair departs.*Red Team · B.*Executor · B.*Outsider \(D → C\).*One model/s);
    expect(text).toContain('council outcome k3v9x2ma "what happened"');
  });

  test("colour changes nothing else", () => {
    const coloured = renderVerdict(troubled(), { ...screen, colour: true });
    expect(coloured).toContain("\u001b[1m");
    expect(plain(coloured)).toBe(renderVerdict(troubled(), screen));
  });

  test.each([troubled(), declined()])("escapes in a $status record never reach the terminal", (record) => {
    const text = renderVerdict(withText(record, MARKUP), screen);
    expect(text).toContain("<script>");
    expect(text).not.toMatch(CONTROLS);
  });
});

describe("plain", () => {
  test("keeps words, lines and joiners", () => {
    expect(plain("\u001b[31mred\u001b[0m\r\nمی\u200cروم\t👩\u200d🔬")).toBe("red\nمی\u200cروم\t👩\u200d🔬");
  });

  test("leaves no control character in any text", () => {
    const unit = fc.constantFrom(..."\u001b[]0;2Jm\u0007\u009b\u009d\r\n\u0000\u007f\u202e\u2067a\\");
    fc.assert(
      fc.property(fc.string({ unit }), (text) => !CONTROLS.test(plain(text))),
      { seed: 1 },
    );
  });
});

describe("the summary", () => {
  test.each(["en", "ja", "ar"] as const)("stays under 1,500 tokens in %s and keeps every dissenter", (language) => {
    const record = { ...withText(troubled(language), "長い文章 ".repeat(300)), files: council().files };
    const text = renderSummary(record);
    expect(estimateTokens(text)).toBeLessThan(1500);
    expect(text).toMatch(/Red Team.*Executor.*Outsider.*report\.html.*council outcome k3v9x2ma/s);
  });

  test("opens with the notices and gives the recommendation whole", () => {
    const record = troubled();
    expect(renderSummary(record)).toMatch(/^> \*\*This is not advice.*Missing.*## Verdict/s);
    expect(renderSummary(record)).toContain(record.verdict.recommendation);
    expect(renderSummary(declined())).toContain("Canberra");
  });

  test.each([troubled(), declined()])("markup in a $status record stays text", (record) => {
    const text = renderSummary(withText(record, MARKUP));
    expect(marked.parse(text)).toContain("&lt;script&gt;");
    expect(marked.parse(text)).not.toMatch(/<(script|img|a|pre|hr|h1)\b/);
    expect(text).not.toMatch(CONTROLS);
  });
});
