import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listRuns, preview, resume } from "../../src/index.js";
import { failure, scriptedModel } from "../../src/testing.js";
import { council, DECISION, SEATS, scratch, script } from "../support/council.js";

const CLAUSE = "The vendor may double its fee on thirty days’ notice.";

function papers(files = {}) {
  const place = scratch();
  mkdirSync(join(place.cwd, "papers"));
  for (const [name, text] of Object.entries({ "terms.md": `# Terms\n\n${CLAUSE}\n`, ...files })) {
    writeFileSync(join(place.cwd, "papers", name), text);
  }
  return { ...place, context: ["papers"] };
}

function minutes(fact) {
  const entries = Array.from(
    { length: 30_000 },
    (_, n) =>
      `Meeting ${n}: the group noted item ${n % 97} on the car park and the canteen, and agreed to return to it.\n`,
  );
  return entries.toSpliced(15_000, 0, `${fact}\n`).join("\n");
}

test("a true quotation gets its place, and an invented one is marked for reviewers, chairs and the reader", async () => {
  const citations = [
    { source: "terms", quote: "double its fee on  thirty days' notice" },
    { source: "papers/terms.md", quote: "The fee is fixed for ten years." },
  ];
  const { record, promptOf } = await council({ "advise/red-team": { citations } }, papers());
  expect(record.positions[0].citations).toMatchObject([
    { source: "papers/terms.md", place: "line 3" },
    { place: null },
  ]);
  for (const step of ["review/outsider", "prosecute", "chair/consensus", "chair/dissent"]) {
    expect(promptOf(step)).toMatch(/Checked, in papers\/terms\.md at line 3.*NOT FOUND[^\n]*fixed for ten years/s);
  }
  expect(readFileSync(record.files.report, "utf8")).toMatch(/not found/i);
  expect(record.evidence.given.map(({ whole }) => whole)).toEqual(SEATS.map(() => true));
});

test("a fact in the middle of 3 MB of minutes reaches every advisor, and the record says that they got passages", async () => {
  const fact = "Dana reported that the only engineer who understands billing leaves in May.";
  const text = minutes(fact);
  expect(text.length).toBeGreaterThan(3_000_000);
  const { record, promptOf } = await council(
    {},
    { ...papers({ "minutes.txt": text }), modelOptions: { contextTokens: 16_000 } },
  );
  for (const seat of SEATS) expect(promptOf(`advise/${seat}`)).toContain(fact);
  expect(record.evidence.given.map(({ whole, parts }) => [whole, parts.length > 0])).toEqual(
    SEATS.map(() => [false, true]),
  );
});

test("a resumed run does not need the files", async () => {
  const place = papers();
  const { id } = await council({ advise: failure("credit") }, place);
  rmSync(join(place.cwd, "papers"), { recursive: true });
  const model = scriptedModel(script());
  await resume(id, { ...place, model });
  expect(model.calls[0].prompt).toContain(CLAUSE);
});

test("each seat's research is its own, and only research may use the web", async () => {
  const research = ({ step }) => ({
    queries: ["vendor fee"],
    findings: [{ finding: `found by ${step}`, url: "https://example.org/a" }],
  });
  const options = { ...papers(), modelOptions: { searchesWeb: true } };
  const { record, model, promptOf } = await council({ research }, { ...options, research: true });
  expect(model.calls.filter(({ webSearch }) => webSearch).map(({ step }) => step)).toEqual(
    SEATS.map((seat) => `research/${seat}`),
  );
  for (const seat of SEATS)
    expect(promptOf(`advise/${seat}`).match(/found by \S+/g)).toEqual([`found by research/${seat}`]);
  expect(record.evidence.research[0]).toMatchObject({
    passages: [{ source: "papers/terms.md" }],
    web: [{ confirmed: false }],
  });

  const unasked = await council({}, options);
  expect(unasked.model.calls.filter(({ webSearch, step }) => webSearch || step.startsWith("research"))).toEqual([]);
});

test("a secret is left out and said so, and a dry run lists the rest without sending or storing it", async () => {
  const place = papers({ ".env": "TOKEN=hunter2hunter2" });
  const model = scriptedModel();
  const notices = [];
  const listed = await preview(DECISION, { ...place, model, onEvent: ({ message }) => notices.push(message) });
  expect(listed).toMatchObject({
    documents: [{ name: "papers/terms.md" }],
    skipped: [{ name: "papers/.env" }],
    webSearch: false,
  });
  expect([model.calls, await listRuns(place), notices]).toEqual([[], [], [expect.stringContaining("papers/.env")]]);
  expect(JSON.stringify((await council({}, place)).model.calls)).not.toContain("hunter2");
});

test("whoever weighs the advisors' claims gets the documents too, unless they had to be cut into passages", async () => {
  const readersOf = async (text) => {
    const uploads = [{ name: "lease.txt", bytes: new TextEncoder().encode(text) }];
    const { model } = await council({}, { uploads, modelOptions: { contextTokens: 32_000 } });
    return [
      ...new Set(
        model.calls
          .filter(({ prompt }) => prompt.includes('lease.txt"') || prompt.includes("lease.txt, "))
          .map(({ step }) => step.split("/")[0]),
      ),
    ];
  };
  expect(await readersOf("Notice is due by 31 March.")).toEqual(["advise", "review", "prosecute", "defend", "chair"]);
  expect(await readersOf("Our billing system is failing again.\n".repeat(5_000))).toEqual(["advise"]);
});
