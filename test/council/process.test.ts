import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { RunRecord } from "../../src/core/record/index.js";
import { convene, InputError } from "../../src/index.js";
import { scriptedModel } from "../../src/testing.js";
import { council, DECISION, SEATS, scratch, script } from "../support/council.js";

const each = (stage) => SEATS.map((seat) => `${stage}/${seat}`);
const split = { "advise/outsider": { pick: "B" } };
const ENDING = ["prosecute", "defend", "chair/consensus", "chair/dissent", "dissent"];

describe("modes", () => {
  test.each([
    ["quick", ["frame", "advise/red-team", "advise/first-principles", "advise/executor", "chair/consensus"]],
    ["standard", ["frame", "bias", ...each("advise"), ...each("review"), ...ENDING]],
    ["deep", ["frame", "bias", ...each("advise"), ...each("review"), "science", ...ENDING]],
  ])("%s takes its steps and gives a record that fits the schema", async (mode, steps) => {
    const result = await council({}, { mode });
    expect(result.steps.toSorted()).toEqual(steps.toSorted());
    expect(RunRecord.parse(result.record)).toEqual(result.record);
    expect(result.record.usage.calls).toBe(steps.length);
  });

  test.each([
    ["low", "easy", "quick"],
    ["medium", "costly", "standard"],
    ["high", "costly", "standard"],
    ["high", "irreversible", "deep"],
  ])("stakes %s and undoing %s choose %s", async (stakes, reversibility, mode) => {
    expect((await council({ frame: { stakes, reversibility } }, { mode: "auto" })).record.mode).toBe(mode);
  });

  test.each([
    ["Lisbon or Porto? quick", "quick", "Lisbon or Porto?"],
    ["Sell or stay. Deep", "deep", "Sell or stay."],
    ["継ぐべきでしょうか。quick", "quick", "継ぐべきでしょうか。"],
    ["Should we go broad or deep", "standard", "Should we go broad or deep"],
    ["Should we keep config.quick", "standard", "Should we keep config.quick"],
  ])("%s is held in %s", async (decision, mode, question) => {
    expect((await council({}, { decision, mode: undefined })).record).toMatchObject({ mode, question });
  });

  test.each([
    ["unanimous first picks", { review: { consensus: 1 } }, true],
    ["a consensus of 4", { ...split, review: { consensus: 4 } }, true],
    ["a split", { ...split, review: { consensus: 4 }, "review/outsider": { consensus: 3 } }, false],
  ])("Standard after %s: debate is %#", async (_, answers, debated) => {
    expect((await council(answers)).record.debate !== null).toBe(debated);
  });

  test("Standard does decision science on request", async () => {
    expect((await council({}, { science: true })).record.science.options).toHaveLength(2);
  });
});

describe("going deeper", () => {
  const clash = { resolved: false };
  test.each([
    ["chair-unsure", { chair: { confidence: 49 } }],
    ["advisors-unsure", { advise: { confidence: 49 } }],
    ["unresolved-clashes", { chair: { clashes: [clash, clash] } }],
  ])("happens once on %s, and keeps the work done", async (reason, answers) => {
    const { record, steps } = await council({ frame: { stakes: "low" }, ...answers }, { mode: "auto" });
    expect(record).toMatchObject({ mode: "standard", escalation: { reasons: [reason], earlier: { mode: "quick" } } });
    expect(steps.filter((step) => /^(advise|chair\/cons)/.test(step)).toSorted()).toEqual(
      [...each("advise"), "chair/consensus", "chair/consensus/standard"].toSorted(),
    );
  });

  test("a named mode is respected, and the deeper one offered", async () => {
    const { record } = await council({ chair: { confidence: 20 } }, { mode: "quick" });
    expect(record).toMatchObject({ mode: "quick", escalation: null, verdict: { deeperMode: "standard" } });
  });
});

describe("confidence", () => {
  const lacking = (decisive) => ({ "advise/executor": { feasibility: { missingFacts: [{ decisive }] } } });
  const scattered = {
    "advise/red-team": { pick: "B" },
    "advise/outsider": { pick: "B" },
    "advise/executor": { pick: "new" },
  };
  test.each([
    [[], lacking(false), 90],
    [["missing-fact"], lacking(true), 74],
    [["no-first-majority"], scattered, 74],
    [["against-the-count"], { review: { ballot: { pick: "B" } } }, 74],
    [["seats-lost"], { "review/outsider": "no" }, 74],
  ])("with the limits %j", async (limits, answers, value) => {
    const { record } = await council({ ...answers, chair: { confidence: 90, departure: "Cash." } });
    expect(record.verdict.confidence).toMatchObject({ chair: 90, value, limits });
  });
});

describe("options", () => {
  const propose = (label, chance) => ({ pick: "new", proposal: { label }, chances: { new: chance } });

  test("proposals that mean the same share one vote count, and the user's options all stay", async () => {
    const { record } = await council(
      {
        "advise/red-team": propose("Trial first", 60),
        "advise/first-principles": propose("Buy, really", 10),
        "advise/executor": propose("Pilot it", 80),
        options: { N1: "N1", N2: "B", N3: "N1" },
        chair: { pick: "C" },
      },
      { mode: "quick" },
    );
    expect(record.options.map(({ label, proposedBy }) => [label, proposedBy])).toEqual([
      ["Rebuild", []],
      ["Buy", []],
      ["Trial first", ["red-team", "executor"]],
    ]);
    expect(record.tally.rows[0]).toMatchObject({ option: "C", votes: 2, chance: 70, estimates: 2 });
  });

  test("one proposal needs no merging, and look-alike options are told apart by id", async () => {
    const { record, steps } = await council(
      { advise: { pick: "B" }, "advise/executor": propose("Option A", 50), chair: { pick: "B" } },
      { mode: "quick", options: ["Option A", "Option D"] },
    );
    expect(steps).not.toContain("options");
    expect(record.positions.map(({ pick }) => pick)).toEqual(["B", "B", "C"]);
  });
});

