import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { locate } from "../../src/core/quotation.js";
import { findQuotation } from "../../src/evidence/citations.js";

const found = (text, quotation) => {
  const span = locate(text, quotation);
  return span && text.slice(span.start, span.end);
};

describe("locate", () => {
  test.each([
    ["white space and case", "The  tenant\n may\u00a0leave", "the tenant may leave"],
    ["typographic marks", "the landlord’s “consent” – in writing", `the landlord's "consent" - in writing`],
    ["ligatures", "the ﬁnal oﬀer", "the final offer"],
    ["composed accents", "Ku\u0308ndigung des Vertrags", "Kündigung des Vertrags"],
    ["hyphenation", "early termi-\nnation of a long-\nterm lease", "early termination of a long-term lease"],
    ["soft hyphens", "Miet\u00advertrag endet", "Mietvertrag endet"],
    ["cell separators", "| Rye | 410 | 450 |\n| Spelt | -5% |", "Rye, 410, 450; Spelt: −5%"],
    ["emphasis", "the **Rent** is _£96,000_ a year", "the Rent is £96,000 a year"],
    ["block quotes and bullets", "> the rent\n> is due.\n- No break", "the rent is due. No break"],
    ["a quotation set as a block quote", "so the rent is due", "> the rent is due"],
    ["an added full stop", "rent is due, in advance", '"Rent is due."'],
    ["a number after a bullet", "Costs\n- 500 pallets", "500 pallets"],
    ["a negative number", "the margin was -5% in May", "-5% in May"],
    ["an amount without its currency", "rent of £96,000 a year", "96,000 a year"],
    ["a whole match after a partial one", "15% of sales, then 5% of sales", "5% of sales"],
    ["an ellipsis", "The tenant may, by written notice to the landlord, end it", "The tenant may […] end it"],
    ["an ellipsis in the text", "we wait… and see", "we wait... and see"],
    ["an ellipsis at the ends", "so the rent is due now", "... the rent is due …"],
    ["Japanese", "なお、解約の通知は\n三か月前までに必要です。", "解約の通知は三か月前までに必要です"],
    ["Arabic", "قال إن العقد ينتهي في ديسمبر، ولن يجدد", "العقد ينتهي في ديسمبر"],
  ])("allows for %s", (_, text, quotation) => {
    expect(locate(text, quotation)).not.toBeNull();
  });

  test.each([
    ["up by 15% this year", "5% this year"],
    ["up by 1.5% this year", "5% this year"],
    ["up by 1.5% this year", "by 15% this year"],
    ["up by .5% this year", "by 5% this year"],
    ["up by .5% this year", "5% this year"],
    ["up by 5% this year", "up by 5"],
    ["up by 5-10% this year", "10% this year"],
    ["rent is £96,000", "rent is £96"],
    ["rent is £96,000", "rent is £96.000"],
    ["rent is £96,000", "rent is $96,000"],
    ["rent is 96 000", "rent is 96"],
    ["rent is £5m", "rent is £5"],
    ["margin of -5% in May", "margin of 5% in May"],
    ["margin of -5% in May", "5% in May"],
    ["margin of 5% in May", "-5% in May"],
    ["margin of 5% in May", "margin of -5%"],
    ["result -£500 in May", "500 in May"],
    ["result -£500 in May", "result £500 in May"],
    ["result - £500 in May", "result -£500 in May"],
    ["result (500) in May", "result 500 in May"],
    ["result 500- in May", "result 500"],
    ["churn is <5% a year", "5% a year"],
    ["churn is <5% a year", "churn is >5% a year"],
    ["Rye | 4 | 10", "Rye 410"],
    ["Rye | 4 | 10", "Rye 4.10"],
    ["an area of 10² metres", "an area of 102 metres"],
    ["it is unlikely to renew", "likely to renew"],
    ["a non-refundable deposit", "refundable deposit"],
    ["the tenant can't leave", "the tenant can"],
    ["she will re-sign today", "she will resign today"],
    ["stock is now here", "stock is nowhere"],
    ["they will not renew", "they will renew"],
    ["they will not renew", "they will … renew"],
    ["rent falls due on the first day of the month", "the month … rent falls"],
    [`The tenant may ${"and so on ".repeat(100)} end the lease`, "The tenant may … end the lease"],
    ["賃料は十五万円です", "五万円です"],
    ["更新は不可能です", "可能です"],
    ["any text", " … "],
  ])("does not find in %j: %j", (text, quotation) => {
    expect(locate(text, quotation)).toBeNull();
  });

  test("spans the words with the punctuation that was quoted", () => {
    expect(found("Move? 😀 I lean to “Eastgate”. Help!", 'i lean to "eastgate".')).toBe("I lean to “Eastgate”.");
  });

  test("finds any run of whole words however it is wrapped, and none with a digit changed", () => {
    const word = fc.constantFrom("rent", "Straße", "عقد", "£1,200", "15%", "2027", "ﬁt-out", "due.", "(net)");
    const space = fc.constantFrom(" ", "\n", "  ", "\t");
    fc.assert(
      fc.property(fc.array(word), fc.array(word, { minLength: 1 }), space, (others, words, gap) => {
        const text = [...others, "costs", "47", ...words, ...others].join(gap);
        expect(locate(text, `costs 47 ${words.join(" ")}`)).not.toBeNull();
        expect(locate(text, `costs 41 ${words.join(" ")}`)).toBeNull();
      }),
      { seed: 1 },
    );
  });
});

describe("findQuotation", () => {
  const documents = [
    { name: "papers/notes.txt", text: "Notes\nThe rent is due in advance.", sections: [] },
    { name: "papers/lease.md", text: "Lease\n\nThe rent is due in advance. No later break.", sections: [] },
    {
      name: "sales.csv",
      text: "grade | sacks | price\nRye flour | 410 | 450",
      sections: [{ start: 0, label: "row 1" }],
    },
  ];

  test.each(["papers/lease.md", "Lease.md", "the leese.md file", "lease"])("prefers the source %j", (source) => {
    const citation = findQuotation(documents, source, "rent is due in advance");
    expect(citation).toEqual({ source: "papers/lease.md", place: "line 3" });
  });

  test("corrects a wrong source", () => {
    expect(findQuotation(documents, "papers/notes.txt", "No later break")?.source).toBe("papers/lease.md");
  });

  test("finds a row that is quoted as CSV", () => {
    expect(findQuotation(documents, "sales.csv", "Rye flour,410,450")?.place).toBe("row 2");
  });

  test.each(["The rent is due in arrears", "the rent", "410", ""])("refuses %j", (quote) => {
    expect(findQuotation(documents, "papers/lease.md", quote)).toBeNull();
  });
});
