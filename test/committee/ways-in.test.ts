import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { searchJournal } from "../../src/index.js";
import { placeholderAnswer } from "../../src/testing.js";
import { answerAsHost, command, scratch } from "../support/council.js";
import { connect } from "../support/mcp.js";
import { board, MEMBERS, meetingScript, QUESTION } from "./support.js";

function withBoard() {
  const place = scratch();
  writeFileSync(join(place.cwd, "board.yaml"), JSON.stringify(board({ members: MEMBERS.slice(0, 2) })));
  return place;
}

test("meetings started by separate commands have different critics, and enter the journal", async () => {
  const place = withBoard();
  const args = ["committee", "board.yaml", "-", "--model", "host:test", "--json"];
  const started = await Promise.all([1, 2].map(() => command(args, place, QUESTION)));
  const ids = started.map(({ stdout }) => JSON.parse(stdout).id);
  const critics = [];
  for (const id of ids) critics.push((await answerAsHost(id, meetingScript(), place)).record.critique.seat);
  expect(critics.sort()).toEqual(["chairwoman", "treasurer"]);
  expect(JSON.stringify(await searchJournal("branch", place))).toContain(ids[0]);
});

test.each([
  [["--protocol", "secret"], /staged.*rounds/],
  [["--rounds", "3"], /--protocol rounds/],
  [["--drift-threshold", "101"], /100/],
])("%j is bad usage", async (flags, message) => {
  const result = await command(["committee", "board.yaml", QUESTION, "--model", "host:test", ...flags], withBoard());
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test("a host drafts a file that the committee command reads", async () => {
  const place = scratch();
  const draft = ["draft", "new.yaml", "A charity's trustees"];
  const [request] = JSON.parse((await command([...draft, "--model", "host:test", "--json"], place)).stdout).requests;
  const answer = JSON.stringify(placeholderAnswer(request.schema, board()));
  expect((await command([...draft, "--answer", "-"], place, answer)).code).toBe(0);
  const { stdout } = await command(["committee", "new.yaml", QUESTION, "--model", "host:test", "--dry-run"], place);
  expect(stdout).toContain("Yuki Brandvold");
});

test("an agent holds a meeting over MCP", async () => {
  const place = withBoard();
  const mcp = await connect(place);
  const { id } = await mcp.call("council_committee", { file: "board.yaml", question: QUESTION, model: "host:agent" });
  await mcp.settle(id);
  await answerAsHost(id, meetingScript({ speak: { recommendation: "Close it in June." } }), place);
  expect((await mcp.call("council_wait", { id })).text).toContain("Close it in June.");
});
