import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import {
  deleteRun,
  exportJournal,
  followUp,
  getDecision,
  getRun,
  importJournal,
  listRuns,
  recordOutcome,
  resume,
  searchJournal,
  writeReport,
} from "../../src/index.js";
import { answerAsHost, command, DECISION, scratch, script } from "../support/council.js";
import { decide, fileIn, modelWith, readIn, SKILL_LINES, VERDICT } from "./helpers.js";

describe("export", () => {
  test.each(["all.jsonl", "all.json"])("to %s and import lose nothing", async (name) => {
    const [from, to] = [scratch(), scratch()];
    const { id } = await decide(from, `${DECISION} 請求 \u009b \ufffd \u2028 end`);
    await recordOutcome(id, { ...from, result: "success" });
    await recordOutcome(id, { ...from, result: "partial", note: "On reflection." });
    await followUp(id, "Why?", { ...from, model: modelWith().model });
    await decide(from, "What is 2 + 2?", { frame: { triage: "fact", reply: "Four." } });
    const waiting = await decide(from, DECISION, {}, { model: "host:agent" });
    await importJournal(fileIn(from, "log.jsonl", SKILL_LINES[0]), from);

    const { file } = await exportJournal(name, from);
    expect(await importJournal(file, to)).toEqual({ added: 4, extended: 0, known: 0, conflicts: [], damaged: [] });
    expect(await importJournal(file, to)).toMatchObject({ added: 0, known: 4 });
    for (const run of await listRuns(from)) expect(await getRun(run.id, to)).toEqual(await getRun(run.id, from));
    expect(await getDecision(id, to)).toEqual(await getDecision(id, from));
    expect(await searchJournal("reflection", to)).toMatchObject([{ id }]);

    await answerAsHost(waiting.id, script(), to);
    await recordOutcome(id, { ...to, note: "Later." });
    expect(await importJournal((await exportJournal(name, to)).file, from)).toMatchObject({ extended: 2, known: 2 });
    expect((await getDecision(id, from)).outcomes).toHaveLength(3);
    expect((await getRun(waiting.id, from)).status).toBe("done");
    expect(JSON.parse((await command(["export", "--json"], from)).stdout)).toHaveLength(4);
  });

  test("to CSV keeps every text a text", async () => {
    const place = scratch();
    const chair = { ...VERDICT, recommendation: '+1; =SUM(A1), "really"\nnext' };
    const { id } = await decide(place, DECISION, {
      frame: { decision: "=cmd|'/c calc'!A1" },
      "chair/consensus": chair,
    });
    await recordOutcome(id, { ...place, note: "1/2", result: "partial", chose: "other: @home" });
    await exportJournal("all.csv", place);
    expect(Papa.parse(readIn(place, "all.csv"), { header: true, skipEmptyLines: true }).data).toMatchObject([
      {
        id,
        decision: "'=cmd|'/c calc'!A1",
        recommendation: `'${chair.recommendation}`,
        note: "'1/2",
        chosen: "'@home",
        score: "0.5",
      },
    ]);
  });

  test("to a decision record gives a page in which text is not markup", async () => {
    const place = scratch();
    const chair = {
      ...VERDICT,
      recommendation: "![x](http://example.org/a) <script>",
      reasoning: "word ".repeat(5000),
    };
    const { id } = await decide(place, DECISION, { "chair/consensus": chair });
    await recordOutcome(id, { ...place, chose: "B", failed: [1] });
    await exportJournal("0001.md", { ...place, id });
    const page = readIn(place, "0001.md");
    expect(page).toMatch(/^# Rebuild billing, or buy it\?\n\n\*\*Status:\*\* Decided otherwise/);
    expect(page).toContain("Did not hold: The team stays.");
    expect(page).not.toMatch(/!\[x|(?<!\\)<script/);
    expect(page.length).toBeLessThan(2500);
  });
});

describe("importing the skill's log", () => {
  test("keeps the good lines, numbers the damaged ones and adds nothing twice", async () => {
    const place = scratch();
    const torn = Buffer.from('{"ts": "請').subarray(0, -1);
    const text = [...SKILL_LINES.slice(0, 2), "", '{"ts": "03/04/2026"}', ...SKILL_LINES.slice(2), ""].join("\n");
    const file = fileIn(place, "council-log.jsonl", Buffer.concat([Buffer.from(text), torn]));
    expect(await importJournal(file, place)).toMatchObject({ added: 4, damaged: [{ line: 4 }, { line: 7 }] });
    const utf16 = Buffer.from(`\ufeff${SKILL_LINES.join("\r\n")}`, "utf16le");
    expect(await importJournal(fileIn(place, "again.jsonl", utf16), place)).toMatchObject({ known: 4, damaged: [] });
    expect(await getDecision("q0a1b2c3d", place)).toMatchObject({
      entry: {
        mode: "standard",
        level: "low",
        biases: ["sunk-cost"],
        forecasters: [{ seat: "red-team" }, { seat: "chair" }],
      },
      outcomes: [{ note: "closed in May", result: null }],
    });
    await expect(importJournal(fileIn(place, "a.csv", "id,date\n1,2"), place)).rejects.toThrow(/Nothing in .*line 1/);
  });

  const runs = SKILL_LINES.map((line) => JSON.parse(line));
  test.each([
    ["old Mac line ends", SKILL_LINES.join("\r")],
    ["an array on one line", JSON.stringify(runs)],
    ["a pretty-printed array", JSON.stringify(runs, null, 2).replaceAll("\n", "\r\n")],
    ["pretty-printed objects", runs.map((run) => JSON.stringify(run, null, "\t")).join("\n")],
  ])("reads %s as it reads plain lines", async (_, text) => {
    const [plain, place] = [scratch(), scratch()];
    await importJournal(fileIn(plain, "log.jsonl", SKILL_LINES.join("\n")), plain);
    expect(await importJournal(fileIn(place, "log.json", text), place)).toMatchObject({ added: 4, damaged: [] });
    expect(await getDecision("0a1b", place)).toEqual(await getDecision("0a1b", plain));
  });

  test("loses only the torn one of pretty-printed objects, and numbers its line", async () => {
    const place = scratch();
    // The first CRLF lies across the end of the first 64 KiB that are read.
    const lines = [" ".repeat(65_535), "{", '  "ts": "2026', JSON.stringify(runs[0], null, 2), "{", SKILL_LINES[1]];
    const summary = await importJournal(fileIn(place, "log.json", lines.join("\r\n")), place);
    expect(summary).toMatchObject({ added: 2, damaged: [{ line: 2 }, { line: 4 + lines[3].split("\n").length }] });
  });

  test("leaves its ids working", async () => {
    const place = scratch();
    await command(["import", fileIn(place, "council-log.jsonl", SKILL_LINES.join("\n"))], place);
    expect((await command(["outcome", "q2026-05-09", "Hired."], place)).code).toBe(0);
    expect((await command(["show", "q2026-05-09"], place)).stdout).toMatch(/Hire a glazier.*"Hired\."/s);
    expect((await command(["search", "ferry"], place)).stdout).toMatch(/^0a1b2c3d-\w+ +2026-02-03/);
    const ambiguous = await command(["outcome", "ffee0011", "Sold."], place);
    expect(ambiguous).toMatchObject({ code: 2, stderr: expect.stringMatching(/Sell the orchard.*Keep the orchard/s) });
    await expect(resume("0a1b2c3d", place)).rejects.toThrow(/no steps to go on with/);
    await expect(writeReport("0a1b2c3d", place)).rejects.toThrow(/holds no record/);
  });
});

describe("delete", () => {
  const holding = (folder, word) =>
    readdirSync(folder, { recursive: true })
      .map((name) => join(folder, name))
      .filter((path) => statSync(path).isFile() && readFileSync(path).includes(word));

  test("leaves none of the text in the store's bytes, its files or a run that was only offered it", async () => {
    const place = scratch();
    // In Cyrillic, so that neither a word nor any of its stems can turn up by chance. Upper case is the stored text.
    const frame = { decision: "Billing for ЖУРАВЛЬ?", searchWords: "ПЕРЕПЕЛКА" };
    await decide(place);
    const { id } = await decide(place, `${DECISION} ЖУРАВЛЬ. ${"Filler. ".repeat(2000)}`, { frame });
    await recordOutcome(id, { ...place, note: "ЖУРАВЛЬ left." });
    await followUp(id, "And ЖУРАВЛЬ?", { ...place, model: modelWith().model });
    await writeReport(id, { ...place, out: "copies" });
    const bystander = await decide(place, DECISION, { frame: { related: [] } });
    expect(bystander.prompts("frame")[0]).toContain("ЖУРАВЛЬ");
    const traces = () =>
      ["ЖУРАВЛЬ", "равл", "авль", "ПЕРЕПЕЛКА", "пелка"].map((word) => holding(place.cwd, word).length);
    expect(traces()).toEqual([5, 1, 1, 3, 1]);

    expect(await deleteRun(id, place)).toMatchObject({ removed: { length: 4 }, quotedBy: [] });
    expect(traces()).toEqual([0, 0, 0, 0, 0]);
    expect(await searchJournal("журавль", place)).toEqual([]);
    expect(await searchJournal("billing", place)).toHaveLength(2);
    expect((await resume(bystander.id, { ...place, model: modelWith().model, fork: true })).status).toBe("done");
  });

  test("names a run that recalled it", async () => {
    const place = scratch();
    const { id } = await decide(place);
    const later = await decide(place, DECISION, { frame: { related: ["P1"] } });
    expect((await command(["delete", id], place)).stdout).toContain(`${later.id} (recall)`);
  });

  test("touches no file that an imported entry merely names", async () => {
    const place = scratch();
    const precious = fileIn(place, "thesis.html", "mine");
    await importJournal(
      fileIn(place, "log.jsonl", JSON.stringify({ ...JSON.parse(SKILL_LINES[0]), html_path: precious })),
      place,
    );
    expect(await deleteRun("0a1b", place)).toMatchObject({ removed: [], left: [precious] });
    expect(existsSync(precious)).toBe(true);
  });
});
