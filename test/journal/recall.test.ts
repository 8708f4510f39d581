import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  deleteRun,
  dueReviews,
  exportJournal,
  followUp,
  getDecision,
  importJournal,
  listRuns,
  meta,
  next,
  preview,
  recordOutcome,
  resume,
  revisit,
  searchJournal,
  submit,
} from "../../src/index.js";
import { answerAsHost, command, DECISION, scratch, script } from "../support/council.js";
import { provider } from "../support/provider.js";
import { decide, fileIn, modelWith, readIn, SKILL_LINES, VERDICT } from "./helpers.js";

const LEANING = "I am quietly certain that rebuilding wins";
const leaning = { leaning: [{ sentence: 3, words: LEANING, instead: "" }], leansTo: 1 };
const offered = async (text, options) =>
  (await preview(text, { model: "host:x", ...options })).history.map(({ id }) => id);

describe("recall", () => {
  test("gives the advisors and the report what framing keeps, and nothing else", async () => {
    const place = scratch();
    const past = await decide(place);
    await recordOutcome(past.id, { ...place, note: "It overran by a year.", result: "failure", failed: [2] });
    const kept = await decide(place, "Billing again: what now?", { frame: { related: ["P1"] } });
    for (const text of [VERDICT.recommendation, "It overran by a year.", "Volumes are flat."]) {
      expect(kept.prompts("advise").filter((prompt) => prompt.includes(text))).toHaveLength(3);
      expect(readFileSync(kept.record.files.report, "utf8")).toContain(text);
    }
    const unrelated = await decide(place, "Billing again: what now?", { frame: { related: [] } });
    expect(unrelated.prompts("frame")[0]).toContain("Rebuild billing, or buy it?");
    expect(unrelated.prompts().join()).not.toContain("overran");
    expect(await offered("Billing again?", { ...place, history: false })).toEqual([]);
  });

  test.each([
    ["Sollen wir den Mietvertrag verlängern?", "Mietverträge"],
    ["倉庫の賃貸契約を更新すべきか？", "賃貸"],
    ["هل نجدد عقد الإيجار؟", "إيجار"],
    ["Should we extend the lease?", 'leasing" OR (x NEAR*'],
  ])("search finds %s", async (question, words) => {
    const place = scratch();
    const { id } = await decide(place, question);
    await decide(place, "Should we sell the fish farm?");
    expect((await searchJournal(words, place)).map((run) => run.id)).toEqual([id]);
    expect(await searchJournal("zebrafish", place)).toEqual([]);
  });

  test("finds a decision by framing's search words, which no seat or report has", async () => {
    const [place, other] = [scratch(), scratch()];
    const searchWords = `xylograph, 請求書、xylograph,, ${LEANING}`;
    const frame = { ...leaning, searchWords };
    const first = await decide(place, `${DECISION} ${LEANING}.`, { frame }, { mode: "deep" });
    const { id, record } = first;
    expect(record.brief.searchWords).toEqual(["xylograph", "請求書"]);
    await importJournal((await exportJournal("all.jsonl", place)).file, other);
    for (const where of [place, other]) expect(await offered("Xylographs?", where)).toEqual([id]);

    const later = await decide(place, DECISION, { frame: { related: ["P1"] } });
    expect(later.record.history).toMatchObject([{ id }]);
    const { model, prompts } = modelWith();
    await revisit(id, { ...place, model, changes: "Prices fell." });
    await followUp(id, "Why?", { ...place, model });
    const report = readFileSync(record.files.report, "utf8");
    expect([...first.prompts(), ...later.prompts(), ...prompts(), report].join()).not.toContain("xylograph");
  });

  test("leaves out the trial model's runs, as do meta and reviews", async () => {
    const [first, place] = [scratch(), scratch()];
    const { id } = await decide(first);
    await exportJournal("all.jsonl", first);
    await importJournal(
      fileIn(place, "all.jsonl", readIn(first, "all.jsonl").replaceAll('"trial":false', '"trial":true')),
      place,
    );
    expect(await dueReviews({ ...place, all: true })).toEqual([]);
    await recordOutcome(id, { ...place, result: "success", chose: "A" });
    expect([await offered(DECISION, first), await offered(DECISION, place)]).toEqual([[id], []]);
    expect((await meta(place)).counts.decisions).toBe(0);
    expect(await searchJournal("billing", place)).toHaveLength(1);
  });

  test("carries no withheld leaning to a later council, a revisit or a follow-up", async () => {
    const place = scratch();
    fileIn(place, "notes.txt", `Invoices fail monthly. ${LEANING}.`);
    const bias = { flags: [{ bias: "confirmation", signal: LEANING, reframing: `Doubt that ${LEANING}.` }] };
    const options = { context: ["notes.txt"], mode: "standard" };
    const { id, record } = await decide(place, `${DECISION} ${LEANING}.`, { frame: leaning, bias }, options);
    expect(record.leaning.withheld).toEqual([LEANING]);
    await recordOutcome(id, { ...place, note: `As I said, ${LEANING}. It shipped.` });
    const later = await decide(place, DECISION, { frame: { related: ["P1"] } });
    const { model, prompts } = modelWith();
    await revisit(id, { ...place, model, changes: "Prices fell." });
    await followUp(id, "Why?", { ...place, model });
    const all = [later.prompts("advise"), prompts("advise"), prompts("follow-up")];
    for (const some of all) expect(some[0]).toContain("It shipped.");
    expect([...later.prompts(), ...prompts()].join()).not.toContain("quietly certain");
  });

  test("a revisit hands the withheld leaning on to its own revisits, notes and follow-ups", async () => {
    const place = scratch();
    const context = [fileIn(place, "notes.txt", `Invoices fail monthly. ${LEANING}.`)];
    const first = await decide(place, `${DECISION} ${LEANING}.`, { frame: leaning }, { context });
    const { model, prompts } = modelWith();
    const { id } = await revisit(first.id, { ...place, model, changes: "Prices fell." });
    await recordOutcome(id, { ...place, note: `As I said, ${LEANING}. It shipped.` });
    await followUp(id, `Why? ${LEANING}.`, { ...place, model });
    await revisit(id, { ...place, model, context });
    expect(prompts().join()).toContain("It shipped.");
    expect(prompts().join()).not.toContain("quietly certain");
  });
});

