import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { draftInstitution, previewCommittee } from "../../src/index.js";
import { refusal, scriptedModel } from "../../src/testing.js";
import { scratch } from "../support/council.js";
import { MEMBERS, meet, QUESTION } from "./support.js";

const EXAMPLES = fileURLToPath(new URL("../../examples/institutions/", import.meta.url));
const FILE = `name: Board
maxMembers: 2
speaker: chair
members:
  - id: chair
    name: Chair
    role: Chairs
    persona: Cautious
  - id: cfo
    name: Finance
    role: Counts
    persona: Frugal
`;

function read(text, files = {}, options = {}) {
  const place = scratch();
  mkdirSync(join(place.cwd, "the board"));
  for (const [name, content] of Object.entries({ "the board/board.yaml": text, ...files }))
    writeFileSync(join(place.cwd, name), content);
  return previewCommittee("the board/board.yaml", QUESTION, { ...place, model: "host:test", ...options });
}

describe("an institution's file", () => {
  test.each(readdirSync(EXAMPLES).filter((name) => name.endsWith(".yaml")))(
    "the example %s holds a meeting",
    async (name) => {
      const { record } = await meet({}, { institution: join(EXAMPLES, name) });
      expect([record.votes.length, record.evidence.skipped]).toEqual([5, []]);
    },
  );

  test.each([
    ["id: cfo", "id: chair", /line 9: .*two members have the id "chair"/],
    ["id: cfo", "id: finance/lead", /line 9: .*lower-case letters/],
    ["speaker: chair", "speaker: boss", /line 3: .*Use one of chair, cfo/],
    ["maxMembers: 2", "maxMembers: five", /line 2: .*whole number from 1 to 30/],
    ["maxMembers: 2", "maxMembers: 0", /line 2: .*whole number from 1 to 30/],
    ["    persona: Frugal\n", "", /line 9: .*persona is missing/],
    ["role: Counts", "role: Counts\n    reserch: x.md", /line 12: .*"reserch".*spelling/],
    ["role: Counts", "role: Counts\n    model: sonnet", /line 12: .*provider:model/],
    ["role: Counts", "role: Counts\n    research: [gone.md]", /research of cfo.*gone\.md/],
    ["persona: Frugal", "persona: Frugal: very", /line 12: .*in quotes/],
    [FILE, "just some notes", /line 1: .*needs "name:" and "members:"/],
  ])("%j as %j is refused with its place and the remedy", async (right, wrong, message) => {
    await expect(read(FILE.replace(right, wrong))).rejects.toThrow(message);
  });

  test("capitals, quoted numbers, empty keys and Windows line ends change nothing", async () => {
    const typed = FILE.replace("id: cfo", "id: CFO\n    research:\n    model:").replace(
      "speaker: chair",
      "speaker: Chair",
    );
    expect(await read(`\ufeff${typed.replace(": 2", ': "2"').replaceAll("\n", "\r\n")}`)).toEqual(await read(FILE));
  });

  test("research is found beside the file, secrets stay out, and a path out of the folder is announced", async () => {
    const notices = [];
    const files = { "the board/own.md": "Ours.", "the board/.env": "A=1", "far.md": "Far.", "all.md": "All." };
    const { documents, skipped } = await read(`${FILE}    research: [own.md, .env, ../far.md]\n`, files, {
      context: ["all.md"],
      onEvent: ({ message }) => notices.push(message),
    });
    expect(documents.map(({ name, readers }) => `${name}: ${readers}`)).toEqual([
      "all.md: Chair,Finance",
      "own.md: Finance",
      "../far.md: Finance",
    ]);
    expect(skipped).toMatchObject([{ name: ".env" }]);
    expect(notices).toContainEqual(expect.stringContaining("Finance reads ../far.md, from outside"));
  });

  test("two files never share a name, and a common paper is nobody's own", async () => {
    const files = { "the board/notes.md": "Private.", "notes.md": "Common.", "the board/both.md": "Both." };
    const { documents } = await read(`${FILE}    research: [notes.md, both.md]\n`, files, {
      context: ["notes.md", "the board/both.md"],
    });
    expect(documents.map(({ name, readers }) => `${name}: ${readers}`)).toEqual([
      "notes.md: Chair,Finance",
      "the board/both.md: Chair,Finance",
      "the board/notes.md: Finance",
    ]);
  });

  test("a member's model cannot add a provider to a configured one", async () => {
    const files = { "council.yaml": "model: ollama:mine\ncommittee: { protocol: Rounds }" };
    const preview = await read(`${FILE}    model: openai:gpt-5\n`, files, { model: undefined });
    expect(preview).toMatchObject({
      protocol: "rounds",
      mode: null,
      seated: 2,
      recipients: [{ model: "ollama:mine" }],
    });
  });

  test("one that is too large is refused before it is decoded", async () => {
    await expect(read(Buffer.alloc(4_000_001, 0xc0))).rejects.toThrow("longer than 1,000,000 characters");
  });
});

describe("drafting", () => {
  const members = [MEMBERS[0], { ...MEMBERS[1], persona: 'Says: "no" #always\n- id: intruder' }];
  const draft = { name: "Trustees", speaker: "chairwoman", members };

  test("a draft that would not read is sent back, and the file holds a meeting", async () => {
    const place = scratch();
    const model = scriptedModel(({ step }) => (step === "draft" ? { ...draft, speaker: "nobody" } : draft));
    const { file } = await draftInstitution("new/trustees.yaml", "A charity's trustees", { ...place, model });
    expect(model.calls[1].prompt).toContain("no member has the id");
    expect((await meet({}, { institution: file })).record.seats).toMatchObject(members);
  });

  test("a file that appears meanwhile is not overwritten, and the draft is not lost", async () => {
    const place = scratch();
    const path = join(place.cwd, "x.yaml");
    const model = scriptedModel(() => {
      writeFileSync(path, "mine");
      return draft;
    });
    await expect(draftInstitution(path, "Trustees", { ...place, model })).rejects.toThrow("name: Trustees");
    await expect(draftInstitution(path, "Trustees", { ...place, model })).rejects.toThrow("exists already");
    expect([readFileSync(path, "utf8"), model.calls.length]).toEqual(["mine", 1]);
  });

  test("no answer, no file", async () => {
    const place = scratch();
    const { status } = await draftInstitution("x.yaml", "Trustees", {
      ...place,
      model: scriptedModel(() => refusal()),
    });
    expect([status, existsSync(join(place.cwd, "x.yaml"))]).toEqual(["stopped", false]);
  });
});
