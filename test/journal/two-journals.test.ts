import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { deleteRun, exportJournal, importJournal } from "../../src/index.js";
import { council, scratch } from "../support/council.js";

test("deleting an imported run leaves the reports of the journal that it came from", async () => {
  const { id, record, place } = await council({}, { mode: "quick" });
  const [file, other] = [join(place.cwd, "new folder", "journal.jsonl"), scratch()];
  await exportJournal(file, place);
  await importJournal(file, other);
  expect(await deleteRun(id, other)).toMatchObject({ removed: [], left: Object.values(record.files) });
  expect(existsSync(record.files.report)).toBe(true);
});
