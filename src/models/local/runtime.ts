/** The only file that names node-llama-cpp. Where that optional package is missing, its types are `any` and the build goes on. */

import { availableParallelism } from "node:os";
// biome-ignore lint/suspicious/noTsIgnore: there is an error only when the package is missing
// @ts-ignore
import type * as Library from "node-llama-cpp";
import { InputError, messageOf } from "../../core/errors.js";
import type { Environment } from "../../core/model.js";

export type Weights = Library.LlamaModel;
export type Context = Library.LlamaContext;
export type Sequence = Library.LlamaContextSequence;
export type Token = Library.Token;

export interface Runtime {
  library: typeof Library;
  llama: Library.Llama;
  /** What llama.cpp logged as errors. Its exceptions say only that something failed. */
  errors: string[];
}

const PACKAGE = "node-llama-cpp";

export async function startRuntime(env: Environment, spareCores = 0): Promise<Runtime> {
  const threads = threadsAskedFor(env);
  const library: typeof Library = await import(PACKAGE).catch((error: unknown) => {
    throw new InputError(
      `It runs on the optional package ${PACKAGE}, which is missing or broken: install again with --include=optional.`,
      { cause: error },
    );
  });
  const errors: string[] = [];
  try {
    const llama = await library.getLlama({
      build: "never",
      progressLogs: false,
      logLevel: library.LlamaLogLevel.error,
      logger: (_level: unknown, message: string) => errors.push(message.trim()),
    });
    // Left alone it takes at least four, and threads that outnumber the cores spend their time waiting for each other.
    llama.maxThreads = threads ?? Math.max(1, Math.min(llama.cpuMathCores, availableParallelism() - spareCores));
    return { library, llama, errors };
  } catch (error) {
    throw new InputError(`${PACKAGE} has no working build for this machine (${messageOf(error)}).`);
  }
}

function threadsAskedFor(env: Environment): number | undefined {
  const asked = env.COUNCIL_THREADS?.trim();
  if (!asked) return undefined;
  if (!/^[1-9]\d{0,2}$/.test(asked)) throw new InputError("COUNCIL_THREADS must be a whole number from 1 to 999.");
  return Number(asked);
}
