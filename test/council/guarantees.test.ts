import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { getRun, listRuns, resume } from "../../src/index.js";
import { failure, refusal, scriptedModel } from "../../src/testing.js";
import { council, SEATS, scratch, script } from "../support/council.js";

const seatOf = ({ step }) => step.split("/")[1];
const markOf = (seat) => `mark${SEATS.indexOf(seat)}x`;

/** Fills every free text of an answer with one marker. */
function marked(schema, marker) {
  if (schema.properties) {
    return Object.fromEntries(Object.entries(schema.properties).map(([key, child]) => [key, marked(child, marker)]));
  }
  if (schema.type === "array") return [marked(schema.items, marker)];
  return schema.type === "string" && !schema.enum ? marker : undefined;
}

const markedAdvice = (call) => ({
  ...marked(call.schema, markOf(seatOf(call))),
  analysis: marked(call.schema.properties.analysis, "lensonly"),
});

describe("isolation", () => {
  test.each([
    ["quick", "low"],
    ["standard", "medium"],
  ])("no first position sees another, even after going deeper from %s", async (from, stakes) => {
    const { record, model } = await council(
      { frame: { stakes }, advise: (call) => ({ ...markedAdvice(call), pick: "new" }), chair: { confidence: 20 } },
      { mode: "auto" },
    );
    expect(record.escalation.earlier.mode).toBe(from);
    const asked = model.calls.filter(({ step }) => step.startsWith("advise/"));
    expect(asked).toHaveLength(from === "quick" ? 5 : 10);
    for (const call of asked) {
      const seen = SEATS.filter((seat) => call.prompt.includes(markOf(seat)));
      expect(seen).toEqual(call.step.endsWith("/deep") ? [seatOf(call)] : []);
    }
  });

  test("neither chair sees the other, and the defender sees the attack", async () => {
    const { promptOf } = await council({
      prosecute: { sharedBlindSpot: "the attack" },
      "chair/consensus": { reasoning: "first chair's words" },
      "chair/dissent": { argument: "second chair's words" },
    });
    expect(promptOf("defend")).toContain("the attack");
    expect(promptOf("chair/consensus")).not.toContain("second chair's words");
    expect(promptOf("chair/dissent")).not.toContain("first chair's words");
    expect(promptOf("dissent")).toMatch(/first chair's words.*second chair's words/s);
  });
});

describe("blinding", () => {
  test("a reviewer sees every other position, in an order of its own, and no lens's layout", async () => {
    await fc.assert(
      fc.asyncProperty(fc.integer(), async (seed) => {
        const { record, promptOf } = await council({ advise: markedAdvice }, { seed });
        const orders = SEATS.map((seat) => [...new Set(promptOf(`review/${seat}`).match(/mark\dx/g))]);
        for (const [index, seat] of SEATS.entries()) {
          expect(orders[index].toSorted()).toEqual(SEATS.filter((other) => other !== seat).map(markOf));
          expect(promptOf(`review/${seat}`)).not.toMatch(/lensonly|Failure modes|Feasibility|scripted:test/);
          expect(record.reviews[index].shown.map((shown) => markOf(shown.seat))).toEqual(orders[index]);
        }
        expect(new Set(orders.map(([first]) => first)).size).toBe(5);
      }),
      { seed: 1, numRuns: 5 },
    );
  });

  test("authors who name themselves are scrubbed, in proposals too", async () => {
    const boast =
      "As the Red Team, and as Claude Sonnet 5.5 (acme-7b), the EXECUTOR and a first-principles Outsider, I say buy.";
    const { promptOf } = await council(
      { advise: (call) => ({ ...marked(call.schema, boast), pick: "new" }) },
      { modelOptions: { id: "acme:acme-7b" } },
    );
    for (const seat of SEATS) {
      expect(promptOf(`review/${seat}`)).toContain("I say buy.");
      expect(promptOf(`review/${seat}`)).not.toMatch(/red.team|claude|sonnet|acme|executor|first.principles|outsider/i);
    }
  });

  test("a name that the decision is about stays, except where an author introduces itself", async () => {
    const { promptOf } = await council(
      { advise: { summary: "As Claude, I have looked. The cheaper one for this workload is Claude." } },
      { decision: "Should our product run on Claude or Gemini?" },
    );
    expect(promptOf("review/outsider")).toContain("I have looked. The cheaper one for this workload is Claude.");
    expect(promptOf("review/outsider")).not.toContain("As Claude");
  });
});

