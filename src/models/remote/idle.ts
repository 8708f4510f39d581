import { InputError } from "../../core/errors.js";
import type { Environment } from "../../core/model.js";

const HOSTED_SECONDS = 240;
/** Loading a model and reading a long prompt on a CPU are both silent. */
const SELF_HOSTED_SECONDS = 600;
const MOST_SECONDS = 86_400;

export type Watch = <T>(outer: AbortSignal, work: (signal: AbortSignal, heard: () => void) => Promise<T>) => Promise<T>;

/** Makes the idle limit for one model: `work` is given up when it is cancelled, or hears nothing for too long. */
export function idleWatch(env: Environment, selfHosted: boolean): Watch {
  const seconds = Number(env.COUNCIL_IDLE_SECONDS?.trim() || (selfHosted ? SELF_HOSTED_SECONDS : HOSTED_SECONDS));
  if (!(seconds > 0 && seconds <= MOST_SECONDS)) {
    throw new InputError(`COUNCIL_IDLE_SECONDS must be a number above 0 and at most ${MOST_SECONDS}, such as 300.`);
  }
  // A self-hosted server may answer one call at a time. While it answers another, a queued call is not lost.
  const queued = new Set<NodeJS.Timeout>();

  return async (outer, work) => {
    outer.throwIfAborted();
    const own = new AbortController();
    const stopped = new Promise<never>((_, reject) => {
      own.signal.addEventListener("abort", () => reject(own.signal.reason));
    });
    const cancel = (): void => own.abort(new Error("It was stopped before the answer came."));
    const timer = setTimeout(() => own.abort(new Error(`The server was silent for ${seconds} s.`)), seconds * 1000);
    const heard = (): void => {
      if (own.signal.aborted) return;
      queued.delete(timer);
      for (const waiting of [timer, ...queued]) waiting.refresh();
    };
    if (selfHosted) queued.add(timer);
    outer.addEventListener("abort", cancel);
    try {
      return await Promise.race([stopped, work(own.signal, heard)]);
    } catch (error) {
      // Closes a stream that is still open.
      cancel();
      throw error;
    } finally {
      clearTimeout(timer);
      queued.delete(timer);
      outer.removeEventListener("abort", cancel);
    }
  };
}
