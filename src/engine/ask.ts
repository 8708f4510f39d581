import { createHash } from "node:crypto";
import { z } from "zod";
import { entriesOf, type LogEntry, type MissingCause } from "../core/log.js";
import { bullets, quoted } from "../core/prompt.js";
import type { Answer, NoAnswer, PromptPart, Request } from "../core/run.js";
import type { Driver, Pause, Signals, Turn } from "./driver.js";
import { joinParts } from "./fit.js";
import { readAnswer } from "./read-answer.js";
import type { RunLog } from "./run-log.js";

export interface Asking {
  log: RunLog;
  driver: Driver;
  signals: Signals;
  /** The log of the run that this one was forked from. */
  inherited: readonly LogEntry[];
}

/** How often a step is asked again: once to correct an answer, and twice for more room. */
const REPEATS = { invalid: 1, short: 2 };

export function replyName(step: string, attempt: number): string {
  return `${step}#${attempt}`;
}

/** A step that is reopened starts a new round, in which an earlier drop-out no longer counts. */
export function roundName(log: RunLog, step: string): string {
  return `${step}#${log.series("reopened", step).length + 1}`;
}

/** Reads the replies on record in turn, and gets another only when they settle nothing. */
export async function ask<Value>(
  { log, driver, signals, inherited }: Asking,
  step: string,
  request: Request<Value>,
): Promise<Answer<Value> | NoAnswer | Pause> {
  const turn = firstTurn(step, request, (log.series("reopened", step).at(-1)?.attempt ?? 0) + 1);
  const dropped = log.find("dropped", roundName(log, step));
  if (dropped) return { ok: false, step, model: dropped.model, cause: dropped.cause, reason: dropped.reason };
  const repeats = { invalid: 0, short: 0 };

  for (; ; turn.attempt++) {
    const { attempt } = turn;
    const name = replyName(step, attempt);
    let reply = log.find("replied", name);
    if (!reply) {
      const matching = entriesOf(inherited, "replied").find(
        (old) => old.step === step && old.attempt === attempt && old.fingerprint === turn.fingerprint,
      );
      const got = matching ?? (await driver.obtain({ ...turn }, signals));
      if (got.type === "pause") return got;
      if (got.type === "missing") return got.missing;
      reply = await log.add(name, got);
    }
    if (reply.fingerprint !== turn.fingerprint) return diverged(log.runId, step);

    const { model, sources } = reply;
    const missing = (cause: MissingCause, reason: string): NoAnswer => ({ ok: false, step, model, cause, reason });
    const reading = readAnswer(reply, request);
    if (reading.kind === "refused")
      return missing("refused", `${model} refused to answer, which counts as abstaining.`);
    if (reading.kind === "valid") {
      await log.add(name, { type: "answered", step, attempt, model, value: reading.value });
      return { ok: true, value: reading.value, model, sources };
    }
    await log.add(name, { type: "faulted", step, attempt, problems: reading.problems });
    if (++repeats[reading.kind] > REPEATS[reading.kind]) {
      return missing("invalid", `${model} gave no usable answer when asked again. ${reading.problems.join(" ")}`);
    }
    if (reading.kind === "short") turn.room *= 2;
    else turn.own = [...request.own, ...correction(reading.json, reading.problems)];
  }
}

function firstTurn<Value>(step: string, request: Request<Value>, attempt: number): Turn {
  const { $schema: _, ...schema } = z.toJSONSchema(request.schema, { target: "draft-7" });
  const { model, system, shared, own, maxOutputTokens, webSearch = false } = request;
  // The model is left out, so that a run can resume on another one and keep its answers.
  const fingerprint = createHash("sha256")
    .update(JSON.stringify([system, joinParts([...shared, ...own]), schema]))
    .digest("hex");
  return { step, attempt, fingerprint, model, system, shared, own, schema, maxOutputTokens, room: 1, webSearch };
}

function correction(json: unknown, problems: string[]): PromptPart[] {
  const earlier = json === undefined ? "" : quoted("your unusable answer", JSON.stringify(json));
  return [
    { text: earlier, optional: { name: "its own unusable answer", need: 0 } },
    {
      text: `Your answer could not be used:\n${quoted("problems", bullets(problems))}\nCorrect that and give the whole JSON object again.`,
    },
  ];
}

function diverged(runId: string, step: string): Pause {
  const message =
    `The request for step ${step} no longer matches the one that was answered, as happens when an upgrade changes ` +
    `a prompt. "council resume ${runId} --fork" goes on in a new run and keeps every step that still matches.`;
  return { type: "pause", stop: { cause: "diverged", message } };
}
