import { NOTHING } from "../core/estimate.js";
import type { Stop } from "../core/log.js";
import { estimateTokens, type Model, type ModelFailure, type TokenUsage } from "../core/model.js";
import type { Abilities } from "../core/run.js";
import { BackOff } from "./back-off.js";
import { Budget, type Ceiling, type Claim, type Grant, type Reserve, shortfall } from "./budget.js";
import type { Driver, Signals, Turn } from "./driver.js";
import { type FittedPrompt, fitToWindow } from "./fit.js";
import type { RunLog } from "./run-log.js";
import { type Result, timed } from "./timed.js";
import { mostSpent } from "./usage.js";
import { amountOf, mostInputTokens, worstCaseOf } from "./worst-case.js";

const MOST_TRIES = { outage: 3, "rate-limit": 6 };
const FIRST_WAIT_MS = 1_000;
const LONGEST_WAIT_MS = 5 * 60_000;
const STEP_LIMIT_MS = 20 * 60_000;
/** On the user's own hardware, a step waits its turn behind the other seats. */
const QUEUEING = ["local", "ollama", "compatible"];
const QUEUED_STEP_LIMIT_MS = 120 * 60_000;
const CHECK_LIMIT_MS = 60_000;
const CHECK = { mostInput: mostInputTokens("", "") + 100, room: 32 };

/** Calls models, and retries what is worth retrying. */
export class DirectDriver implements Driver {
  private readonly backOff = new BackOff();
  private readonly budget: Budget;
  /** For each model, the documents that it last read, and the tokens of a whole prompt that held them. */
  private readonly counted = new Map<string, { text: string; tokens: number }>();

  /** A number as `ceiling` is a budget in US dollars. */
  constructor(
    private readonly models: ReadonlyMap<string, Model>,
    private readonly log: RunLog,
    ceiling: Ceiling | number | null,
    private readonly reserve?: Reserve,
  ) {
    const limits = typeof ceiling === "object" && ceiling !== null ? ceiling : { budgetUsd: ceiling };
    this.budget = new Budget(limits, mostSpent(log.entries()), reserve);
  }

  abilitiesOf(id: string): Abilities {
    return this.model(id);
  }

  async check(id: string, { cancel }: Signals): Promise<Stop | null> {
    const model = this.model(id);
    const check = model.check?.bind(model);
    if (!check || this.log.find("checked", id)) return null;
    const claim = { step: "check", ...CHECK, worstCase: () => worstCaseOf(model, CHECK.mostInput, CHECK.room, false) };
    const grant = await this.budget.claim(claim);
    if (!grant) return this.overBudget(claim);
    const result = await spending(grant, model, async () => {
      await this.log.addNext(id, { type: "checking", model: id, ...worstCaseIn(grant) });
      return timed(model, CHECK_LIMIT_MS, cancel, (signal) => check({ runId: this.log.runId, step: "check", signal }));
    });
    const { usage, costUsd, milliseconds } = result;
    const checked = { type: "checked", model: id, usage, costUsd, milliseconds } as const;
    // Only a check that passed is logged under the model's bare name.
    await (result.ok ? this.log.add(id, checked) : this.log.addNext(id, checked));
    return result.ok ? null : stopFor(result);
  }

  async obtain(turn: Turn, { winding, cancel }: Signals): ReturnType<Driver["obtain"]> {
    const model = this.model(turn.model);
    const prompt = fitToWindow(turn, model);
    if ("cause" in prompt) return { type: "pause", stop: prompt };
    const attempt = { step: turn.step, attempt: turn.attempt, model: turn.model };
    const claim = this.claimFor(model, turn, prompt);

    for (let tries = 1; ; tries++) {
      await this.backOff.pass(model.provider, winding);
      const grant = await this.budget.claim(claim);
      if (winding.aborted) {
        grant?.settle(NOTHING, false);
        return { type: "pause", stop: null };
      }
      if (!grant) {
        const stop = this.overBudget(claim);
        if (!this.reserve?.givesWay(turn.step)) return { type: "pause", stop };
        const { step } = turn;
        return {
          type: "missing",
          missing: { ok: false, step, model: turn.model, cause: "budget", reason: stop.message },
        };
      }
      const result = await spending(grant, model, async () => {
        await this.log.addNext(turn.step, { type: "asked", ...attempt, ...worstCaseIn(grant) });
        const got = await this.call(model, turn, { ...prompt, maxOutputTokens: grant.room }, cancel);
        if (got.ok && got.usage) this.noteCount(model, prompt, got.usage);
        return got;
      });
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
        commonLength: prompt.commonLength,
        own: prompt.own,
        schema: turn.schema,
        maxOutputTokens: prompt.maxOutputTokens,
        webSearch: turn.webSearch && model.searchesWeb,
        signal,
      }),
    );
  }

  private claimFor(model: Model, turn: Turn, prompt: FittedPrompt): Claim {
    const byBytes = mostInputTokens(turn.system + prompt.shared + prompt.own, JSON.stringify(turn.schema));
    const worstCase: Claim["worstCase"] = (room) => {
      const known = this.counted.get(model.id);
      const spared = known && prompt.shared.startsWith(known.text) ? Buffer.byteLength(known.text) - known.tokens : 0;
      return worstCaseOf(model, byBytes - Math.max(0, spared), room, turn.webSearch && model.searchesWeb);
    };
    return { step: turn.step, room: prompt.maxOutputTokens, worstCase };
  }

  private noteCount(model: Model, prompt: FittedPrompt, { input, estimated }: TokenUsage): void {
    const text = prompt.shared.slice(0, prompt.commonLength);
    // A server that leaves cached tokens out of its count says too little to be a bound.
    if (text && !estimated && input > estimateTokens(text) / 2) this.counted.set(model.id, { text, tokens: input });
  }

  private overBudget(claim: Claim): Stop {
    const { committed, ceiling } = this.budget;
    const message = shortfall(`Step ${claim.step}`, this.budget.neededFor(claim), committed, ceiling);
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

function worstCaseIn({ worstCase }: Grant): { worstCaseUsd: number; worstCaseTokens: number } {
  return { worstCaseUsd: worstCase.usd, worstCaseTokens: worstCase.tokens };
}

async function spending(grant: Grant, model: Model, call: () => Promise<Result>): Promise<Result> {
  let result: Result | undefined;
  try {
    result = await call();
    return result;
  } finally {
    grant.settle(result?.usage ? amountOf(result.usage, model) : null, result?.ok ?? false);
  }
}
