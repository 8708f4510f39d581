import { messageOf } from "../core/errors.js";
import type { Stop } from "../core/log.js";
import { costOf, type Model, type ModelFailure, type ModelReply, NO_TOKENS } from "../core/model.js";
import type { Abilities } from "../core/run.js";
import { BackOff } from "./back-off.js";
import { Budget } from "./budget.js";
import type { Driver, Signals, Turn } from "./driver.js";
import { type FittedPrompt, fitToWindow } from "./fit.js";
import type { RunLog } from "./run-log.js";
import { mostSpentUsd } from "./usage.js";

const MOST_TRIES = { outage: 3, "rate-limit": 6 };
const FIRST_WAIT_MS = 1_000;
const LONGEST_WAIT_MS = 5 * 60_000;
const STEP_LIMIT_MS = 20 * 60_000;
/** On the user's own hardware, a step waits its turn behind the other seats. */
const QUEUEING = ["local", "ollama", "compatible"];
const QUEUED_STEP_LIMIT_MS = 120 * 60_000;
const CHECK_LIMIT_MS = 60_000;

type Result = (ModelReply | ModelFailure) & { costUsd: number | null; milliseconds: number };

/** Calls models, and retries what is worth retrying. */
export class DirectDriver implements Driver {
  private readonly backOff = new BackOff();
  private readonly budget: Budget;

  constructor(
    private readonly models: ReadonlyMap<string, Model>,
    private readonly log: RunLog,
    budgetUsd: number | null,
  ) {
    this.budget = new Budget(budgetUsd, mostSpentUsd(log.entries()));
  }

  abilitiesOf(id: string): Abilities {
    return this.model(id);
  }

  async check(id: string, { cancel }: Signals): Promise<Stop | null> {
    const model = this.model(id);
    const check = model.check?.bind(model);
    if (!check || this.log.find("checked", id)) return null;
    const call = { runId: this.log.runId, step: "check" };
    const result = await timed(model, CHECK_LIMIT_MS, cancel, (signal) => check({ ...call, signal }));
    if (!result.ok) return stopFor(result);
    this.budget.committedUsd += result.costUsd ?? 0;
    const { usage, costUsd, milliseconds } = result;
    await this.log.add(id, { type: "checked", model: id, usage, costUsd, milliseconds });
    return null;
  }

  async obtain(turn: Turn, { winding, cancel }: Signals): ReturnType<Driver["obtain"]> {
    const model = this.model(turn.model);
    const prompt = fitToWindow(turn, model);
    if ("cause" in prompt) return { type: "pause", stop: prompt };
    const attempt = { step: turn.step, attempt: turn.attempt, model: turn.model };
    const worstCase = { ...NO_TOKENS, input: prompt.inputTokens, output: prompt.maxOutputTokens };
    const worstCaseUsd = model.price ? costOf({ ...worstCase, cacheWrite: worstCase.input }, model.price) : 0;

    for (let tries = 1; ; tries++) {
      await this.backOff.pass(model.provider, winding);
      const settle = await this.budget.reserve(worstCaseUsd);
      if (!settle) return { type: "pause", stop: this.overBudget(turn.step, worstCaseUsd) };
      let result: Result | undefined;
      try {
        if (winding.aborted) return { type: "pause", stop: null };
        await this.log.addNext(turn.step, { type: "asked", ...attempt, worstCaseUsd });
        result = await this.call(model, turn, prompt, cancel);
      } finally {
        settle(result ? result.costUsd : 0);
      }
      const spend = { usage: result.usage, costUsd: result.costUsd, milliseconds: result.milliseconds };
      if (result.ok) {
        const reply = { text: result.text, finish: result.finish, sources: result.sources ?? [] };
        return {
          type: "replied",
          ...attempt,
          ...spend,
          ...reply,
          fingerprint: turn.fingerprint,
          omitted: prompt.omitted,
        };
      }
      if (cancel.aborted) return { type: "pause", stop: null };

      const { kind, message } = result;
      await this.log.addNext(turn.step, { type: "failed", ...attempt, ...spend, kind, message });
      const missing = { ok: false, step: turn.step, model: turn.model, reason: message } as const;
      if (kind === "rejected") return { type: "missing", missing: { ...missing, cause: "rejected" } };
      if (kind !== "outage" && kind !== "rate-limit") return { type: "pause", stop: { cause: kind, message } };
      const milliseconds = result.retryAfterMs ?? FIRST_WAIT_MS * 2 ** (tries - 1);
      if (tries >= MOST_TRIES[kind] || milliseconds > LONGEST_WAIT_MS) {
        if (kind === "rate-limit") return { type: "pause", stop: { cause: kind, message } };
        return { type: "missing", missing: { ...missing, cause: "unreachable" } };
      }
      this.backOff.extend(model.provider, milliseconds);
      await this.log.addNext(turn.step, { type: "waiting", step: turn.step, milliseconds, reason: message });
    }
  }

  private call(model: Model, turn: Turn, prompt: FittedPrompt, cancel: AbortSignal): Promise<Result> {
    const calls = this.log.series("asked", turn.step).length;
    return timed(model, QUEUEING.includes(model.provider) ? QUEUED_STEP_LIMIT_MS : STEP_LIMIT_MS, cancel, (signal) =>
      model.call({
        runId: this.log.runId,
        step: calls > 1 ? `${turn.step}/${calls}` : turn.step,
        system: turn.system,
        shared: prompt.shared,
        own: prompt.own,
        schema: turn.schema,
        maxOutputTokens: prompt.maxOutputTokens,
        webSearch: turn.webSearch && model.searchesWeb,
        signal,
      }),
    );
  }

  private overBudget(step: string, worstCaseUsd: number): Stop {
    const message =
      `Step ${step} could cost up to $${worstCaseUsd.toFixed(2)}, and $${this.budget.committedUsd.toFixed(2)} of the ` +
      `$${this.budget.limitUsd} budget is gone. Resume with a higher --budget, or with --budget none.`;
    return { cause: "budget", message };
  }

  private model(id: string): Model {
    const model = this.models.get(id);
    if (!model) throw new Error(`${id} has no seat in this run.`);
    return model;
  }
}

/** A fault in the set-up stops the run. Anything else is left for the seat's own call to meet. */
function stopFor({ kind, message }: ModelFailure): Stop | null {
  return kind === "key" || kind === "credit" || kind === "model" ? { cause: kind, message } : null;
}

async function timed(
  model: Model,
  limitMs: number,
  cancel: AbortSignal,
  call: (signal: AbortSignal) => Promise<ModelReply | ModelFailure>,
): Promise<Result> {
  const started = Date.now();
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), limitMs);
  const lost = (why: string): ModelFailure => ({
    ok: false,
    kind: "outage",
    message: `${model.id} ${why}`,
    usage: null,
  });
  let result = await call(AbortSignal.any([cancel, limit.signal]))
    .catch((error: unknown) => lost(`failed: ${messageOf(error)}`))
    .finally(() => clearTimeout(timer));
  if (!result.ok && limit.signal.aborted) result = lost(`gave no answer in ${limitMs / 60_000} minutes.`);
  const costUsd = result.usage && model.price && costOf(result.usage, model.price);
  return { ...result, costUsd, milliseconds: Date.now() - started };
}
