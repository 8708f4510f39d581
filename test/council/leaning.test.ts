import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { council, scratch } from "../support/council.js";

const FACTS = ["Billing fails twice a month.", "I would miss the work.", "Do we rebuild or buy?"];
const LEANING = "I'm fairly sure that zebra rebuilding is right.";
const mark = (words, sentence = 1, instead = "") => ({ leaning: [{ sentence, words, instead }], leansTo: 1 });
const later = ({ model }) => model.calls.filter(({ step }) => !/^(frame|bias)/.test(step));
const told = (result) =>
  later(result)
    .map(({ prompt }) => prompt)
    .join("\n");

test("the leaning reaches no later step, wherever it stands and in every mode", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(3), fc.constantFrom("quick", "standard", "deep", "auto"), async (place, mode) => {
      const result = await council(
        {
          frame: { ...mark(LEANING, place + 1), successTest: `It works. ${LEANING}`, gaps: [LEANING] },
          bias: { flags: [{ bias: "confirmation", signal: "sure that zebra", reframing: "Why zebra?" }] },
          chair: { confidence: 30 },
        },
        { decision: FACTS.toSpliced(place, 0, LEANING).join(" "), mode },
      );
      expect(told(result)).not.toContain("zebra");
      for (const { prompt } of later(result)) expect(prompt).toContain(FACTS.join(" "));
      expect(result.record.leaning).toEqual({ withheld: [LEANING], option: "A", councilAgreed: true });
      expect(result.record.biasFlags?.[0].withheld ?? true).toBe(true);
    }),
    { seed: 5, numRuns: 12 },
  );
});

test("only the opinion is cut from a sentence that also holds a fact", async () => {
  const result = await council(
    {
      frame: mark("My cofounder wants to sell and I don't", 1, "The founders disagree"),
      chair: { pick: "B", departure: "No." },
    },
    { decision: "My cofounder wants to sell and I don’t, with ten days left. Do we sell?" },
  );
  expect(result.record.brief.situation).toBe("The founders disagree, with ten days left. Do we sell?");
  expect(result.record.leaning.councilAgreed).toBe(false);
});

test.each([
  ["is misquoted", mark("I am quite certain", 2)],
  ["has the wrong number", mark(LEANING, 1)],
  ["comes back as its own replacement", mark(LEANING, 2, LEANING)],
])("a mark that %s still withholds it", async (_, frame) => {
  const { record } = await council({ frame }, { decision: `${FACTS[0]} ${LEANING} ${FACTS[2]}`, mode: "quick" });
  expect(record.brief.situation).toBe(`${FACTS[0]} ${FACTS[2]}`);
});

test("a leaning that runs over two sentences goes whole", async () => {
  const words = `${LEANING} Please tell me that zebra is right.`;
  const result = await council(
    { frame: mark(words, 2) },
    { decision: `${FACTS[0]} ${words} ${FACTS[2]}`, mode: "quick" },
  );
  expect(result.record.brief.situation).toBe(`${FACTS[0]} ${FACTS[2]}`);
});

test("it is withheld in Japanese, from a listed option and from a document", async () => {
  const place = scratch();
  const words = "私は継ぐべきだと確信しています。";
  writeFileSync(join(place.cwd, "notes.md"), `農園は赤字です。${words}`);
  const leaning = [
    { sentence: 2, words, instead: "" },
    { sentence: 4, words: "（本命）", instead: "" },
  ];
  const result = await council(
    { frame: { leaning, language: "ja" } },
    {
      ...place,
      decision: `貯金は600万円です。${words}どうすべきでしょうか。`,
      options: ["継ぐ（本命）", "残る"],
      context: ["notes.md"],
    },
  );
  expect(told(result)).toContain("農園は赤字です。");
  expect(told(result)).not.toMatch(/確信|本命/);
  expect(result.record.options.map(({ label }) => label)).toEqual(["継ぐ", "残る"]);
});

test("flags on the user's facts reach the advisors, and a flag that quotes nothing is dropped", async () => {
  const flags = [
    { bias: "sunk-cost", signal: "billing system is failing", reframing: "What lies ahead?" },
    { bias: "anchoring", signal: "words that were never said", reframing: "Invented" },
  ];
  const { record, promptOf } = await council({ bias: { flags } });
  expect(record.biasFlags).toEqual([{ ...flags[0], withheld: false }]);
  expect(promptOf("advise/outsider")).toContain("What lies ahead?");
});

test("a short leaning is cut wherever it ends a clause, and stays where it says something else", async () => {
  const decision = "Sell or stay? I want to sell. I want to sell more shoes. Honestly, I want to sell.";
  const { record } = await council({ frame: mark("I want to sell", 2) }, { decision, mode: "quick" });
  expect(record.brief.situation).toBe("Sell or stay? I want to sell more shoes. Honestly, .");
});

test.each([
  ["overlooks it", {}],
  ["marks it too", mark(LEANING, 2)],
])("it stays withheld when the framing after the user's answers %s", async (_, again) => {
  const { record } = await council(
    { frame: { ...mark(LEANING, 2), questions: ["Budget?"] }, "frame/clarified": again },
    { decision: `${FACTS[2]} ${LEANING}`, mode: "quick", clarify: async () => ["50k"] },
  );
  expect(record.brief.situation).toMatch(/^Do we rebuild or buy\?\s+Budget\?\n50k$/);
  expect(record.leaning).toMatchObject({ withheld: [LEANING], option: "A" });
});

test("an option that is marked whole has to be shown, and is not claimed as withheld", async () => {
  const options = ["Build it, as I really want to", "Buy"];
  const { record } = await council({ frame: mark(options[0], 2) }, { decision: FACTS[2], options, mode: "quick" });
  expect([record.options[0].label, record.leaning]).toEqual([options[0], null]);
});
