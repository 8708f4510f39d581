import { createHash } from "node:crypto";
import { z } from "zod";
import type { Missing, Seating } from "../../core/log.js";
import type { Answer, NoAnswer, Request, Run } from "../../core/run.js";
import { joinParts } from "../../engine/fit.js";
import { stopWithout } from "../../stages/attendance.js";
import type { Variant } from "../trial.js";

/** An arm reached no answer to one question. The evaluation scores that, and goes on. */
export class Unanswered extends Error {}

const TAG = /\/q(\d+)-[\da-f]+$/;

/** The protocol's own name for a step of an evaluation, and the number of its question. */
export function parseStepKey(key: string): { step: string; question: number } {
  return { step: key.replace(TAG, ""), question: Number(TAG.exec(key)?.[1]) };
}

/**
 * The steps of one question. A step's key ends in a hash of its request, so arms that would send the same thing
 * share one answer, and whatever a change of arm, model or prompt leaves alone is never paid for again.
 */
export class SharedSteps {
  private readonly asked = new Map<string, Promise<unknown>>();

  constructor(
    private readonly engine: Run,
    private readonly question: number,
  ) {}

  /** The run that one arm sees, with the keys of the steps that it uses and of those it lost. No two variants share a step. */
  runFor(variant: Variant, seating: Seating): { run: Run; keys: Set<string>; lost: string[] } {
    const { engine } = this;
    const keys = new Set<string>();
    const lost: string[] = [];
    // What a model wrote is a result. What befell its provider is not, and is asked again next time.
    const goOnWithout = async (missing: readonly Missing[]): Promise<void> => {
      const unreached = missing.filter(({ cause }) => cause === "unreachable");
      if (unreached.length > 0) await stopWithout(engine, "A model could not be reached.", unreached);
      lost.push(...missing.map(({ step }) => step));
      await engine.goOnWithout(missing.filter(({ cause }) => cause !== "rejected"));
    };
    const run: Run = {
      id: engine.id,
      seating,
      ask: <Value>(step: string, request: Request<Value>) => {
        const key = this.keyOf(step, variant, request);
        keys.add(key);
        if (!this.asked.has(key)) this.asked.set(key, engine.ask(key, request));
        return this.asked.get(key) as Promise<Answer<Value> | NoAnswer>;
      },
      // Nothing that an arm works out depends on the time or the store, so it need not be logged.
      remember: async (_, find) => find(),
      goOnWithout,
      stop: async (stop, missing = []) => {
        if (stop.cause !== "unanswered") return engine.stop(stop, missing);
        await goOnWithout(missing);
        throw new Unanswered(missing.map(({ step, reason }) => `${parseStepKey(step).step}: ${reason}`).join("\n"));
      },
      // The evaluation has checked them all.
      checkModels: async () => {},
      abilitiesOf: engine.abilitiesOf,
    };
    return { run, keys, lost };
  }

  private keyOf<Value>(step: string, variant: Variant, { model, system, shared, own, schema }: Request<Value>): string {
    const prompt = joinParts([...shared, ...own]);
    const hash = createHash("sha256").update(JSON.stringify([variant, model, system, prompt, z.toJSONSchema(schema)]));
    return `${step}/q${this.question}-${hash.digest("hex").slice(0, 10)}`;
  }
}
