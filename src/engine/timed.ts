import { messageOf } from "../core/errors.js";
import { costOf, type Model, type ModelFailure, type ModelReply } from "../core/model.js";

export type Result = (ModelReply | ModelFailure) & { costUsd: number | null; milliseconds: number };

/** One call within its time limit, with what it cost. */
export async function timed(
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
