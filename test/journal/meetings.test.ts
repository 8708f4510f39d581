import { expect, test } from "vitest";
import {
  deleteRun,
  exportJournal,
  followUp,
  getDecision,
  importJournal,
  recordOutcome,
  revisit,
} from "../../src/index.js";
import { IDS, meet, QUESTION, voting } from "../committee/support.js";
import { scratch } from "../support/council.js";
import { decide, readIn } from "./helpers.js";

test("a meeting enters the journal, is recalled by a council, and is exported and deleted like one", async () => {
  const vote = voting(IDS.map((_, index) => (index === 0 ? ["B", 60] : ["A", 80])));
  const { id, record, place } = await meet({ vote });
  const { entry } = await recordOutcome(id, { ...place, result: "success", chose: "advised", note: "Savers stayed." });
  expect(entry).toMatchObject({ source: "committee", pick: "A", winner: "A", mode: null });
  expect(entry.forecasters.map(({ role, pick }) => [role, pick])).toEqual(
    record.votes.map(({ pick }) => ["member", pick]),
  );
  expect(entry.dissenters).toContainEqual({ seat: IDS[0], pick: "B" });
  const later = await decide(place, QUESTION, { frame: { related: ["P1"] } });
  expect(later.prompts("advise")[0]).toContain("Savers stayed.");
  await expect(revisit(id, place)).rejects.toThrow(/council committee/);
  await expect(followUp(id, "Why?", place)).rejects.toThrow(/Only a council/);

  await exportJournal("meeting.md", { ...place, id });
  expect(readIn(place, "meeting.md")).toContain("Accepted");
  const other = scratch();
  await importJournal((await exportJournal("all.jsonl", place)).file, other);
  expect(await getDecision(id, other)).toEqual(await getDecision(id, place));
  expect((await deleteRun(id, place)).removed).toEqual([record.files.report, record.files.transcript]);
});
