import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from "pino";
import { InputError, StorageError } from "../../core/errors.js";
import type { Environment } from "../../core/model.js";

export type { Logger };

const LEVELS = ["debug", "info", "warn", "error", "silent"];

/** An error's message may quote a decision or a model, so only the store's own are logged. */
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  if (error instanceof StorageError) return { type: error.name, message: error.message };
  const trace = error.stack ?? "";
  const start = trace.indexOf(error.message);
  const frames =
    start === -1
      ? []
      : trace
          .slice(start + error.message.length)
          .split("\n")
          .slice(1);
  return { type: error.name, frames: frames.map((frame) => frame.trim()) };
}

/** JSON lines, on stderr by default. Log ids, counts and causes, and any error as `err`: never a user's or a model's text. */
export function openLogger(
  env: Environment = process.env,
  to: DestinationStream = destination({ dest: 2, sync: true }),
): Logger {
  const level = env.COUNCIL_LOG_LEVEL?.trim().toLowerCase() || "info";
  if (!LEVELS.includes(level)) throw new InputError(`COUNCIL_LOG_LEVEL must be one of ${LEVELS.join(", ")}.`);
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, formatters, timestamp: stdTimeFunctions.isoTime, serializers: { err: describeError } }, to);
}
