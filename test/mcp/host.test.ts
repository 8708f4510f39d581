import { expect, it } from "vitest";
import { getRun, next } from "../../src/index.js";
import { placeholderAnswer } from "../../src/testing.js";
import { DECISION, SEATS, scratch, script } from "../support/council.js";
import { connect } from "../support/mcp.js";

const schemaIn = (request) => JSON.parse(/JSON Schema of your answer:\n(.+)/.exec(request)[1]);
const stepsIn = (text) => [...text.matchAll(/^- (.+)$/gm)].map(([, step]) => step);

it("holds a Standard council whose seats fetch and submit for themselves, in pages, unseen by the caller", async () => {
  const place = scratch();
  const mcp = await connect({ ...place, env: { COUNCIL_FALLBACK_MODEL: "host:agent" } });
  const decision = `${DECISION}\n${"請求システムは毎月故障しています。".repeat(400)}`;
  const answer = script();
  const pages = [];
  let run = await mcp.call("council_start", { decision, mode: "standard" });
  const { id } = run;
  while (run.status === "waiting") {
    expect(run.text).not.toMatch(/placeholder|請求/);
    const answering = stepsIn(run.text).map(async (step) => {
      const request = await mcp.call("council_next", { id, step });
      pages.push(...request.pages);
      expect(request.text).toContain((await next(id, place)).requests.find((wanted) => wanted.step === step).prompt);
      const given = placeholderAnswer(schemaIn(request.text), await answer({ step }));
      const { text } = await mcp.call("council_submit", { id, step, answer: given });
      expect(text).toBe(`Accepted ${step}. Your part is done.`);
    });
    await Promise.all(answering);
    run = await mcp.call("council_next", { id });
  }
  expect(run.status).toBe("done");
  expect((await getRun(id, place)).record).toMatchObject({ dropped: [], reviews: SEATS.map(() => ({})) });

  const transcript = await mcp.call("council_read", { id });
  expect(transcript.pages.length).toBeGreaterThan(2);
  for (const page of [...pages, ...transcript.pages]) {
    expect(Buffer.byteLength(page.replace(/[a-z ]/g, ""))).toBeLessThan(8_000);
  }
});

it("says how to correct an answer, and which steps are wanted", async () => {
  const mcp = await connect(scratch());
  const { id } = await mcp.call("council_start", { decision: DECISION, mode: "quick", model: "host:agent" });
  const error = (pattern) => ({ isError: true, text: expect.stringMatching(pattern) });
  expect(await mcp.call("council_next", { id, step: "advise" })).toMatchObject(error(/It waits for frame/));
  expect(await mcp.call("council_submit", { id, step: "frame" })).toMatchObject(error(/Give "answer"/));
  expect(await mcp.call("council_submit", { id, step: "frame", answer: {} })).toMatchObject(error(/submit it again/));

  const { text } = await mcp.call("council_next", { id, step: "frame" });
  const answer = JSON.stringify(placeholderAnswer(schemaIn(text), await script()({ step: "frame" })));
  expect((await mcp.call("council_submit", { id, step: "frame", answer })).isError).toBe(false);
  expect((await mcp.call("council_submit", { id, step: "advise/executor", refused: true })).isError).toBe(false);
  expect(stepsIn((await mcp.call("council_wait", { id })).text)).toEqual([
    "advise/first-principles",
    "advise/red-team",
  ]);
});
