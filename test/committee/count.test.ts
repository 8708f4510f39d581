import fc from "fast-check";
import { expect, test } from "vitest";
import { CommitteeRecord } from "../../src/core/record/committee.js";
import { conveneCommittee, resume } from "../../src/index.js";
import { failure, refusal, scriptedModel } from "../../src/testing.js";
import { answerAsHost, scratch } from "../support/council.js";
import { board, IDS, MEMBERS, meet, meetingScript, QUESTION, seatOf, voting } from "./support.js";

const RUNS = { seed: 6, numRuns: 25 };
const Vote = fc.tuple(fc.constantFrom("A", "B", "C"), fc.constantFrom(40, 80));
const seated = (count) => board({ members: MEMBERS.slice(0, count) });
const failing =
  (ids) =>
  ({ step }) =>
    ids.includes(seatOf(step)) ? refusal() : undefined;

test("most votes wins, then summed confidence, and every other vote is minuted in its own words", async () => {
  const ways = new Set();
  await fc.assert(
    fc.asyncProperty(fc.array(Vote, { minLength: 2, maxLength: 5 }), async (votes) => {
      const { record } = await meet(
        { vote: voting(votes) },
        { institution: seated(votes.length), driftThreshold: 100 },
      );
      const strength = (option) => votes.reduce((sum, [pick, sure]) => sum + (pick === option ? 1000 + sure : 0), 0);
      const options = ["A", "B", "C"];
      const leaders = options.filter((option) => strength(option) === Math.max(...options.map(strength)));
      const winner = leaders.length === 1 ? leaders[0] : null;
      const outvoted = votes.flatMap(([pick], index) => (pick === winner ? [] : `The vote of seat ${index}.`));
      ways.add(record.tally.decidedBy);
      expect([record.tally.winner, record.verdict.pick]).toEqual([winner, winner]);
      expect(record.verdict.minority.map(({ words }) => words)).toEqual(outvoted);
      expect(record.dissent.filter(({ source }) => source === "ballot").map(({ words }) => words)).toEqual(outvoted);
      expect(CommitteeRecord.parse(record)).toEqual(record);
    }),
    RUNS,
  );
  expect(ways).toEqual(new Set(["votes", "confidence", "tie"]));
});

test("the speaker can neither change the winner nor break a tie", async () => {
  const speak = JSON.stringify({
    ...{ pick: "B", recommendation: "Renew, by my casting vote.", reasoning: "x", answerToCritique: "x" },
    ...{ replies: { treasurer: "" }, minority: [], actions: [], reopenIf: [] },
  });
  const held = async (second) => {
    const vote = voting([
      ["A", 70],
      ["B", second],
    ]);
    return (await meet({ speak, vote }, { institution: seated(2) })).record.verdict;
  };
  expect(await held(60)).toMatchObject({ pick: "A", minority: [{ words: "The vote of seat 1." }] });
  expect(await held(70)).toMatchObject({
    pick: null,
    confidence: null,
    recommendation: expect.stringContaining("tied"),
  });
});

test("whoever drops out at any stage is missing, and below quorum there is no outcome until a resume", async () => {
  const Some = fc.subarray(IDS, { maxLength: 3 });
  const statuses = new Set();
  await fc.assert(
    fc.asyncProperty(Some, Some, fc.nat(5), fc.nat(1), async (noPosition, noVote, critics, speakers) => {
      const firstFew = (count) => () => (count-- > 0 ? refusal() : undefined);
      const { status, id, record, place } = await meet({
        position: failing(noPosition),
        vote: failing(noVote),
        critique: firstFew(critics),
        speak: firstFew(speakers),
      });
      const present = IDS.filter((one) => !noPosition.includes(one));
      const voters = present.filter((one) => !noVote.includes(one));
      statuses.add(status);
      expect(status).toBe(voters.length >= 3 ? "done" : "stopped");
      if (status === "stopped") {
        const resumed = await resume(id, { ...place, model: scriptedModel(meetingScript()) });
        expect(resumed.record.votes).toHaveLength(present.length >= 3 ? present.length : 5);
        return;
      }
      expect(record.positions.map(({ seat }) => seat)).toEqual(present);
      expect(record.votes.map(({ seat }) => seat)).toEqual(voters);
      expect(record.critique?.seat).toBe(present[critics]);
      expect(record.verdict.speaker).toBe(voters[speakers]);
      expect(record.dropped).toHaveLength(5 - voters.length + Math.min(critics, present.length) + speakers);
      expect(record.verdict.confidence.limits.includes("seats-lost")).toBe(voters.length < 5);
    }),
    RUNS,
  );
  expect(statuses).toEqual(new Set(["done", "stopped"]));
});

