import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { previewCommittee, resume } from "../../src/index.js";
import { failure, refusal, scriptedModel } from "../../src/testing.js";
import { scratch } from "../support/council.js";
import { board, IDS, MEMBERS, meet, meetingScript, QUESTION } from "./support.js";

const ids = (members) => members.map(({ id }) => id);
const relevance = Object.fromEntries(IDS.map((id, index) => [id, { score: index * 10, reason: `Reason ${index}` }]));

describe("who sits", () => {
  test("the speaker and the most relevant, and the record names the others", async () => {
    const { record, stepsHolding } = await meet({ select: { relevance } }, { institution: board({ maxMembers: 3 }) });
    expect(ids(record.seats)).toEqual(["chairwoman", "registrar", "surveyor"]);
    expect(record.unseated).toMatchObject([{ id: "treasurer", relevance: { reason: "Reason 1" } }, { id: "advocate" }]);
    expect(stepsHolding("PERSONA1")).toEqual([]);
  });

  test.each(["staged", "rounds"])("a single decision-maker answers alone under %s", async (protocol) => {
    const position = { pick: "other", otherLabel: "Sublet", recommendation: "Sublet half of it." };
    const institution = board({ maxMembers: 1 });
    const { record, steps } = await meet({ select: { relevance }, position }, { institution, protocol });
    expect(steps).toEqual(["select", "position/surveyor", "drift/position/surveyor"]);
    expect(record).toMatchObject({ tally: null, verdict: { pick: "D", recommendation: "Sublet half of it." } });
    expect(record.options[3].label).toBe("Sublet");
  });

  test("the critic rotates within an institution, and a dry run or another body's meeting takes no turn", async () => {
    const place = scratch();
    const institution = board({ members: MEMBERS.slice(0, 3) });
    const critics = [];
    for (const _ of [1, 2, 3, 4]) {
      await previewCommittee(institution, QUESTION, { ...place, model: "host:test" });
      await meet({}, { place, institution: { ...institution, name: "Another board" } });
      critics.push((await meet({}, { place, institution })).record.critique.seat);
    }
    expect(critics).toEqual(["chairwoman", "treasurer", "advocate", "chairwoman"]);
  });
});

describe("persona drift", () => {
  test.each([
    ["position/treasurer", "stance", (record) => record.positions[1].stance],
    ["critique", "question", (record) => record.critique.question],
    ["vote/treasurer", "reason", (record) => record.votes[1].reason],
  ])("%s is asked once more, the second answer counts and both are kept", async (step, field, counted) => {
    const { record, steps, promptOf } = await meet({
      [step]: { [field]: "FIRST" },
      [`drift/${step}`]: { score: 51, reason: "Forgets the reserves." },
      [`${step}/again`]: { [field]: "SECOND" },
    });
    expect(counted(record)).toBe("SECOND");
    expect(steps.filter((one) => one.includes("again"))).toEqual([`${step}/again`]);
    expect(promptOf(`${step}/again`)).toContain("Forgets the reserves.");
    expect(record.drift.checks.find((check) => check.step === step).askedAgain).toEqual({
      first: expect.stringContaining("FIRST"),
      second: expect.stringContaining("SECOND"),
    });
  });

  test.each([
    ["the check is refused", { drift: () => refusal() }],
    ["the check cannot be reached", { "drift/vote/treasurer": () => failure("outage") }],
    ["the second answer fails", { drift: { score: 99 }, "vote/treasurer/again": "not JSON" }],
  ])("nobody loses their seat when %s", async (_, answers) => {
    const { record } = await meet({ vote: { reason: "FIRST" }, ...answers });
    expect(record.votes.map(({ reason }) => reason)).toEqual(IDS.map(() => "FIRST"));
    expect(record.verdict.confidence.limits).toEqual([]);
  });

  test("the threshold and the protocol are settings that options override", async () => {
    const place = scratch();
    mkdirSync(place.home);
    writeFileSync(join(place.home, "config.yaml"), "committee: { driftThreshold: 80, protocol: rounds }");
    const count = async (word, options) => {
      const { steps } = await meet({ drift: { score: 80 } }, { place, protocol: "staged", ...options });
      return steps.filter((step) => step.includes(word)).length;
    };
    expect((await meet({}, { place })).record.protocol).toBe("rounds");
    expect(await count("again", {})).toBe(0);
    expect(await count("again", { driftThreshold: 79 })).toBe(11);
    expect(await count("drift", { driftThreshold: 100 })).toBe(0);
  });
});

describe("rounds", () => {
  test("members write in turn, and one who fails stays out", async () => {
    const { record } = await meet({ "round/2/chairwoman": () => refusal() }, { protocol: "rounds", rounds: 3 });
    const inRound = (round) => record.remarks.filter((one) => one.round === round).map(({ seat }) => seat);
    expect([1, 2, 3].map(inRound)).toEqual([IDS, IDS.slice(1), IDS.slice(1)]);
    expect(record.verdict).toMatchObject({ speaker: "treasurer", standsInFor: ["chairwoman"] });
  });

  test("below quorum it stops, and a resume asks only the member who broke it", async () => {
    const round = ({ step }) => (/chairwoman|treasurer|registrar/.test(step) ? refusal() : undefined);
    const stopped = await meet({ round }, { protocol: "rounds", rounds: 1 });
    const model = scriptedModel(meetingScript());
    const resumed = await resume(stopped.id, { ...stopped.place, model });
    expect([stopped.status, resumed.status]).toEqual(["stopped", "done"]);
    expect(model.calls.map(({ step }) => step)).toEqual(["round/1/registrar/2", "round/1/surveyor", "speak"]);
  });
});

describe("a model that the file asks for", () => {
  const institution = board({ members: [MEMBERS[0], { ...MEMBERS[1], model: "openai:theirs" }] });
  test.each([
    [{ model: "host:agent" }, ["host:agent"]],
    [{ model: "ollama:mine" }, ["ollama:mine"]],
    [{ env: { COUNCIL_MODEL: "ollama:mine" } }, ["ollama:mine"]],
    [{ model: "openai:mine" }, ["openai:mine", "openai:theirs"]],
    [{ model: "openai:mine", seatModels: { treasurer: "ollama:own" } }, ["openai:mine", "ollama:own"]],
    [{}, [expect.stringMatching(/^local:/), "openai:theirs"]],
  ])("with %j, the meeting goes to %j", async (options, models) => {
    const { recipients } = await previewCommittee(institution, QUESTION, { ...scratch(), ...options });
    expect(recipients.map(({ model }) => model)).toEqual(models);
  });
});

test("a meeting that never starts leaves the critic's turn", async () => {
  const place = scratch();
  await expect(meet({}, { place, model: "openai:gpt-5" })).rejects.toThrow("OPENAI_API_KEY");
  await expect(meet({}, { place, files: { taken: "" }, out: "taken/reports" })).rejects.toThrow("--out");
  const critic = ({ steps }) => steps.find((step) => step.startsWith("critique"));
  expect(critic(await meet({}, { place }))).toBe(critic(await meet()));
});