describe("triage", () => {
  test("what is no decision is declined before any advisor is paid", async () => {
    const { status, record, steps } = await council({ frame: { triage: "fact", reply: "5432." } }, { mode: "auto" });
    expect([status, record.declined, record.files.report]).toEqual([
      "declined",
      { kind: "fact", reply: "5432." },
      null,
    ]);
    expect(steps.filter((step) => step !== "bias")).toEqual(["frame"]);
  });

  test("force leaves framing no way to decline", async () => {
    const { model } = await council({}, { force: true, mode: "quick" });
    expect(model.calls[0].schema.properties.triage.enum).toEqual(["decision"]);
  });

  const vague = { frame: { questions: ["How much?", "Since when?", "Who?", "Why?"] } };

  test("a vague decision gets one round of three questions", async () => {
    const rounds = [];
    const clarify = async (questions) => {
      rounds.push(questions);
      return ["5% a month", "", ""];
    };
    const { promptOf } = await council(vague, { clarify, mode: "quick" });
    expect(rounds).toEqual([["How much?", "Since when?", "Who?"]]);
    expect(promptOf("advise/executor")).toContain("How much?\n5% a month");
  });

  test("with nobody to ask, the gaps become stated unknowns", async () => {
    expect((await council(vague, { mode: "quick" })).record.brief.gaps).toContain("How much?");
  });
});

describe("seats", () => {
  test("take the models in turn, unless given their own", async () => {
    const [one, two, own, chair] = ["one", "two", "own", "chair"].map((name) =>
      scriptedModel(script(), { id: `m:${name}` }),
    );
    const options = {
      ...scratch(),
      mode: "standard",
      model: [one, two],
      chairModel: chair,
      seatModels: { outsider: own },
    };
    const { record } = await convene(DECISION, options);
    expect(record.seats.map(({ model }) => model)).toEqual(["m:one", "m:two", "m:two", "m:own", "m:one"]);
    expect(own.calls.map(({ step }) => step)).toEqual(["advise/outsider", "review/outsider"]);
    expect(record.verdict.chairModel).toBe("m:chair");
  });

  test("a lens file adds a seat or replaces one", async () => {
    const place = scratch();
    writeFileSync(
      join(place.cwd, "lens.yaml"),
      "id: executor\nname: 弁護士\nmethod: Read the contract.\nsections:\n  - { title: 条項, ask: the clauses, list: true }\n",
    );
    const added = {
      id: "ethicist",
      name: "Ethicist",
      method: "Who is harmed?",
      sections: [{ title: "Harms", ask: "who" }],
    };
    const { record, promptOf } = await council({}, { ...place, lenses: ["lens.yaml", added] });
    expect(record.seats.map(({ name }) => name).slice(4)).toEqual(["弁護士", "Ethicist"]);
    expect(record.positions[4].analysis).toMatchObject([{ title: "条項", shape: "list" }]);
    expect(promptOf("advise/executor")).toContain("Read the contract.");
  });

  test("a mistake in a lens file gets its line", async () => {
    const place = scratch();
    writeFileSync(join(place.cwd, "lens.yaml"), "id: law\nname: Law\nmethd: Read.\nsections: [{ title: A, ask: b }]\n");
    await expect(council({}, { ...place, lenses: ["lens.yaml"] })).rejects.toThrow(/line 3: .*"methd"/);
  });
});

test.each([
  [{ decision: "  " }, /no decision/],
  [{ decision: "x".repeat(100_001) }, /--context/],
  [{ options: ["Buy", "Buy"] }, /twice/],
  [{ mode: "fast" }, /quick/],
  [{ model: "gpt-6" }, /provider:model/],
  [{ model: "anthropic:claude-sonnet-5-5" }, /ANTHROPIC_API_KEY/],
  [{ model: ["host:me", "ollama:x"] }, /Do not mix/],
  [{ seatModels: { jester: "ollama:x" } }, /no seat "jester"/],
  [{ budget: Number.NaN }, /US dollars/],
  [{ budget: 1, modelOptions: { price: null } }, /price of scripted:test is unknown/],
])("bad input %# is refused with a remedy", async (options, message) => {
  const error = await council({}, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("a lens pasted from a chat, with a fence, no-break spaces and old line ends, is read", async () => {
  const place = scratch();
  const lines = [
    "```yaml",
    "id:\u00a0law",
    "name: Law",
    "method: Read.",
    "sections:",
    "\u00a0\u00a0- { title: A, ask: b }",
    "```",
  ];
  writeFileSync(join(place.cwd, "lens.yaml"), lines.join("\r"));
  expect((await council({}, { ...place, lenses: ["lens.yaml"] })).record.seats.at(-1).id).toBe("law");
});
