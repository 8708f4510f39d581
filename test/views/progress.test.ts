import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { showProgress } from "../../src/cli/progress.js";
import type { RunEvent } from "../../src/core/events.js";
import { plain } from "../../src/views/terminal.js";
import { answered, logOf } from "./fixtures.js";

const call = { step: "advise/red-team", attempt: 1, model: "openai:gpt-5" };
const usage = { input: 1200, output: 300, cacheRead: 0, cacheWrite: 0, estimated: false };
const spend = { usage, costUsd: null, milliseconds: 3000 };
const seating = { chair: "anthropic:opus", models: ["openai:gpt-5"], seats: { outsider: "google:gemini" } };
const asked = logOf([{ type: "asked", ...call, worstCaseUsd: null }]);
const done = logOf([
  { type: "replied", ...call, ...spend, fingerprint: "", text: "raw", finish: "stop", sources: [], omitted: [] },
  answered(call.step),
]);

function display(isTTY: boolean) {
  let written = "";
  const stream = { isTTY, columns: 80, rows: 24, hasColors: () => false, write: (text: string) => (written += text) };
  const progress = showProgress(stream as unknown as NodeJS.WriteStream);
  const take = () => {
    const text = written;
    written = "";
    return text;
  };
  return { pause: progress.pause, take, send: (...events: RunEvent[]) => events.forEach(progress.onEvent) };
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubEnv("TERM", "xterm");
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

test("piped, it is plain lines: the models, each step with time and tokens, and what went wrong", () => {
  const { send, take } = display(false);
  send({ type: "started", id: "k3v9", seating, resumed: false }, ...asked);
  vi.advanceTimersByTime(3000);
  send(
    ...logOf([
      { type: "failed", ...call, ...spend, usage: null, kind: "rate-limit", message: "Rate \u001b[2Jlimited." },
      { type: "waiting", step: call.step, milliseconds: 4000, reason: "Rate limited." },
      { type: "faulted", step: call.step, attempt: 1, problems: ["No pick."] },
      { type: "dropped", step: "advise/outsider", model: "google:gemini", cause: "refused", reason: "Blocked." },
    ]),
    ...done,
  );
  expect(take().replace(/ +/g, " ").split("\n")).toEqual([
    "Council k3v9",
    "Seats: openai:gpt-5",
    "Outsider: google:gemini",
    "Chair: anthropic:opus",
    "asking First position · Red Team (openai:gpt-5)",
    "warning First position · Red Team: Rate limited.",
    "warning First position · Red Team: waiting 4s to try again",
    "warning First position · Red Team: answer 1 was not accepted. No pick.",
    "dropped First position · Outsider: the model refused. Blocked.",
    "done First position · Red Team 3s 1,500 tokens",
    "",
  ]);
});

test("piped, a download does not flood the log, and its last word is kept", async () => {
  const { send, take, pause } = display(false);
  for (let percent = 0; percent <= 100; percent++) send({ type: "notice", topic: "download", message: `${percent}%` });
  await pause();
  expect(take()).toBe("0%\n100%\n");
});

test("at a terminal the clock runs, a pause stills it, and the next event starts it again", async () => {
  const signalHandlers = process.listenerCount("SIGINT");
  const { send, take, pause } = display(true);
  send(...asked);
  vi.advanceTimersByTime(2500);
  expect(plain(take())).toMatch(/Red Team +2s/);
  await pause();
  take();
  vi.advanceTimersByTime(2500);
  expect(take()).toBe("");
  send(...asked);
  vi.advanceTimersByTime(1500);
  expect(plain(take())).toMatch(/Red Team +1s/);
  send(...done);
  expect(plain(take())).toMatch(/✓ First position · Red Team +1s +1,500 tokens\n/);
  expect(process.listenerCount("SIGINT")).toBe(signalHandlers);
  await pause();
});
