import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../core/errors.js";
import type { Context, Runtime, Sequence, Token, Weights } from "./runtime.js";

export interface Job {
  prompt: Token[];
  grammar: string;
  maxTokens: number;
  seed: number;
  signal: AbortSignal;
}

export interface Generated {
  text: string;
  /** False when the answer was cut off at `maxTokens`. */
  complete: boolean;
  tokens: number;
  /** Prompt tokens that were copied from another seat instead of read. */
  reusedTokens: number;
}

const MOST_SEATS = 5;
/** Reading cannot be interrupted, so it goes in pieces. */
const TOKENS_PER_READ = 128;
/** What Qwen advises for answers without thinking. A repeat penalty would spoil quotations and ids. */
const SAMPLING = { temperature: 0.7, topP: 0.8, topK: 20 };

/** How many of the jobs, from the first, can be generated together. Each needs a cache of its own. */
export async function seatsThatFit({ llama }: Runtime, weights: Weights, jobs: Job[]): Promise<number> {
  const vram = await llama.getVramState();
  // In a container the limit is lower than the machine's memory.
  const ram = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  for (let seats = Math.min(jobs.length, MOST_SEATS); seats > 1; seats--) {
    const need = weights.fileInsights.estimateContextResourceRequirements({
      contextSize: cellsFor(jobs.slice(0, seats)),
      sequences: seats,
      modelGpuLayers: weights.gpuLayers,
      swaFullCache: true,
    });
    if (need.cpuRam <= ram / 4 && need.gpuVram <= vram.free * 0.75) return seats;
  }
  return 1;
}

/** Reads the jobs' common opening once, then writes their answers side by side, reporting each as it ends. */
export async function generateBatch(
  runtime: Runtime,
  weights: Weights,
  jobs: Job[],
  report: (index: number, outcome: Generated | Error) => void,
): Promise<void> {
  // A context made for the batch takes only the memory that it needs, and carries nothing over from earlier calls.
  const context: Context = await weights.createContext({
    contextSize: cellsFor(jobs),
    sequences: jobs.length,
    // Without it, a copy of a sliding-window model's state lacks the start of the prompt.
    swaFullCache: true,
  });
  try {
    const seats = jobs.map((job) => ({ job, sequence: context.getSequence() }));
    const [first, ...others] = seats.map(({ sequence }) => sequence);
    if (first !== undefined && others.length > 0) {
      await read(first, commonOpening(jobs), () => jobs.every((job) => job.signal.aborted));
      await copyState(first, others);
    }
    const writers = new Map(
      seats.map(({ job, sequence }, index) => {
        const reusedTokens: number = index === 0 ? 0 : sequence.nextTokenIndex;
        return [index, write(runtime, weights, sequence, job, reusedTokens)] as const;
      }),
    );
    // In step, a token each. Left to run freely, the seats drift apart and never fill a batch.
    while (writers.size > 0) {
      await Promise.all(
        [...writers].map(async ([index, writer]) => {
          const step = await writer.next().catch((error) => ({ value: new Error(messageOf(error)) }));
          if (step.value === undefined) return;
          writers.delete(index);
          report(index, step.value);
        }),
      );
    }
  } finally {
    await context.dispose();
  }
}

/** One cell is spare, because a sequence that fills its context has its start cut off. */
function cellsFor(jobs: Job[]): number {
  return Math.max(...jobs.map((job) => job.prompt.length + job.maxTokens)) + 1;
}

/** It stops short of any prompt's last token, which has to be read to get the answer's first. */
function commonOpening(jobs: Job[]): Token[] {
  const first = jobs[0]?.prompt ?? [];
  const end = first.findIndex((token, at) =>
    jobs.some(({ prompt }) => prompt[at] !== token || at === prompt.length - 1),
  );
  return first.slice(0, end);
}

async function read(sequence: Sequence, tokens: Token[], stopped: () => boolean): Promise<void> {
  for (let at = 0; at < tokens.length; at += TOKENS_PER_READ) {
    if (stopped()) throw new Error("Stopped");
    await sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(at, at + TOKENS_PER_READ));
  }
}

/** node-llama-cpp can copy a sequence only by way of a file. */
async function copyState(from: Sequence, to: Sequence[]): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "council-state-"));
  try {
    const path = join(folder, "opening");
    await from.saveStateToFile(path);
    for (const sequence of to) await sequence.loadStateFromFile(path, { acceptRisk: true });
  } finally {
    await rm(folder, { recursive: true });
  }
}

/** Pauses after the prompt and after each token. */
async function* write(
  { library, llama }: Runtime,
  weights: Weights,
  sequence: Sequence,
  { prompt, grammar, maxTokens, seed, signal }: Job,
  reusedTokens: number,
): AsyncGenerator<undefined, Generated> {
  const grammarEvaluationState = new library.LlamaGrammarEvaluationState({
    model: weights,
    grammar: await llama.createGrammar({ grammar }),
  });
  await read(sequence, prompt.slice(sequence.nextTokenIndex, -1), () => signal.aborted);
  yield;
  const answer: Token[] = [];
  let complete = true;
  for await (const token of sequence.evaluate(prompt.slice(-1), { ...SAMPLING, seed, grammarEvaluationState })) {
    signal.throwIfAborted();
    complete = answer.length < maxTokens;
    if (!complete) break;
    answer.push(token);
    yield;
  }
  // Control tokens are spelt out, because the grammar counted them as text.
  return { text: weights.detokenize(answer, true), complete, tokens: answer.length, reusedTokens };
}
