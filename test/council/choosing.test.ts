import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PLANTED, simulate } from "../../bench/meta-journals.mjs";
import { Kind } from "../../src/core/record/council.js";
import { chooseAdvisors } from "../../src/council/choosing.js";
import { followUp, meta, preview, revisit } from "../../src/index.js";
import { loadBench, loadLenses } from "../../src/library/lenses.js";
import { scriptedModel } from "../../src/testing.js";
import { fileIn } from "../journal/helpers.js";
import { journalOf } from "../meta/journal.js";
import { command, council, DECISION, SEATS, scratch, script } from "../support/council.js";

const FINANCIAL = ["red-team", "money-trail", "exposure-audit", "reference-class", "first-principles"];
const OWN = { id: "tax", name: "Tax Desk", method: "Count the tax.", sections: [{ title: "Tax", ask: "what is due" }] };
const [lenses, bench] = await Promise.all([loadLenses([], "."), loadBench()]);

const ids = (seats) => seats.map(({ id }) => id);
const chosen = (answers = {}, options = {}) =>
  council({ ...answers, frame: { kind: "financial", ...answers.frame } }, { advisors: "chosen", ...options });

describe("seating", () => {
  test("is the fixed five unless asked", async () => {
    const { record } = await council({ frame: { kind: "financial" } });
    expect(ids(record.seats)).toEqual(SEATS);
    expect(record).not.toHaveProperty("chosen");
  });

  test("follows the kind, and the record says why", async () => {
    const { record, promptOf } = await chosen();
    expect(ids(record.seats)).toEqual(FINANCIAL);
    expect(record.chosen).toEqual(FINANCIAL.map((seat, index) => ({ seat, reason: index ? "kind" : "always" })));
    expect(promptOf("advise/money-trail")).toContain("Follow the cash");
    expect(record.positions[1].analysis[0].title).toBe("Cash by option");
  });

  test("has five suited lenses for every kind, and a use for every lens", () => {
    const all = Kind.options.map((kind) => chooseAdvisors({ lenses, choice: { bench, trackRecord: [] } }, kind).chosen);
    for (const seats of all) expect(seats.map(({ reason }) => reason)).toEqual(["always", ...Array(4).fill("kind")]);
    expect(new Set(all.flat().map(({ seat }) => seat))).toEqual(new Set(ids([...lenses, ...bench])));
  });

  test("has Red Team, any specialist, five seats and three in Quick, whatever lenses declare", () => {
    const [kind, seat] = [Kind.options, ids([...lenses, ...bench])].map((values) => fc.constantFrom(...values));
    const declared = fc.array(fc.uniqueArray(kind), { minLength: 9, maxLength: 9 });
    const property = fc.property(kind, seat, declared, (kind, seat, kinds) => {
      const all = [...lenses, ...bench].map((lens, index) => ({ ...lens, kinds: kinds[index] }));
      const choice = { bench: all.slice(5), trackRecord: [{ seat, kind, outcomes: 20 }] };
      const seated = chooseAdvisors({ lenses: all.slice(0, 5), choice }, kind).lenses;
      const quick = ids(seated.filter((lens) => lens.quick));
      expect([new Set(ids(seated)).size, seated.length, quick.length]).toEqual([5, 5, 3]);
      expect(quick).toEqual(expect.arrayContaining(["red-team", seat]));
    });
    fc.assert(property, { seed: 1 });
  });

  test("gives Quick three, who keep their answers on going deeper", async () => {
    const { record, steps } = await chosen(
      { frame: { stakes: "low" }, "chair/consensus": { confidence: 30 } },
      { mode: "auto" },
    );
    expect(ids(record.escalation.earlier.seats)).toEqual(["red-team", "money-trail", "first-principles"]);
    expect(ids(record.seats)).toEqual(FINANCIAL);
    expect(steps.filter((step) => step.startsWith("advise/"))).toHaveLength(5);
    expect((await chosen({}, { mode: "quick" })).record.chosen).toHaveLength(3);
  });

  test.each([
    ["in a further seat", OWN, 6],
    ["in one of the five if it suits the kind", { ...OWN, kinds: ["Financial"] }, 5],
    ["in place of the bench's of the same id", { ...OWN, id: "absent-voices" }, 6],
  ])("has the user's lens %s", async (_name, lens, count) => {
    const { record, promptOf } = await chosen({}, { lenses: [lens] });
    expect(record.seats).toHaveLength(count);
    expect(record.chosen).toContainEqual({ seat: lens.id, reason: "added" });
    expect(promptOf(`advise/${lens.id}`)).toContain(OWN.method);
  });

  test("takes the journal's specialist, unless history is off", async () => {
    const place = await journalOf(simulate(300, 1, PLANTED));
    const { who, kind, brier } = (await meta(place)).findings.find(({ type }) => type === "specialist");
    const proven = async (kind, options = {}) =>
      (await chosen({ frame: { kind } }, { ...place, mode: "quick", ...options })).record.chosen.filter(
        ({ reason }) => reason === "track-record",
      );
    expect(await proven(kind)).toEqual([{ seat: who.seat, reason: "track-record", outcomes: brier.n }]);
    expect(await proven(kind, { history: false })).toEqual([]);
    expect(await proven("other")).toEqual([]);
  });
});

