import { estimateTokens, NO_TOKENS } from "../core/model.js";
import type { Abilities, HostRequest } from "../core/run.js";
import type { Driver, Pause, Reply, Turn } from "./driver.js";
import { fitToWindow } from "./fit.js";

/** A sub-agent's window is unknown. This leaves room for its own instructions in one of 200,000. */
export const HOST_WINDOW = { contextTokens: 100_000, maxOutputTokens: 32_000 };

export interface WaitingStep {
  request: HostRequest;
  /** The log entry that the host's text would make. */
  replyWith(text: string, finish: Reply["finish"]): Reply;
}

/** Calls nothing: it notes what is wanted, and the host's answers arrive through the log. */
export class HostDriver implements Driver {
  readonly waiting: WaitingStep[] = [];

  abilitiesOf(): Abilities {
    return { contextTokens: HOST_WINDOW.contextTokens, searchesWeb: true };
  }

  async check(): Promise<null> {
    return null;
  }

  async obtain(turn: Turn): Promise<Pause> {
    const prompt = fitToWindow(turn, HOST_WINDOW);
    if ("cause" in prompt) return { type: "pause", stop: prompt };
    const { step, attempt, model, fingerprint, system, schema } = turn;
    this.waiting.push({
      request: { step, system, prompt: prompt.shared + prompt.own, schema, ...(turn.webSearch && { webSearch: true }) },
      replyWith: (text, finish) => ({
        ...{ type: "replied", step, attempt, model, fingerprint, text, finish, sources: [], omitted: prompt.omitted },
        usage: { ...NO_TOKENS, input: prompt.inputTokens, output: estimateTokens(text), estimated: true },
        costUsd: null,
        milliseconds: 0,
      }),
    });
    return { type: "pause", stop: null };
  }
}