describe("a project's own journal", () => {
  test("is apart from every other, outside the project, and holds in its subfolders", async () => {
    const place = scratch();
    const [one, two, nested] = ["one", "two", "one/vendor"].map((name) => ({ ...place, cwd: join(place.cwd, name) }));
    for (const project of [one, two, nested]) mkdirSync(project.cwd);
    for (const project of [one, two]) fileIn(project, "council.yaml", "journal: project\n");
    fileIn(nested, "council.yaml", "mode: quick\n");
    const shared = await decide(place);
    const { id, record } = await decide(nested);
    const seen = await Promise.all([one, two, place].map((where) => offered(DECISION, where)));
    expect(seen).toEqual([[id], [], [shared.id]]);
    expect(record.files.report.startsWith(join(place.home, "projects"))).toBe(true);
    expect(readdirSync(one.cwd, { recursive: true })).toHaveLength(3);
    fileIn(two, "council.yaml", "journal: ../one\n");
    await expect(listRuns(two)).rejects.toThrow(/line 1: journal: write "project"/);
  });
});

describe("a revisit", () => {
  test("keeps the documents and lenses without their files, and shows what moved", async () => {
    const place = scratch();
    const lens =
      "{ id: actuary, name: Actuary, method: Price the tail., quick: true, sections: [{ title: T, ask: A }] }";
    const files = [fileIn(place, "quote.txt", "The vendor quotes 4711 a month."), fileIn(place, "lens.yaml", lens)];
    const advise = { pick: "A", chances: { A: 70, B: 40 } };
    const first = await decide(place, DECISION, { advise }, { context: [files[0]], lenses: [files[1]] });
    for (const file of files) rmSync(file);
    await recordOutcome(first.id, { ...place, failed: [1] });
    const assumptions = [VERDICT.assumptions[1], { assumption: "The vendor lasts.", check: "Ask.", heldBy: [] }];
    const { model, prompts } = modelWith({
      advise: { pick: "B", chances: { A: 30, B: 65 } },
      "chair/consensus": { pick: "B", assumptions },
    });
    const { id, record } = await revisit(first.id, { ...place, model, changes: "Both engineers left." });
    for (const text of ["4711", "Price the tail.", "Both engineers left."]) {
      expect(prompts("advise/actuary")[0]).toContain(text);
    }
    expect(record).toMatchObject({ revisits: first.id, mode: "quick", history: [{ id: first.id }] });
    expect(record.moved).toMatchObject({
      samePick: false,
      before: { pick: "Rebuild", recommendation: VERDICT.recommendation },
      chances: [
        { label: "Rebuild", before: 70, after: 30 },
        { label: "Buy", before: 40, after: 65 },
      ],
      assumptions: {
        kept: ["Volumes are flat."],
        failed: ["The team stays."],
        dropped: [],
        added: ["The vendor lasts."],
      },
    });
    expect(readFileSync(record.files.report, "utf8")).toContain("The recommended option has changed.");
    expect((await command(["show", id], place)).stdout).toContain("Buy · 40% → 65%");
  });

  test("goes one mode deeper on the same models, and finishes after the earlier run is deleted", async () => {
    const place = scratch();
    const first = await decide(place, DECISION, {}, { model: "host:agent" });
    await answerAsHost(first.id, script(), place);
    const { id, status } = await revisit(first.id, place);
    expect(status).toBe("waiting");
    const fork = await resume(id, { ...place, fork: true });
    const { quotedBy } = await deleteRun(first.id, place);
    expect(new Set(quotedBy)).toEqual(
      new Set([
        { id, as: "revisit" },
        { id: fork.id, as: "fork" },
      ]),
    );
    await deleteRun(id, place);
    const { record } = await answerAsHost(fork.id, script(), place);
    expect(record).toMatchObject({ mode: "standard", revisits: first.id, moved: { samePick: true } });
  });

  test("of an imported entry needs the question", async () => {
    const place = scratch();
    await importJournal(fileIn(place, "log.jsonl", SKILL_LINES[0]), place);
    const { model, prompts } = modelWith();
    await expect(revisit("0a1b2c3d", { ...place, model })).rejects.toThrow(/State the decision/);
    await revisit("0a1b2c3d", { ...place, model, changes: "Should we reopen the route?" });
    expect(prompts("advise")[0]).toContain("closed in May");
  });
});

