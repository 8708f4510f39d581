import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { RunRecord } from "../src/core/record/index.js";

test("the published JSON Schema is the record's own: run `npm run schema` after a change", () => {
  const { title: _, ...published } = JSON.parse(readFileSync("schema/record.schema.json", "utf8"));
  expect(published).toEqual(z.toJSONSchema(RunRecord, { io: "input", reused: "ref" }));
});
