import type { CommonOptions } from "../../library/options.js";
import { Problem, retryAfter } from "../problem.js";

/** The entries that come before a further call. */
const BEFORE_A_CALL = ["failed", "faulted", "asked"];

/** Does for follow-ups what the dispatcher does for runs: once the server stops, a call may end but none begins. */
export class Grace {
  readonly #underWay = new Map<AbortController, Promise<unknown>>();
  #isClosing = false;

  /** `work` passes these options on to the library. */
  async cover<Result>(work: (options: Pick<CommonOptions, "signal" | "onEvent">) => Promise<Result>): Promise<Result> {
    if (this.#isClosing)
      throw new Problem("unavailable", "The server is stopping. Ask again shortly.", retryAfter(5_000));
    const dropping = new AbortController();
    const working = work({
      signal: dropping.signal,
      onEvent: ({ type }) => {
        if (this.#isClosing && BEFORE_A_CALL.includes(type)) dropping.abort();
      },
    });
    this.#underWay.set(dropping, working);
    return working.finally(() => this.#underWay.delete(dropping));
  }

  async close(answerMs: number): Promise<void> {
    this.#isClosing = true;
    const timer = setTimeout(() => {
      for (const dropping of this.#underWay.keys()) dropping.abort();
    }, answerMs);
    await Promise.allSettled(this.#underWay.values());
    clearTimeout(timer);
  }
}
