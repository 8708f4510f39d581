import { createHash } from "node:crypto";
import { aborted } from "node:util";
import {
  estimateTokens,
  type FailureKind,
  type ModelCall,
  type ModelFailure,
  type ModelReply,
  NO_TOKENS,
} from "../../core/model.js";

/** The start of a prompt that is worth a cache entry. */
export interface CachedPrefix {
  /** The same for every call that can read the entry. It gives nothing of the text away. */
  key: string;
  /** In characters of `shared`. */
  length: number;
}

/** The highest minimum among the providers is 4,096, and the estimate errs high. Less would save only cents. */
const FEWEST_TOKENS = 5_000;
/** The shortest lifetime among the providers. It runs from the start of the last call that used the entry. */
const LIFETIME_MS = 5 * 60_000;
/** Some models think in silence. By now they have read the prompt, or are not worth waiting for. */
const LONGEST_HOLD_MS = 30_000;
/** What the held calls would meet too. */
const EVERY_CALLS_FAILURE: FailureKind[] = ["rate-limit", "key", "credit", "model"];

export function cachedPrefixOf({ system, shared, commonLength = 0, webSearch }: ModelCall): CachedPrefix | undefined {
  const text = shared.slice(0, commonLength);
  // A search tool stands before the prompt, so no other step could read the entry.
  if (webSearch || estimateTokens(text) < FEWEST_TOKENS) return undefined;
  return { key: createHash("sha256").update(system).update(text).digest("hex").slice(0, 32), length: text.length };
}

type Result = ModelReply | ModelFailure;
type Hold = (key: string, signal: AbortSignal, send: (begun: () => void) => Promise<Result>) => Promise<Result>;

interface Entry {
  lastUsed: number;
  /** Null once the entry is written, and otherwise the failure of the call that was to write it. */
  written: Promise<ModelFailure | null>;
}

/** An entry can be read only once its first answer has begun, so one call goes ahead and the rest wait for that. */
export function holdBack(id: string): Hold {
  const entries = new Map<string, Entry>();

  const lead: Hold = async (key, _signal, send) => {
    let settle: (failure: ModelFailure | null) => void = () => {};
    let hasBegun = false;
    const written = new Promise<ModelFailure | null>((resolve) => {
      settle = resolve;
    });
    entries.set(key, { lastUsed: Date.now(), written });
    const timer = setTimeout(() => settle(null), LONGEST_HOLD_MS);
    const result = await send(() => {
      hasBegun = true;
      settle(null);
    }).finally(() => clearTimeout(timer));
    if (!result.ok && !hasBegun) entries.delete(key);
    settle(result.ok ? null : result);
    return result;
  };

  const hold: Hold = async (key, signal, send) => {
    for (const [old, { lastUsed }] of entries) if (Date.now() - lastUsed > LIFETIME_MS) entries.delete(old);
    const entry = entries.get(key);
    if (!entry) return lead(key, signal, send);
    const failure = await Promise.race([entry.written, aborted(signal, entry)]);
    if (signal.aborted) {
      return {
        ok: false,
        kind: "outage",
        message: `${id}: the call was stopped before it was sent.`,
        usage: NO_TOKENS,
      };
    }
    if (failure) {
      return EVERY_CALLS_FAILURE.includes(failure.kind) ? { ...failure, usage: NO_TOKENS } : hold(key, signal, send);
    }
    entry.lastUsed = Date.now();
    return send(() => {});
  };
  return hold;
}
