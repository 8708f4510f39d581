import fc from "fast-check";
import { parseHTML } from "linkedom";
import { marked } from "marked";
import { expect, test } from "vitest";
import type { LogEvent } from "../../src/core/log.js";
import { renderTranscript } from "../../src/views/transcript.js";
import { answered, council, declined, logOf, MARKUP, troubled, withText } from "./fixtures.js";

const parsed = (markdown: string) => parseHTML(`<html><body>${marked.parse(markdown)}</body></html>`).document.body;
const stepsIn = (markdown: string) => [...markdown.matchAll(/^`([^`]+)` · /gm)].map((match) => match[1]);

const ORDER = [
  ...["frame", "frame/clarified", "bias", "research/outsider", "advise/red-team", "advise/outsider", "advise/executor"],
  ...["options", "review/red-team", "review/executor", "science", "prosecute", "defend"],
  ...["chair/consensus", "chair/consensus/stand-in", "chair/dissent", "dissent"],
];

test("steps are in process order, whatever order they arrived in", () => {
  const expected = renderTranscript(council(), logOf(ORDER.map((step) => answered(step))));
  expect(stepsIn(expected)).toEqual(ORDER);
  fc.assert(
    fc.property(fc.shuffledSubarray(ORDER, { minLength: ORDER.length }), (steps) => {
      expect(renderTranscript(council(), logOf(steps.map((step) => answered(step))))).toBe(expected);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test("after escalation, new steps follow the first verdict even though they have no suffix", () => {
  const record = council();
  const escalation = {
    reasons: ["chair-unsure" as const],
    earlier: { ...record, mode: "quick" as const, reviews: [] },
  };
  const steps = ["frame", "advise/executor", "chair/consensus", "advise/outsider", "options", "review/executor"];
  const log = logOf([...steps, "chair/dissent", "chair/consensus/standard"].map((step) => answered(step)));
  const [quick = "", standard = ""] = renderTranscript({ ...record, mode: "standard", escalation }, log).split(
    "## Standard council",
  );
  expect(stepsIn(quick)).toEqual(steps.slice(0, 3));
  expect(stepsIn(standard)).toEqual([...steps.slice(3), "chair/consensus/standard", "chair/dissent"]);
});

test("the blinding is revealed, and option ids are spelt out", () => {
  const record = council();
  const review = { ranking: ["POS-4", "POS-1"], weakPoint: "POS-4 ignores the rent.", ballot: { pick: "B" } };
  const text = renderTranscript(record, logOf([answered("review/red-team", review)]));
  expect(text).toContain("POS-1 was Executor; POS-2 was Outsider");
  expect(text).toContain("POS-4 (First Principles) ignores the rent.");
  expect(text).toContain(`**Pick:** B (${record.options[1]?.label}`);
});

test("failures, repairs, drop-outs and stops are shown, and raw replies are not", () => {
  const call = {
    step: "advise/outsider",
    attempt: 1,
    model: "openai:gpt-5",
    usage: null,
    costUsd: null,
    milliseconds: 9,
  };
  const events: LogEvent[] = [
    { type: "failed", ...call, kind: "rate-limit", message: "Too many requests." },
    { type: "waiting", step: call.step, milliseconds: 4000, reason: "Asked to wait." },
    { type: "stopped", cause: "cancelled", message: "Stopped by the user." },
    {
      type: "replied",
      ...call,
      fingerprint: "",
      text: "<think>private</think>",
      finish: "stop",
      sources: [],
      omitted: [],
    },
    { type: "faulted", step: call.step, attempt: 1, problems: ["The pick is missing."] },
    answered(call.step, { summary: "Stay put." }, 2),
    { type: "dropped", step: "advise/executor", model: "openai:gpt-5", cause: "refused", reason: "It would not say." },
  ];
  const text = renderTranscript(council(), logOf(events));
  expect(text).toMatch(/Too many requests.*Waited 4 s.*pick is missing.*Attempt 2 was accepted.*Stay put/s);
  expect(text).toMatch(/Dropped out \(refused\).*It would not say.*Stopped by the user/s);
  expect(text).not.toContain("private");
});

test("each quotation is marked as found or not", () => {
  const text = renderTranscript(council(), logOf([answered("advise/red-team")]));
  expect(text).toMatch(/Found in papers\/lease.pdf, page 3.*Not found in papers\/invented.md/s);
});

test("another protocol's steps and nested answers are readable", () => {
  const answer = { votes: [{ member: "Treasurer", inFavour: true }], notes: { caveats: ["One", "Two"] } };
  const body = parsed(renderTranscript(declined(), logOf([answered("vote/chair", answer)])));
  expect(body.querySelector("h3")?.textContent).toBe("Vote · Chair");
  expect(body.querySelector("table")?.textContent).toMatch(/Member\s+In favour\s+Treasurer\s+yes/);
  expect([...body.querySelectorAll("ul ol li")].map((item) => item.textContent)).toEqual(["One", "Two"]);
});

test.each([troubled(), declined()])("markup in a $status record and its log stays text", (record) => {
  const answer = {
    summary: MARKUP,
    [MARKUP]: [MARKUP],
    rows: [{ cell: "a | b <img src=x>" }],
    bare: "www.example.org",
  };
  const text = renderTranscript(withText(record, MARKUP), logOf([answered("advise/red-team", answer)]));
  const body = parsed(text);
  expect([...body.querySelectorAll("script, img, a, pre, hr")]).toEqual([]);
  expect(body.querySelectorAll("h1")).toHaveLength(1);
  expect(body.textContent).toContain("![pixel](pixel.png) [click](javascript:go()) `tick` | cell");
  expect([...body.querySelectorAll("td")].map((cell) => cell.textContent)).toContain("a | b <img src=x>");
  expect(text).not.toMatch(/[^\P{Cc}\n]|[\u202e\u2066]/u);
});
