import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { readQuestions } from "../../src/eval/read-questions.js";

const folder = mkdtempSync(join(tmpdir(), "council-read-"));
const file = join(folder, "questions");
afterAll(() => rmSync(folder, { recursive: true }));

function read(content) {
  writeFileSync(file, content);
  return readQuestions(file);
}

const BASE = { question: "Lease, or buy?", options: ["Lease", "Buy"] };
const EMPTY = { papers: [], facts: [], members: [], leanings: [] };
const lines = (...changes) => changes.map((change) => JSON.stringify({ ...BASE, ...change })).join("\n");

test("JSON Lines keep the known fields and drop the rest", async () => {
  const papers = [{ name: "Quote", text: "£40" }];
  const lists = { facts: ["It is old."], members: ["Chair", "Treasurer"], leanings: ["I'd lease.", "I'd buy."] };
  const first = { id: 7, answer: " BUY ", context: "Cash is short.", papers, ...lists, crowd: 0.9 };
  expect(await read(`\ufeff${lines(first)}\r\n\r\n${lines({ answer: null })}\r\n`)).toEqual([
    { ...BASE, ...lists, id: "7", answer: 1, papers: [{ name: "Context", text: "Cash is short." }, ...papers] },
    { ...BASE, ...EMPTY, id: "q2", answer: null },
  ]);
});

test("an answer is an option's text before it is a letter", async () => {
  const questions = await read(
    lines({ answer: "b" }, { answer: "(A)" }, { options: ["B", "A"], answer: "A" }, { options: [1, 0], answer: 0 }),
  );
  expect(questions.map(({ answer }) => answer)).toEqual([1, 0, 1, 1]);
});

test.each(
  Object.entries({
    "one cell": 'question,options,answer\n"Lease, or buy?",Lease|Buy,Buy',
    "a JSON list": 'question,options,answer\n"Lease, or buy?","[""Lease"",""Buy""]",buy',
    "lines in a cell": 'question,options,answer\r\n"Lease, or buy?","Lease\r\nBuy",B\r\n',
    "words and commas": "Question\tOptions\tCorrect answer\nLease, or buy?\tLease, Buy\tBuy",
    "numbered columns": 'Option 2,option_1,Option 3,question,answer,notes\nBuy,Lease,,"Lease, or buy?",B,secret',
    "lettered columns": "question;A;B;answer\nLease, or buy?;Lease;Buy;b",
    "a title and empty rows":
      "\ufeffsep=;\nOur questions, 2026;;\n;;\n QUESTION ;Options;Answer\n;;\nLease, or buy?;Lease | Buy;Buy\n\n",
    "UTF-16": Buffer.from("\ufeffquestion\toptions\tanswer\r\nLease, or buy?\tLease; Buy\tBuy\r\n", "utf16le"),
  }),
)("CSV with %s", async (_, content) => {
  expect(await read(content)).toEqual([{ ...BASE, ...EMPTY, id: "q1", answer: 1 }]);
});

test("a CSV's facts are not cut at their own punctuation", async () => {
  const [{ facts }] = await read('question,options,facts\nWhich?,Yes|No,"It is old; it works, too.|It is paid for."');
  expect(facts).toEqual(["It is old; it works, too.", "It is paid for."]);
});

test.each([
  ["", /no questions/],
  [`${lines({})}\n\n{"question":`, /Line 3: This is not JSON/],
  [`[${lines({})}]`, /one question a line/],
  [lines({}, { question: " " }), /Line 2: "question" is missing/],
  [lines({ options: ["Only"] }), /Line 1: "options".*2 to 10/],
  [lines({ options: [..."abcdefghijk"] }), /Line 1: "options".*2 to 10/],
  [lines({ options: ["Buy", "buy"] }), /Two options are called "buy"/],
  [lines({ answer: 1 }), /"1" is none of the options.*A to B/],
  [lines({ answer: "C" }), /"C" is none of the options/],
  [lines({ options: ["C", "Go"], answer: "B" }), /Give the option's text\./],
  [lines({ leanings: ["I'd buy."] }), /2 options, and leanings for 1/],
  [lines({ papers: [{ name: "Quote" }] }), /"papers".*"name" and a "text"/],
  [lines({ id: "a" }, { id: "b" }, { id: "a" }), /Line 3: Line 1 has the id "a"/],
  [lines(...Array(2001).fill({})), /more than 2,000 questions/],
  [`question,options\n${"Which?,Yes|No\n".repeat(2001)}`, /more than 2,000 questions/],
  ["title,choices\nWhich?,Yes|No", /Name the columns/],
  ['question,options,answer\n"Two\nlines?",Yes|No,No\n\nWhich?,Yes|No,Maybe', /Line 5: The answer "Maybe"/],
  ['question,options\nWhich?,Yes|No\n"Open,Yes|No\nNext?,Yes|No', /Line 3: A quotation mark/],
  ["question,options\nLease, or buy?,Lease|Buy", /Line 2: It has more cells/],
  ['question,options\nWhich?,"Build, then sell, Buy"', /with \| between them/],
  ["question,A,B,C,answer\nWhich?,Lease,,Buy,B", /Close the gap/],
  ["question,options,answer,Answer\nWhich?,Yes|No,Yes,No", /More than one column gives "answer"/],
  [`question,${Array.from({ length: 400 }, (_, at) => `option ${at}`)}\nWhich?,Yes,No`, /too many columns/],
  [Buffer.from("question,options\n£5?,Yes|No", "latin1"), /Save it again as UTF-8/],
])("bad file %# is refused with its cause", async (content, message) => {
  const error = await read(content).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("a file that is missing or too large is refused", async () => {
  await expect(readQuestions(join(folder, "none.csv"))).rejects.toThrow(/no such file/);
  writeFileSync(file, "");
  truncateSync(file, 51 * 2 ** 20);
  await expect(readQuestions(file)).rejects.toThrow(/larger than 50 MB/);
});
