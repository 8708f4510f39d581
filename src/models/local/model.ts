import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../../core/errors.js";
import {
  type FailureKind,
  type JsonSchema,
  type Model,
  type ModelCall,
  type ModelContext,
  type ModelFailure,
  type ModelReply,
  NO_TOKENS,
  type TokenUsage,
} from "../../core/model.js";
import { boundSchema, mapSchema } from "../bound-schema.js";
import { type Generated, generateBatch, type Job, seatsThatFit } from "./batch.js";
import { grammarFor } from "./grammar.js";
import { chatFormatter } from "./prompt.js";
import type { Runtime, Weights } from "./runtime.js";

interface Profile {
  /** What the grammar holds an answer to. */
  narrow(schema: JsonSchema): JsonSchema;
  maxOutputTokens: number;
  /** A grammar forces the fields but does not explain them. */
  readsSchema: boolean;
}

/**
 * The trial model cannot use a schema and seldom ends a sentence, so both would only cost time.
 * Nor can it tell when a text may be left empty, and would lose its seat over that.
 */
const TRIAL: Profile = {
  narrow: (schema) =>
    mapSchema(boundSchema(schema, { maxLength: 60, maxItems: 2 }), (node) =>
      node.type === "string" ? { minLength: 1, ...node } : node,
    ),
  maxOutputTokens: 2048,
  readsSchema: false,
};
const CAPABLE: Profile = {
  narrow: (schema) => boundSchema(schema, { maxLength: 1500, maxItems: 12 }),
  maxOutputTokens: 4096,
  readsSchema: true,
};

const DEFAULT_WINDOW = 16_384;
/** Parallel seats arrive a moment apart, because each is logged first. */
const GATHER_MS = 100;

interface Waiting {
  job: Job;
  /** Calls with the same opening are generated together. */
  opening: string;
  settle(outcome: Generated | Error): void;
}

export async function loadModel(
  runtime: Runtime,
  { id, path, trial }: { id: string; path: string; trial: boolean },
  { settings, signal }: ModelContext,
): Promise<Model> {
  const weights = await runtime.llama.loadModel({ modelPath: path, loadSignal: signal }).catch((error: unknown) => {
    const reason = runtime.errors[0] ?? messageOf(error);
    throw new InputError(`${path} did not load as a GGUF model (${reason}). If it is damaged, delete it.`);
  });
  const window = Math.min(settings.contextTokens ?? DEFAULT_WINDOW, weights.trainContextSize);
  return new LocalModel(id, window, trial ? TRIAL : CAPABLE, runtime, weights);
}

class LocalModel implements Model {
  readonly provider = "local";
  readonly price = { input: 0, output: 0 };
  readonly searchesWeb = false;
  readonly maxOutputTokens: number;

  private readonly format: ReturnType<typeof chatFormatter>;
  private readonly closing = new AbortController();
  private waiting: Waiting[] = [];
  private working: Promise<void> = Promise.resolve();

  constructor(
    readonly id: string,
    readonly contextTokens: number,
    private readonly profile: Profile,
    private readonly runtime: Runtime,
    private readonly weights: Weights,
  ) {
    this.maxOutputTokens = Math.min(profile.maxOutputTokens, Math.floor(contextTokens / 2));
    this.format = chatFormatter(runtime, weights);
  }

  async call(call: ModelCall): Promise<ModelReply | ModelFailure> {
    const signal = AbortSignal.any([call.signal, this.closing.signal]);
    try {
      signal.throwIfAborted();
      const schemaNote = `\n\nAnswer with one JSON object that fits this schema:\n${JSON.stringify(call.schema)}`;
      const prompt = this.format(call.system, call.shared + call.own + (this.profile.readsSchema ? schemaNote : ""));
      const wanted = Math.min(call.maxOutputTokens, this.maxOutputTokens);
      const maxTokens = Math.min(wanted, this.contextTokens - prompt.length - 1);
      if (maxTokens <= 0) return this.tooLong(prompt.length, NO_TOKENS);

      const grammar = grammarFor(this.profile.narrow(call.schema));
      const seed = createHash("sha256").update(`${call.runId}\n${call.step}`).digest().readUInt32LE() >>> 1;
      const result = await this.enqueue({ prompt, grammar, maxTokens, seed, signal }, `${call.system}\0${call.shared}`);
      const usage = { ...NO_TOKENS, input: prompt.length, output: result.tokens, cacheRead: result.reusedTokens };
      if (!result.complete && maxTokens < wanted) return this.tooLong(prompt.length, usage);
      return { ok: true, text: result.text, finish: result.complete ? "stop" : "length", usage };
    } catch (error) {
      if (signal.aborted) return this.failure("outage", "was stopped before it had answered.");
      if (!(error instanceof this.runtime.library.InsufficientMemoryError)) {
        return this.failure("rejected", `could not answer: ${messageOf(error)}`);
      }
      return this.failure("window", "has too little memory for this prompt. Send less context or use a smaller model.");
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.working;
    await this.runtime.llama.dispose();
  }

  private enqueue(job: Job, opening: string): Promise<Generated> {
    return new Promise((resolve, reject) => {
      const onAbort = (): void => reject(job.signal.reason);
      job.signal.addEventListener("abort", onAbort, { once: true });
      const settle: Waiting["settle"] = (outcome) => {
        job.signal.removeEventListener("abort", onAbort);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
      this.waiting.push({ job, opening, settle });
      // One turn for each call: a turn answers at least one, and finds nothing to do if an earlier batch took it.
      this.working = this.working.then(() => this.answerNextBatch());
    });
  }

  private async answerNextBatch(): Promise<void> {
    if (this.waiting.length === 0) return;
    await sleep(GATHER_MS);
    this.waiting = this.waiting.filter(({ job }) => !job.signal.aborted);
    let batch = this.waiting.filter(({ opening }) => opening === this.waiting[0]?.opening);
    if (batch.length === 0) return;
    try {
      const jobs = batch.map(({ job }) => job);
      batch = batch.slice(0, await seatsThatFit(this.runtime, this.weights, jobs));
      await generateBatch(this.runtime, this.weights, jobs.slice(0, batch.length), (index, outcome) =>
        batch[index]?.settle(outcome),
      );
    } catch (error) {
      for (const { settle } of batch) settle(error instanceof Error ? error : new Error(messageOf(error)));
    }
    this.waiting = this.waiting.filter((entry) => !batch.includes(entry));
  }

  private tooLong(promptTokens: number, usage: TokenUsage): ModelFailure {
    const most = this.weights.trainContextSize;
    const remedy = most > this.contextTokens ? `raise its contextTokens (up to ${most})` : "use a larger model";
    const cause = `has a window of ${this.contextTokens} tokens, too few for a prompt of ${promptTokens} and its answer.`;
    return this.failure("window", `${cause} Send less context, or ${remedy}.`, usage);
  }

  private failure(kind: FailureKind, predicate: string, usage: TokenUsage = NO_TOKENS): ModelFailure {
    return { ok: false, kind, message: `${this.id} ${predicate}`, usage };
  }
}
