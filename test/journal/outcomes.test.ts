import ICAL from "ical.js";
import { afterEach, describe, expect, test, vi } from "vitest";
import { dueReviews, getDecision, InputError, meta, recordOutcome, revisit, writeCalendar } from "../../src/index.js";
import { command, DECISION, scratch } from "../support/council.js";
import { decide, modelWith, readIn } from "./helpers.js";

afterEach(() => vi.useRealTimers());

function setDate(date) {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(`${date}T12:00:00`) });
}

describe("an entry", () => {
  test("holds each forecaster's last chances, the first picks and the dissent", async () => {
    const place = scratch();
    const answers = {
      advise: { pick: "A", chances: { A: 60, B: 40 } },
      "advise/outsider": { pick: "B", summary: "Buying is plainer." },
      review: { ballot: { pick: "A", confidence: 80, chances: { A: 70, B: 30 } } },
    };
    const { id, record } = await decide(place, DECISION, answers, { mode: "standard" });
    const { entry } = await getDecision(id.slice(0, 5), place);
    expect(entry).toMatchObject({ pick: "A", winner: "A", pooled: { A: 70, B: 30 }, files: record.files });
    expect(entry.forecasters.map(({ role }) => role)).toEqual([...Array(5).fill("advisor"), "chair", "second-chair"]);
    expect(entry.forecasters[3]).toMatchObject({ seat: "outsider", firstPick: "B", pick: "A", chances: { A: 70 } });
    expect(entry.dissenters).toEqual([{ seat: "outsider", pick: "B" }]);
    expect(entry.dissent).toEqual([{ seat: "outsider", words: "Buying is plainer." }]);
  });
});

describe("an outcome", () => {
  test("is not scored as a note, and a correction changes only what it names", async () => {
    const place = scratch();
    const { id } = await decide(place);
    await recordOutcome(id, { ...place, note: "Started." });
    expect((await meta(place)).counts.scored).toBe(0);
    await recordOutcome(id, { ...place, result: "success", chose: "buy", held: [1], failed: [2], fired: [1] });
    const { outcome, outcomes } = await recordOutcome(id, { ...place, result: "failure", failed: [1] });
    expect(outcomes.map(({ result }) => result)).toEqual([null, "success", "failure"]);
    expect(outcome).toMatchObject({
      note: "Started.",
      result: "failure",
      chose: { option: "B", label: "Buy" },
      assumptions: [0, 1].map((index) => ({ index, held: false })),
      breakers: [{ index: 0, fired: true }],
    });
    expect((await meta(place)).counts.scored).toBe(1);
  });

  test.each([
    ["advised", { option: "A", label: "Rebuild" }],
    ["b", { option: "B", label: "Buy" }],
    ["We merged with a rival", { option: null, label: "We merged with a rival" }],
    ["other: buy half", { option: null, label: "buy half" }],
  ])("takes %j as a choice", async (chose, expected) => {
    const place = scratch();
    const { id } = await decide(place);
    expect((await recordOutcome(id, { ...place, chose })).outcome.chose).toEqual(expected);
  });

  test.each([
    [{}, /nothing to record/],
    [{ result: "great" }, /success, partial, failure or void/],
    [{ chose: "Z" }, /A {2}Rebuild/],
    [{ chose: "rebuild most of it" }, /not one of the options/],
    [{ failed: [3] }, /from 1 to 2/],
    [{ held: [1], failed: [1] }, /both ways/],
    [{ note: "x".repeat(20_001) }, /20,000/],
  ])("refuses %# and stores nothing", async (report, message) => {
    const place = scratch();
    const { id } = await decide(place);
    const attempt = recordOutcome(id, { ...place, ...report });
    await expect(attempt).rejects.toThrow(message);
    await expect(attempt).rejects.toBeInstanceOf(InputError);
    expect((await getDecision(id, place)).outcomes).toEqual([]);
  });
});

describe("a review", () => {
  const frame = { reviewInDays: "30", successTest: "Invoices go out; all of them, on time." };

  test("is due from its date until a result, a later note or a revisit settles it", async () => {
    const place = scratch();
    setDate("2024-01-01");
    const ids = [];
    for (let count = 0; count < 4; count++) ids.push((await decide(place, DECISION, { frame })).id);
    await recordOutcome(ids[0], { ...place, note: "Only just begun." });
    setDate("2024-01-30");
    expect(await dueReviews(place)).toEqual([]);
    expect(await dueReviews({ ...place, all: true })).toHaveLength(4);
    setDate("2024-01-31");
    expect(await dueReviews(place)).toHaveLength(4);
    await recordOutcome(ids[1], { ...place, note: "It went well." });
    await recordOutcome(ids[2], { ...place, result: "void" });
    await revisit(ids[3], { ...place, model: modelWith().model, mode: "quick" });
    expect(await dueReviews(place)).toMatchObject([{ id: ids[0], daysOverdue: 0, successTest: frame.successTest }]);
  });

  test("becomes an all-day event whose text cannot add lines to the file", async () => {
    const place = scratch();
    expect(await writeCalendar("reviews.ics", place)).toEqual({ file: null, reviews: 0 });
    setDate("2024-12-01");
    const decision = `${"請求".repeat(50)}\r\nEND:VEVENT\nBEGIN:VEVENT a\\n; b, c?`;
    await decide(place, DECISION, { frame: { ...frame, decision } });
    await writeCalendar("reviews.ics", place);
    const text = readIn(place, "reviews.ics");
    expect(text).toContain("DTSTART;VALUE=DATE:20241231\r\nDTEND;VALUE=DATE:20250101\r\n");
    expect(text.split("\r\n").filter((line) => Buffer.byteLength(line) > 75 || /[\r\n]/.test(line))).toEqual([]);
    const events = new ICAL.Component(ICAL.parse(text)).getAllSubcomponents("vevent");
    expect(events).toHaveLength(1);
    const description = events[0].getFirstPropertyValue("description");
    for (const part of [decision.replace("\r", ""), frame.successTest, "Two engineers resign."]) {
      expect(description).toContain(part);
    }
  });

  test("is mentioned on stderr, and leaves JSON whole", async () => {
    const place = scratch();
    setDate("2024-01-01");
    const { id } = await decide(place, DECISION, { frame });
    vi.useRealTimers();
    const listed = await command(["list", "--json"], place);
    expect(JSON.parse(listed.stdout)).toHaveLength(1);
    expect(listed.stderr).toBe("1 decision is due for review: council due\n");
    expect((await command(["due"], place)).stdout).toContain("Breaker 1: Two engineers resign.");
    const recorded = await command(["outcome", id, "went", "well", "--result", "Success", "--failed", "1,2"], place);
    expect(recorded).toMatchObject({ code: 0, stderr: "" });
    expect(recorded.stdout).toContain("add --chose");
    expect((await command(["show", id], place)).stdout).toContain('assumption 2 failed; "went well"');
  });
});
