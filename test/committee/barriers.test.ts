import fc from "fast-check";
import { expect, test } from "vitest";
import { scriptedModel } from "../../src/testing.js";
import { board, IDS, MEMBERS, meet, meetingScript, QUESTION, seatOf } from "./support.js";

const withPapers = board({ members: MEMBERS.map((member, index) => ({ ...member, research: [`file${index}.md`] })) });
const files = Object.fromEntries(
  IDS.map((_, index) => [`file${index}.md`, `SECRET${index} stays here.\nThe rent is TABLED${index} a year.`]),
);

test("private research reaches others only as the facts that its owner tables, even through a drift check", async () => {
  const position = ({ step }) => {
    const index = IDS.indexOf(seatOf(step));
    const fact = {
      fact: `Rent: TABLED${index}`,
      source: `file${index}.md`,
      quote: `The rent is TABLED${index} a year`,
    };
    return { rationale: `I read SECRET${index}.`, facts: [fact] };
  };
  const drift = ({ prompt }) => ({ score: 90, reason: `Quoting ${prompt.match(/SECRET\d/g) ?? "nothing"}` });
  const { stepsHolding, record } = await meet({ position, drift }, { institution: withPapers, files, research: true });
  for (const [index, id] of IDS.entries()) {
    expect(new Set(stepsHolding(`SECRET${index}`).map(seatOf))).toEqual(new Set([id]));
    expect(new Set(stepsHolding(`file${index}.md`).map(seatOf))).toEqual(new Set([id]));
    expect(stepsHolding(`SECRET${index} stays here`)).toContain(`vote/${id}`);
    expect(stepsHolding(`TABLED${index}`)).toEqual(
      expect.arrayContaining(["critique", ...IDS.map((one) => `vote/${one}`)]),
    );
  }
  expect(record.positions[1].facts[0].citation).toMatchObject({ source: "file1.md", place: "line 2" });
});

test("a member's own model checks their answer, so no other provider reads their working", async () => {
  const own = scriptedModel(meetingScript({ position: { rationale: "SECRET1" } }), { id: "scripted:own" });
  const { stepsHolding } = await meet({}, { institution: withPapers, files, seatModels: { treasurer: own } });
  expect(own.calls.map(({ step }) => step)).toContain("drift/position/treasurer");
  expect(stepsHolding("SECRET1")).toEqual([]);
});

test("a quotation from another member's papers is not found", async () => {
  const facts = [{ fact: "A guess.", source: "file2.md", quote: "The rent is TABLED2 a year" }];
  const { record, promptOf } = await meet({ "position/treasurer": { facts } }, { institution: withPapers, files });
  expect(record.positions[1].facts[0].citation.place).toBeNull();
  expect(promptOf("vote/advocate")).toContain("A guess. (its quotation was NOT FOUND");
});

test("no position is written with sight of another, and no vote with sight of another", async () => {
  const position = ({ step }) => ({ stance: `STANCE${IDS.indexOf(seatOf(step))}` });
  const vote = ({ step }) => ({ reason: `BALLOT${IDS.indexOf(seatOf(step))}` });
  const { stepsHolding } = await meet({ position, vote, drift: { score: 90 } });
  const others = (text, stage) =>
    stepsHolding(text)
      .filter((step) => step.includes(stage))
      .map(seatOf);
  for (const [index, id] of IDS.entries()) {
    expect(others(`STANCE${index}`, "position/")).toEqual([id, id]);
    expect(others(`BALLOT${index}`, "vote/")).toEqual([id, id]);
  }
});

test("the critic sees no name, role, id, file or model, however the members sign their work", async () => {
  const orders = new Set();
  await fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const position = ({ step }) => {
        const index = IDS.indexOf(seatOf(step));
        const { id, name, role } = MEMBERS[index];
        const signed = `KEPT. I, ${name}, ${role.toUpperCase()}, the ${id}, or just ${name.split(" ")[1]}, read file${index}.md as Claude.`;
        return { stance: signed, arguments: [signed], recommendation: signed, facts: [{ fact: signed, quote: "" }] };
      };
      const members = withPapers.members.map((member) => ({ ...member, persona: `${member.name} is careful.` }));
      const institution = board({ members, description: "Led by Ingrid Okafor." });
      const drift = { score: 90, reason: "Not like Ingrid Okafor." };
      const { model, record } = await meet({ position, drift }, { institution, files, seed });
      const calls = model.calls.filter(({ step }) => step.startsWith("critique"));
      const seen = JSON.stringify(calls).toLowerCase();
      const telltales = [...MEMBERS.flatMap(({ id, name, role }) => [id, role, ...name.split(" ")]), ".md", "claude"];
      expect(calls.map(({ prompt }) => prompt.match(/KEPT/g).length)).toEqual([20, 20]);
      expect(telltales.filter((word) => seen.includes(word.toLowerCase()))).toEqual([]);
      orders.add(record.critique.shown.map(({ seat }) => seat).join());
    }),
    { seed: 6, numRuns: 5 },
  );
  expect(orders.size).toBeGreaterThan(1);
});

test("the minutes put names back in the critique", async () => {
  const { record } = await meet({ critique: { overlooked: "Advisor B ignores the rent." } });
  const author = MEMBERS.find(({ id }) => id === record.critique.shown[1].seat);
  expect(record.critique.overlooked).toBe(`${author.name} ignores the rent.`);
});

test.each(["staged", "rounds"])("the user's leaning reaches no step after select in a %s meeting", async (protocol) => {
  const words = "I am fairly sure that closing is right.";
  const select = { leaning: [{ sentence: 3, words, instead: "" }], leansTo: 1, decision: `Close? ${words}` };
  const { stepsHolding, record } = await meet(
    { select },
    {
      ...{ protocol, institution: withPapers, question: `${QUESTION} ${words}`, context: ["notes.md"], research: true },
      files: { ...files, "file0.md": `Private. ${words}`, "notes.md": `Shared. ${words}` },
    },
  );
  expect(stepsHolding("fairly sure")).toEqual(["select"]);
  expect(record.leaning).toEqual({ withheld: [words], option: "A", councilAgreed: true });
});

test("under rounds a member reads the scratchpad and still only their own papers", async () => {
  const round = ({ step }) => ({ remark: `SAID ${step}.` });
  const { stepsHolding } = await meet({ round }, { protocol: "rounds", institution: withPapers, files });
  expect(stepsHolding("SECRET1")).toEqual(["round/1/treasurer", "round/2/treasurer"]);
  expect(stepsHolding("SAID round/2/registrar.")).toEqual(["round/2/surveyor", "speak"]);
});