test.each(["critique", "cluster", "speak"])(
  "an outage at %s stops the meeting, and a resume pays for nothing twice",
  async (stage) => {
    const stopped = await meet({ [stage]: () => failure("outage") });
    expect(stopped.stop.cause).toBe("outage");
    const model = scriptedModel(meetingScript(), { id: "scripted:other" });
    const { record } = await resume(stopped.id, { ...stopped.place, model });
    expect(record).toMatchObject({ dropped: [], critique: { seat: "chairwoman" } });
    const asked = model.calls.map(({ step }) => step.replace(/\/\d+$/, ""));
    expect(asked.filter((step) => stopped.steps.includes(step))).toEqual([stage]);
  },
);

test.each(["staged", "rounds"])(
  "a %s meeting comes out the same in whatever order a host answers",
  async (protocol) => {
    const answers = {
      vote: voting([
        ["A", 70],
        ["B", 60],
        ["B", 50],
      ]),
      "drift/vote/treasurer": { score: 90 },
    };
    const options = { protocol, seed: 1 };
    const direct = (await meet(answers, { institution: seated(3), ...options })).record;
    await fc.assert(
      fc.asyncProperty(fc.infiniteStream(fc.nat()), async (choices) => {
        const place = scratch();
        const { id } = await conveneCommittee(seated(3), QUESTION, { ...place, ...options, model: "host:test" });
        const choose = (requests) => requests[choices.next().value % requests.length];
        const { record } = await answerAsHost(id, meetingScript(answers), place, choose);
        const { tally, dissent, drift } = direct;
        expect(record).toMatchObject({
          tally,
          dissent,
          drift,
          verdict: { ...direct.verdict, speakerModel: "host:test" },
        });
      }),
      { ...RUNS, numRuns: 3 },
    );
  },
);

test("each position lands in one option that exists, and the user's options stay", async () => {
  const added = [{ label: "Share a counter" }];
  const cluster = ({ step }) => ({ added, placement: { "Advisor A": step === "cluster" ? "E" : "C" } });
  const { record, promptOf } = await meet({ cluster }, { options: ["Close", "Renew"] });
  const author = record.critique.shown[0].seat;
  expect(promptOf("cluster/2")).toContain("there is no option E");
  expect(record.options.map(({ label, proposedBy }) => [label, proposedBy])).toEqual([
    ["Close", []],
    ["Renew", []],
    ["Share a counter", [author]],
  ]);
  expect(record.positions.map(({ pick }) => pick)).toEqual(IDS.map((id) => (id === author ? "C" : "A")));
  expect(record.dissent).toMatchObject([{ seat: author, source: "position", pick: "C" }]);
});

test("a tied meeting neither agrees nor disagrees with a leaning", async () => {
  const words = "I am set on closing it";
  const select = { leaning: [{ sentence: 3, words, instead: "" }], leansTo: 1 };
  const vote = voting([
    ["A", 70],
    ["B", 70],
  ]);
  const { record } = await meet({ select, vote }, { institution: seated(2), question: `${QUESTION} ${words}.` });
  expect(record.leaning).toEqual({ withheld: [words], option: "A", councilAgreed: null });
});
