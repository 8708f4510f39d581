import { InputError } from "../core/errors.js";
import { type EntryOf, entriesOf } from "../core/log.js";
import { isHostModel } from "../core/model.js";
import { bullets, paragraphs } from "../core/prompt.js";
import type { HostRequest } from "../core/run.js";
import { replyName } from "../engine/ask.js";
import type { WaitingStep } from "../engine/host-driver.js";
import { isSameReply } from "../engine/read-answer.js";
import type { RunLog } from "../engine/run-log.js";
import { openLog, replayForHost, settingsIn } from "./drive.js";
import { awaitedFollowUps } from "./journal/follow-up.js";
import type { CommonOptions, RunResult } from "./options.js";
import { findRun, findRunOrLatest } from "./runs.js";
import { type Workspace, withWorkspace } from "./workspace.js";

export const MOST_ANSWER_CHARACTERS = 200_000;

export interface Submission {
  step: string;
  /** `invalid` can be corrected and submitted again. `dropped` has had its chances. */
  outcome: "accepted" | "repeated" | "invalid" | "dropped";
  problems: string[];
  /** Where the run stands now. */
  run: RunResult;
}

async function standing(
  workspace: Workspace,
  id: string,
): Promise<{ log: RunLog; result: RunResult; waiting: WaitingStep[] }> {
  const record = await workspace.store.readRecord(id);
  const log = await openLog(workspace, id);
  const { chair } = settingsIn(log.entries()).seating;
  if (record) return awaitedFollowUps(workspace, record, log);
  if (!isHostModel(chair)) {
    throw new InputError(`Run ${id} is answered by ${chair}, not by a host. "council resume ${id}" goes on with it.`);
  }
  return { log, ...(await replayForHost(workspace, log)) };
}

/** The requests that a run on a `host:` model is waiting for, by default those of the latest one that waits. */
export function next(id?: string, options: CommonOptions = {}): Promise<RunResult> {
  return withWorkspace(options, async (workspace) => {
    const run = await findRunOrLatest(workspace, id, ["waiting"]);
    return (await standing(workspace, run.id)).result;
  });
}

/** The one request of those that a run is waiting for. */
export function requestFor(run: RunResult, step: string): HostRequest {
  const request = run.status === "waiting" ? run.requests.find((request) => request.step === step) : undefined;
  if (!request) throw notWaiting(run, step);
  return request;
}

/** One request as a single text, for an agent that is given nothing else. */
export function requestAsText({ system, prompt, schema, webSearch }: HostRequest): string {
  const web = webSearch ? "You may search the web for this step." : "Do not search the web for this step.";
  return paragraphs(system, prompt, web, `The JSON Schema of your answer:\n${JSON.stringify(schema)}`);
}

/** What to tell the host about an answer that cannot be used. */
export function faultIn({ step, outcome, problems }: Submission): string | null {
  if (problems.length === 0) return null;
  const then =
    outcome === "invalid" ? "Correct it and submit it again." : "That was its last chance, so it is dropped.";
  return `The answer to ${step} cannot be used:\n${bullets(problems)}\n${then}`;
}

/** Takes the host's answer to one step, as text or as an object. With `refused`, the seat abstains. */
export function submit(
  id: string,
  step: string,
  answer: string | object,
  options: CommonOptions & { refused?: boolean } = {},
): Promise<Submission> {
  return withWorkspace(options, async (workspace) => {
    const text = typeof answer === "string" ? answer : JSON.stringify(answer);
    if (text.length > MOST_ANSWER_CHARACTERS)
      throw new InputError("An answer may have at most 200,000 characters. Shorten it.");
    const finish = options.refused ? "refusal" : "stop";
    const isSame = (reply: EntryOf<"replied">): boolean => isSameReply(reply, { text, finish });

    const run = await findRun(workspace, id);
    const { log, result, waiting } = await standing(workspace, run.id);
    const wanted = waiting.find(({ request }) => request.step === step);
    const since = log.series("reopened", step).at(-1)?.attempt ?? 0;
    const earlier = entriesOf(log.entries(), "replied").filter((reply) => reply.step === step && reply.attempt > since);
    const repeated = earlier.find(isSame);
    if (repeated) return describe(log, repeated, result, "repeated");
    if (!wanted) throw earlier.length > 0 ? conflict(step) : notWaiting(result, step);

    const reply = wanted.replyWith(text, finish);
    const stored = await log.add(replyName(step, reply.attempt), reply);
    if (!isSame(stored)) throw conflict(step);
    // Read afresh: of two processes that submit a stage's last answers, the later must see both.
    const after = await standing(workspace, run.id);
    return describe(after.log, stored, after.result, "accepted");
  });
}

function notWaiting(run: RunResult, step: string): InputError {
  const now =
    run.status === "waiting"
      ? `waits for ${run.requests.map((request) => request.step).join(", ")}`
      : `is ${run.status}`;
  return new InputError(`Run ${run.id} is not waiting for "${step}". It ${now}.`);
}

function conflict(step: string): InputError {
  return new InputError(
    `Step ${step} already has a different answer on record, which stands. "council next" shows what is wanted.`,
  );
}

function describe(
  log: RunLog,
  { step, attempt }: EntryOf<"replied">,
  run: RunResult,
  ifValid: Submission["outcome"],
): Submission {
  const problems = log.find("faulted", replyName(step, attempt))?.problems ?? [];
  if (problems.length === 0) return { step, outcome: ifValid, problems, run };
  if (entriesOf(log.entries(), "answered").some((answer) => answer.step === step)) throw conflict(step);
  const open = run.status === "waiting" && run.requests.some((request) => request.step === step);
  return { step, outcome: open ? "invalid" : "dropped", problems, run };
}
