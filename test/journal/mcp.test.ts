import { expect, test } from "vitest";
import { answerAsHost, DECISION, scratch, script } from "../support/council.js";
import { connect } from "../support/mcp.js";
import { decide, fileIn, SKILL_LINES, VERDICT } from "./helpers.js";

test("an agent keeps the whole journal over MCP", async () => {
  const place = scratch();
  const answers = script({ "chair/consensus": VERDICT });
  const { id } = await decide(place, DECISION, {}, { model: "host:agent" });
  await answerAsHost(id, answers, place);
  const mcp = await connect(place);
  const said = async (name, args = {}) => (await mcp.call(`council_${name}`, args)).text;

  expect(await said("search", { text: "billing" })).toContain(id);
  expect(await said("due", { all: true })).toContain("Two engineers resign.");
  expect(await said("due", { calendar: "reviews.ics" })).toContain("Wrote 1 review");
  expect(await said("outcome", { id, result: "failure", chose: "A", failed: [2] })).toContain("assumption 2 failed");
  expect(await said("decision", { id })).toContain("2. Volumes are flat.");
  expect(await said("meta")).toContain("council-meta.html");

  expect(await said("follow_up", { id, question: "Why?" })).toContain("follow-up/1");
  expect(await said("next", { id, step: "follow-up/1" })).toContain("You chaired this council");
  await said("submit", { id, step: "follow-up/1", answer: '{"answer": "Lock-in."}' });
  expect(await said("follow_up", { id, question: "Why?" })).toContain("Chair:\n\nLock-in.");

  const again = await mcp.call("council_revisit", { id, changes: "Prices fell." });
  await answerAsHost(again.id, answers, place);
  expect(await said("wait", { id: again.id })).toContain("What moved");

  expect(await said("export", { id, format: "adr" })).toContain("# Rebuild billing");
  expect(await said("export", { file: "reviews.ics" })).toContain("exists already");
  expect(await said("import", { file: fileIn(place, "log.jsonl", SKILL_LINES.join("\n")) })).toBe("Added 4 runs.");
  for (const tool of ["wait", "read"]) expect(await said(tool, { id: "0a1b2c3d" })).toContain("council_decision");
  expect(await said("delete", { id })).toContain(`${again.id} (revisit)`);
}, 60_000);