describe("a follow-up", () => {
  test("is asked of one seat with the record, stored, and never paid for twice", async () => {
    const place = scratch();
    const { id } = await decide(place, DECISION, { "advise/executor": { summary: "Start with the ledger." } });
    const { model, prompts } = modelWith({ "follow-up": { answer: "Because of churn." } });
    const ask = (text) => followUp(id, text, { ...place, model, seat: "Red Team" });
    expect(await ask("Why?")).toMatchObject({ status: "done", seat: "red-team", answer: "Because of churn." });
    await ask("Why?");
    await ask("And then?");
    expect(prompts()).toHaveLength(2);
    for (const text of ["as Red Team", "Start with the ledger.", VERDICT.recommendation, "Because of churn."]) {
      expect(prompts()[1]).toContain(text);
    }
    expect((await getDecision(id, place)).followUps.map(({ question }) => question)).toEqual(["Why?", "And then?"]);
    await expect(followUp(id, "Why?", { ...place, seat: "outsider" })).rejects.toThrow(/chair, red-team/);
  });

  test("that gets no usable answer stops, and goes on when asked again", async () => {
    const place = scratch();
    const { id } = await decide(place);
    const ask = (answer) => followUp(id, "Why?", { ...place, model: modelWith({ "follow-up": answer }).model });
    expect((await ask("nonsense")).status).toBe("stopped");
    expect((await listRuns(place))[0].status).toBe("done");
    expect(await ask({ answer: "Cost." })).toMatchObject({ step: "follow-up/1", answer: "Cost." });
  });

  test("goes to the seat's own provider, under a budget of its own", async () => {
    const { place, steps } = await provider(({ step }) => (step === "follow-up/1" ? '{"answer": "Cost."}' : undefined));
    const { id } = await decide(place, DECISION, {}, { model: "anthropic:claude-sonnet-4-5" });
    const ask = (budget) => command(["follow-up", id, "-", "--budget", budget], place, "Why?");
    expect(await ask("0.001")).toMatchObject({ code: 1, stdout: "" });
    expect(steps()).not.toContain("follow-up/1");
    expect(await ask("1")).toMatchObject({ code: 0, stdout: "Chair:\n\nCost.\n" });
  });

  test("is answered by a host through next and submit", async () => {
    const place = scratch();
    const { id } = await decide(place);
    const args = ["follow-up", id, "Why not buy?", "--model", "host:agent"];
    const started = JSON.parse((await command([...args, "--json"], place)).stdout);
    expect(started).toMatchObject({ id, status: "waiting", requests: [{ step: "follow-up/1" }] });
    expect((await next(id, place)).requests).toEqual(started.requests);
    expect((await submit(id, "follow-up/1", { reply: "x" }, place)).outcome).toBe("invalid");
    const accepted = await submit(id, "follow-up/1", { answer: "Lock-in." }, place);
    expect(accepted).toMatchObject({ outcome: "accepted", run: { status: "done" } });
    expect((await command(args, place)).stdout).toBe("Chair:\n\nLock-in.\n");
  });
});
