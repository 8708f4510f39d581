import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { estimateTokens } from "../../src/core/model.js";
import { refusal } from "../../src/testing.js";
import { renderSummary } from "../../src/views/summary.js";
import { renderVerdict } from "../../src/views/terminal.js";
import { board, MEMBERS, meet, voting } from "./support.js";

function viewsOf(record) {
  return {
    report: readFileSync(record.files.report, "utf8"),
    transcript: readFileSync(record.files.transcript, "utf8"),
    summary: renderSummary(record),
    terminal: renderVerdict(record, { width: 100, colour: false }),
  };
}

const SPLIT = voting([
  ["B", 80],
  ["B", 70],
  ["A", 90],
  ["B", 60],
  ["B", 55],
]);

test.each([
  ["the minority's own words", { vote: SPLIT }, {}, /The vote of seat 2\./],
  [
    "a tie",
    {
      vote: voting([
        ["A", 70],
        ["B", 70],
      ]),
    },
    { institution: board({ members: MEMBERS.slice(0, 2) }) },
    /Nothing is decided.*tie between/s,
  ],
  ["who is missing", { "position/advocate": () => refusal() }, {}, /Missing.*Position · Noor Castellano/s],
  ["a meeting without a critic", { critique: () => refusal() }, {}, /positions went unchallenged/],
  ["what rounds lack", {}, { protocol: "rounds" }, /no isolation, red team or guaranteed minority/],
  ["a lone decision-maker", {}, { institution: board({ members: [MEMBERS[0]] }) }, /Ingrid Okafor decided alone/],
])("every view shows %s", async (_, answers, options, expected) => {
  for (const view of Object.values(viewsOf((await meet(answers, options)).record)))
    expect(view.replace(/\s+/g, " ")).toMatch(expected);
});

test("the minutes show who moved between position and vote", async () => {
  const { report } = viewsOf((await meet({ vote: SPLIT })).record);
  const moved = [...report.matchAll(/<b>([^<]+)<\/b> <span class="tag good">changed sides/g)].map(([, name]) => name);
  expect(moved).toEqual(MEMBERS.map(({ name }) => name).filter((name) => name !== "Noor Castellano"));
});

test("the minutes say which documents were whose", async () => {
  const institution = board({ members: [MEMBERS[0], { ...MEMBERS[1], research: "own.md" }] });
  const files = { "own.md": "Private.", "all.md": "Shared." };
  const { report } = viewsOf((await meet({}, { institution, files, context: ["all.md"] })).record);
  expect(report.replace(/(<[^>]+>)+/g, "|")).toContain(
    "Ingrid Okafor|all.md|Bao Lindqvist|all.md|Private documents: own.md|",
  );
});

test("the transcript puts each check between the two answers", async () => {
  const { transcript } = viewsOf((await meet({ "drift/critique": { score: 90 } })).record);
  const steps = [...transcript.matchAll(/^`([^`]+)` ·/gm)].map(([, step]) => step);
  expect(steps.slice(9, 16)).toEqual([
    "position/surveyor",
    "drift/position/surveyor",
    "critique",
    "drift/critique",
    "critique/again",
    "cluster",
    "vote/chairwoman",
  ]);
});

test("markup and escapes from a file or a model stay text", async () => {
  const bad = "<script>x</script> ![x](http://x.invalid/x) \u001b[2J";
  const members = MEMBERS.map((member) => ({ ...member, name: bad, role: bad, persona: bad }));
  const answers = {
    vote: (call) => ({ ...SPLIT(call), reason: bad }),
    speak: { recommendation: bad },
    drift: { score: 90, reason: bad },
  };
  const views = viewsOf((await meet(answers, { institution: board({ name: bad, members }) })).record);
  expect(views.report).toContain("&lt;script&gt;");
  expect(views.report).not.toContain("<script");
  expect(views.transcript + views.summary).not.toMatch(/(?<!\\)<script|!\[x\]\(/);
  expect(Object.values(views).join()).not.toContain("\u001b");
});

test("the short views stay short, in the user's language", async () => {
  const long = "支店の存続について長く論じる。".repeat(200);
  const speak = { recommendation: long, reasoning: long, actions: [{ action: long }], reopenIf: [long] };
  const { record } = await meet({
    select: { language: "ja" },
    speak,
    vote: (call) => ({ ...SPLIT(call), reason: long }),
  });
  const { summary, terminal } = viewsOf(record);
  expect(estimateTokens(summary)).toBeLessThan(1500);
  expect(terminal.trimEnd().split("\n").length).toBeLessThanOrEqual(30);
  expect(terminal).toMatch(/少数意見 +Noor Castellano/);
});

test("a member who lost twice, with two different picks, is quoted twice in the minority", async () => {
  const position = ({ step }) => ({ stance: `First words of ${step}.` });
  const placement = Object.fromEntries(["A", "B", "C", "D", "E"].map((letter) => [`Advisor ${letter}`, "C"]));
  const { record } = await meet({ position, cluster: { placement }, vote: SPLIT });
  expect(viewsOf(record).summary).toMatch(/The vote of seat 2\..*First words of position\/advocate/s);
});
