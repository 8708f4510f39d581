import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/errors.js";
import { scoreForecasts } from "../../src/library/evaluation/score.js";
import { command, scratch } from "../support/council.js";

const HEADER = ["question", "forecaster", "round", "probability", "outcome"];
/** The outcome, then Ann's, Bo's and Cy's probabilities in each round. */
const QUESTIONS = [
  [1, [0.9, 0.8, 0.7], [0.9, 0.9, 0.9]],
  [0, [0.1, 0.5, 0.6], [0.1, 0.1, 0.4]],
  [1, [0.2, 0.5, 0.2], [0.7, 0.6, 0.2]],
  [0, [0, 0.3, 0.3], [0, 0, 0]],
];
const ROWS = QUESTIONS.flatMap(([outcome, ...rounds], question) =>
  rounds.flatMap((stated, round) =>
    stated.map((p, who) => [`q${question}`, ["Ann", "Bo", "Cy"][who], round + 1, p, outcome]),
  ),
);
const csv = (rows, delimiter = ",") => rows.map((row) => row.join(delimiter)).join("\n");
const CLEAN = csv([HEADER, ...ROWS]);
const near = (value) => expect.closeTo(value, 6);

function saved(text) {
  const place = scratch();
  writeFileSync(join(place.cwd, "f.csv"), text);
  return place;
}
const score = (text) => scoreForecasts("f.csv", saved(text));

test("the figures are as worked by hand", async () => {
  const { rounds, changes } = await score(CLEAN);
  const correlation = (1 + 2 / Math.sqrt(3)) / 3;
  expect(rounds[0]).toMatchObject({
    median: {
      accuracy: { value: 0.75 },
      brier: { value: near(1.02 / 4) },
      logLoss: { value: near(-Math.log(0.056) / 4) },
    },
    mean: { brier: { value: near((0.04 + 0.16 + 0.49 + 0.04) / 4) } },
    voices: { correlation: { value: near(correlation) }, effective: { value: near(3 / (1 + 2 * correlation)) } },
    against: {
      best: { name: "Bo", brier: { value: near((1.02 - 0.63) / 4) } },
      average: { brier: { value: near(1.02 / 4 - (0.66 + 0.63 + 1.18) / 12) } },
    },
  });
  expect(changes).toMatchObject([
    {
      turns: { wrongToRight: 1, rightToWrong: 0 },
      median: { brier: { value: near((0.18 - 1.02) / 4), direction: "no difference" } },
    },
  ]);
});

test.each([
  ["semicolons and decimal commas", csv([HEADER, ...ROWS], ";").replaceAll(".", ",")],
  [
    "a BOM, a title, capitals and empty rows",
    `\ufeffMy forecasts\r\n\r\n${csv([HEADER]).toUpperCase()}\n,,,,\n${csv(ROWS)}\n\n`,
  ],
  ["names spelled in two ways", CLEAN.replace("q3,Ann", "Q3,ann.")],
  ["UTF-16 with tabs", Buffer.from(`\ufeff${csv([HEADER, ...ROWS], "\t")}`, "utf16le")],
  [
    "percentages, yes and no",
    csv([HEADER, ...ROWS.map(([q, f, r, p, o]) => [q, f, r, `${p * 100}%`, o ? "Yes" : "No"])]),
  ],
  ["each outcome given once", csv([HEADER, ...ROWS.map((row, at) => (at % 6 === 5 ? row : row.with(4, "")))])],
  [
    "JSON Lines",
    ROWS.map((row) => JSON.stringify(Object.fromEntries(HEADER.map((name, at) => [name, row[at]])))).join("\n"),
  ],
])("a file with %s scores the same", async (_, text) => {
  expect(await score(text)).toEqual(await score(CLEAN));
});

test.each([
  ["a,b\n1,2", /No row names the columns/],
  [csv([HEADER]), /No row has both/],
  [`${CLEAN}\nq9,Ann,1,70,1`, /Row 26 has the probability "70"/],
  [`${CLEAN}\nq9,Ann,1,0,7,1`, /Row 26 has more cells/],
  [`${CLEAN}\nq9,Ann,1,0.7,maybe`, /the outcome "maybe"/],
  [`${CLEAN}\nq9,Ann,first,0.7,1`, /the round "first"/],
  [`${CLEAN}\nq0,Di,1,0.7,0`, /another outcome/],
  [`${CLEAN}\nq0,Ann,1,0.7,1`, /repeats .* row 2\./],
  [`${CLEAN}\n"q9,Ann,1,0.7,1`, /quotation mark/],
  ['{"question":"q","probability":0.5,"outcome":1}\n{"question"', /Line 2 is not a JSON object/],
])("a bad file is refused with its cause (%#)", async (text, cause) => {
  const error = await score(text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(cause);
});

test("open questions are counted as skipped, and a panel with gaps has no effective voices", async () => {
  const { skipped, questions, rounds } = await score(`${CLEAN}\nq8,Ann,1,0.7,\nq9,Di,1,1,1`);
  expect({ skipped, questions }).toEqual({ skipped: 1, questions: 5 });
  expect(rounds[0]).toMatchObject({ complete: false, voices: null, against: { best: null } });
});

test("a question's crowd is its probability of the first option", async () => {
  const lines = ["Yes", "No"].map((answer) =>
    JSON.stringify({ id: answer, options: ["Yes", "No"], answer, crowd: 0.9 }),
  );
  const [round] = (await score(lines.join("\n"))).rounds;
  expect(round.forecasters).toMatchObject([{ name: "crowd", brier: { value: near(0.41) } }]);
});

test("the command gives the library's figures as JSON, as text and as a page", async () => {
  const place = saved(CLEAN.replaceAll("Bo", "<b>Bo"));
  const [json, text, missing] = await Promise.all(
    [["f.csv", "--json"], ["f.csv", "--out", "pages"], ["none.csv"]].map((args) =>
      command(["eval", "score", ...args], place),
    ),
  );
  expect(JSON.parse(json.stdout)).toEqual({ ...(await scoreForecasts("f.csv", place)), page: null });
  const page = readFileSync(join(place.cwd, "pages", "council-score-f.html"), "utf8");
  for (const view of [text.stdout, page])
    expect(view).toContain("In round 1, the median was right on 75% of 4 questions");
  expect(page).toContain("&lt;b&gt;Bo");
  expect(missing).toMatchObject({ code: 2, stderr: expect.stringContaining("none.csv") });
});
