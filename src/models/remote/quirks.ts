import { causeOf } from "./failure.js";
import type { Fault } from "./fault.js";
import type { RemoteProvider } from "./providers.js";
import type { Quirks, SentCall } from "./transport.js";

const SCHEMA =
  /schema|response_format|output_config|text\.format|structured.output|json mode|json_object|mime.?type|grammar|invalid format/i;
const NO_HOST_FOR_SCHEMA = /handle the requested parameters/i;
const CACHE_HINT = /prompt_cache|cache_control|session_id/;
const LIMIT = /max_?(completion_|output_?|new_)?tokens/i;

/** What to do differently after this fault, or undefined if the form of the request was not to blame. */
export function quirkFrom(fault: Fault, sent: SentCall, provider: RemoteProvider | undefined): Quirks | undefined {
  const { detail, status } = fault;
  const cause = causeOf(fault);
  if ((sent.schema || sent.anyJson) && NO_HOST_FOR_SCHEMA.test(detail)) return { noSchema: true };
  if (cause === "address" && provider === "openai" && !sent.quirks.noResponsesRoute && !sent.webSearch) {
    return { noResponsesRoute: true };
  }
  // Self-hosted servers answer 500, or 200 with an error, to a request that they cannot take.
  if (cause !== "rejected" && !(cause === "outage" && fault.responded && (status ?? 500) <= 501)) return undefined;
  return blamed(fault.said, sent);
}

function blamed(said: string, { quirks, schema, anyJson, maxOutputTokens }: SentCall): Quirks | undefined {
  if (CACHE_HINT.test(said) && !quirks.noCacheHints) return { noCacheHints: true };
  if (/stream_options|include_usage/.test(said) && !quirks.noStreamOptions) return { noStreamOptions: true };
  if (LIMIT.test(said) && maxOutputTokens !== undefined) {
    const numbers = (said.match(/(?<![\w-])\d{3,6}\b/g) ?? []).map(Number);
    const cap = Math.max(...numbers.filter((number) => number >= 512 && number < maxOutputTokens));
    // Google names the first value that is too large.
    if (cap > 0) return { outputCap: /exclusive/.test(said) ? cap - 1 : cap };
    return quirks.renamedLimit ? { noLimit: true } : { renamedLimit: true };
  }
  return (schema || anyJson) && SCHEMA.test(said) ? { noSchema: true } : undefined;
}