describe("arithmetic is code", () => {
  const ballot = fc.record({
    pick: fc.constantFrom("A", "B", "C"),
    confidence: fc.constantFrom(40, 60, 80),
    chances: fc.record({ A: fc.nat(100), B: fc.nat(100), C: fc.nat(100) }),
  });

  test("the count follows the ballots, whatever the chair says", async () => {
    const tie = ["A", "A", "B", "B", "C"].map((pick) => ({ pick, confidence: 60, chances: { A: 1, B: 2, C: 3 } }));
    await fc.assert(
      fc.asyncProperty(fc.array(ballot, { minLength: 5, maxLength: 5 }), async (ballots) => {
        const { record } = await council(
          {
            review: (call) => ({ ballot: ballots[SEATS.indexOf(seatOf(call))] }),
            "chair/consensus": { pick: "C", departure: "I know better.", reasoning: "C won five to none." },
          },
          { options: ["One", "Two", "Three"] },
        );
        const strength = (id) =>
          ballots.filter(({ pick }) => pick === id).reduce((n, one) => n + 1000 + one.confidence, 0);
        const best = Math.max(...["A", "B", "C"].map(strength));
        const leaders = ["A", "B", "C"].filter((id) => strength(id) === best);
        expect(record.tally.winner).toBe(leaders.length === 1 ? leaders[0] : null);
        expect(record.tally.tied).toEqual(leaders.length === 1 ? [] : leaders);
        expect(record.verdict.chance).toBe(ballots.map(({ chances }) => chances.C).sort((a, b) => a - b)[2]);
        expect(record.verdict.departure).toBe(record.tally.winner === "C" ? null : "I know better.");
      }),
      { seed: 2, numRuns: 15, examples: [[tie]] },
    );
  });

  test("feasibility and decision science are computed from the models' inputs", async () => {
    const { record } = await council(
      {
        "advise/executor": { feasibility: { ratings: { B: { reach: 8, impact: 5, confidence: 50, effort: 4 } } } },
        science: {
          scenarios: [
            { name: "Boom", probability: 60, payoffs: { A: 100, B: 40, C: 30 } },
            { name: "Bust", probability: 40, payoffs: { A: -50, B: 20, C: 20 } },
          ],
          unknowns: [
            { question: "Idle?", yesIn: [1, 2] },
            { question: "Boom?", yesIn: [1] },
          ],
        },
      },
      { mode: "deep", options: ["Bold", "Safe", "Worse"] },
    );
    expect(record.positions.at(-1).feasibility.scores[0]).toMatchObject({ option: "B", score: 5 });
    expect(record.science.options).toEqual([
      { option: "A", expectedValue: 40, worstCase: -50, maxRegret: 70, dominatedBy: [] },
      { option: "B", expectedValue: 32, worstCase: 20, maxRegret: 60, dominatedBy: [] },
      { option: "C", expectedValue: 26, worstCase: 20, maxRegret: 70, dominatedBy: ["B"] },
    ]);
    expect(record.science.flips.find(({ scenario }) => scenario === "Boom")).toMatchObject({
      to: "B",
      at: expect.closeTo(700 / 13),
    });
    expect(record.science.unknowns.map(({ question, value }) => [question, value])).toEqual([
      ["Boom?", 28],
      ["Idle?", 0],
    ]);
  });
});

describe("dissent survives", () => {
  test("every losing position and ballot reaches the record and the report in its own words", async () => {
    const picks = fc.array(fc.constantFrom("A", "B"), { minLength: 5, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(picks, picks, fc.constantFrom("A", "B"), async (first, second, final) => {
        const index = (call) => SEATS.indexOf(seatOf(call));
        const { record } = await council({
          advise: (call) => ({ pick: first[index(call)], summary: `position ${index(call)} words` }),
          review: (call) => ({ ballot: { pick: second[index(call)], reason: `ballot ${index(call)} words` } }),
          "chair/consensus": { pick: final, departure: "Because.", reasoning: "Everyone agreed." },
        });
        const lost = (all, kind) => all.flatMap((pick, seat) => (pick === final ? [] : `${kind} ${seat} words`));
        const expected = [...lost(first, "position"), ...lost(second, "ballot")];
        expect(record.dissent.map(({ words }) => words)).toEqual(expected);
        const report = readFileSync(record.files.report, "utf8");
        for (const words of expected) expect(report).toContain(words);
      }),
      { seed: 3, numRuns: 10 },
    );
  });

  test("a position given up on going deeper is still there", async () => {
    const { record } = await council(
      { "advise/outsider": { pick: "B", summary: "Buy it." }, "chair/consensus": { confidence: 10 } },
      { mode: "auto" },
    );
    expect(record.dissent).toMatchObject([{ seat: "outsider", source: "earlier-position", words: "Buy it." }]);
  });
});

describe("nothing is invented", () => {
  test("a seat that fails has no position and no vote, and below a quorum there is no verdict", async () => {
    const mishap = fc.constantFrom(undefined, undefined, "not JSON", refusal(), failure("outage"), failure("rejected"));
    await fc.assert(
      fc.asyncProperty(fc.array(mishap, { minLength: 5, maxLength: 5 }), async (mishaps) => {
        const result = await council({
          advise: (call) => mishaps[SEATS.indexOf(seatOf(call))],
          chair: { confidence: 95 },
        });
        const present = SEATS.filter((_, index) => mishaps[index] === undefined);
        if (present.length < 3) {
          expect(result.status).toBe("stopped");
          expect(result.steps).not.toContain("chair/consensus");
          return;
        }
        const { positions, tally, dropped, verdict } = result.record;
        expect(positions.map(({ seat }) => seat)).toEqual(present);
        expect(tally.ballots).toBe(present.length);
        expect(dropped.map(seatOf).toSorted()).toEqual(SEATS.filter((seat) => !present.includes(seat)).toSorted());
        expect(verdict.confidence.level).toBe(present.length === 5 ? "high" : "medium");
      }),
      {
        seed: 4,
        numRuns: 25,
        examples: [[Array(5).fill(undefined)], [["x", refusal(), undefined, undefined, undefined]]],
      },
    );
  });
});

describe("nothing is lost", () => {
  test("an answer is in the store before the next step is asked, and is never asked for twice", async () => {
    const stored = [];
    const place = scratch();
    const first = await council(
      {
        "chair/consensus": async () => {
          const { log } = await getRun((await listRuns(place))[0].id, place);
          stored.push(...log.filter(({ type }) => type === "replied").map(({ step }) => step));
          return failure("credit");
        },
      },
      { ...place, mode: "quick" },
    );
    expect(first.status).toBe("stopped");
    expect(stored.toSorted()).toEqual(["advise/executor", "advise/first-principles", "advise/red-team", "frame"]);

    const model = scriptedModel(script());
    expect((await resume(first.id, { ...place, model })).status).toBe("done");
    expect(model.calls.map(({ step }) => step)).toEqual(["chair/consensus/2"]);
  });
});