test.each(["financial", "people"])("no reviewer of a %s decision sees a bench lens's name", async (kind) => {
  const namesOf = (step) => bench.filter(({ id }) => step.endsWith(id)).flatMap((lens) => [lens.name, ...lens.aliases]);
  const advise = ({ step }) => ({ summary: `Speaking for ${namesOf(step).join(" and ")} I say buy.` });
  const { promptOf } = await chosen({ frame: { kind }, advise });
  expect(promptOf("review/red-team")).toContain("Speaking for [name removed]");
  for (const { name, aliases } of bench)
    for (const word of [name, ...aliases]) expect(promptOf("review/red-team")).not.toContain(word);
});

describe("a bench seat", () => {
  test("takes a model of its own, which a dry run lists", async () => {
    const own = scriptedModel(script(), { id: "scripted:own" });
    const options = { advisors: "chosen", seatModels: { "money-trail": own } };
    const { model, place } = await chosen({}, options);
    expect(own.calls.map(({ step }) => step)).toEqual(expect.arrayContaining(["advise/money-trail"]));
    const { recipients, seated, candidates } = await preview(DECISION, { ...place, model, ...options });
    expect(recipients.find(({ model }) => model === own.id).seats).toEqual(["Money Trail"]);
    expect([seated, candidates]).toEqual([5, 9]);
  });

  test("answers a follow-up by its method, and sits in a revisit", async () => {
    const { record, model, place } = await chosen();
    await followUp(record.id, "What of tax?", { ...place, model, seat: "money-trail" });
    expect(model.calls.at(-1).prompt).toContain("Follow the cash");
    const again = (options) => revisit(record.id, { ...place, model, changes: "The price rose.", ...options });
    expect(ids((await again()).record.seats)).toEqual(FINANCIAL);
    expect(ids((await again({ advisors: "fixed" })).record.seats)).toEqual(SEATS);
  });
});

test("the flag wins over council.yaml, and a wrong word is named", async () => {
  const place = scratch();
  fileIn(place, "council.yaml", "advisors: Chosen\n");
  const dry = (...flags) => command([DECISION, "--model", "host:test", "--dry-run", ...flags], place);
  const [configured, fixed, wrong] = await Promise.all([dry(), dry("--advisors", "fixed"), dry("--advisors", "best")]);
  expect(configured.stdout).toContain("Money Trail");
  expect(fixed.stdout).toContain("Executor");
  expect(fixed.stdout).not.toContain("Money Trail");
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining("fixed or chosen") });
});
