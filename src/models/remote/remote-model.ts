import { unescape as percentDecoded } from "node:querystring";
import {
  type Environment,
  type JsonSchema,
  type Model,
  type ModelCall,
  type ModelFailure,
  type ModelReply,
  NO_TOKENS,
  type Price,
} from "../../core/model.js";
import { failureOf, isRefusal } from "./failure.js";
import { readFault } from "./fault.js";
import { idleWatch } from "./idle.js";
import { type CachedPrefix, cachedPrefixOf, holdBack } from "./prompt-cache.js";
import type { Endpoint } from "./providers.js";
import { quirkFrom } from "./quirks.js";
import { cutDetector } from "./silent-cut.js";
import type { Quirks, SentCall, Transport } from "./transport.js";

export interface RemoteSpec {
  id: string;
  provider: string;
  transport: Transport;
  contextTokens: number;
  price: Price | null;
  /** Absent for a library user's own model object. */
  endpoint?: Endpoint;
}

type Question = Omit<ModelCall, "schema"> & { schema: JsonSchema | undefined };

const MOST_OUTPUT_TOKENS = 32_000;
/** The lowest limit that every provider accepts. */
const CHECK_TOKENS = 16;
/** One for each quirk. */
const MOST_ADAPTATIONS = 7;
const USUAL_SEGMENT = /^(api|openai|v\d+((alpha|beta)\d*)?)?$/;
const PLAIN_WORD = /^[a-z_-]{1,15}$/;

export function remoteModel(spec: RemoteSpec, env: Environment): Model {
  const { id, provider, transport, contextTokens, price, endpoint } = spec;
  const selfHosted = endpoint?.provider === "ollama" || endpoint?.provider === "compatible";
  const watch = idleWatch(env, selfHosted);
  const afterFirst = holdBack(id);
  const wasCut = cutDetector();
  const secrets = secretsIn(env, endpoint);
  const quirks: Quirks = {};
  const outputLimit = (): number => Math.min(quirks.outputCap ?? MOST_OUTPUT_TOKENS, Math.floor(contextTokens / 2));

  function onWire(question: Question, cache: CachedPrefix | undefined): SentCall {
    const { system, shared, own, schema } = question;
    const webSearch = question.webSearch && transport.search !== undefined;
    const allowed = !quirks.noSchema && !(webSearch && transport.search === "without-schema");
    const enforced = allowed && !(cache && transport.schemaSplitsCache);
    return {
      system,
      shared,
      own: schema && (!enforced || transport.hidesSchema) ? own + schemaInWords(schema) : own,
      schema: enforced ? schema : undefined,
      anyJson: allowed && !enforced,
      cache: quirks.noCacheHints ? undefined : cache,
      maxOutputTokens: quirks.noLimit ? undefined : Math.min(question.maxOutputTokens, outputLimit()),
      webSearch,
      headers: { "X-Council-Run": headerSafe(question.runId), "X-Council-Step": headerSafe(question.step) },
      quirks: { ...quirks },
    };
  }

  async function ask(
    question: Question,
    cache?: CachedPrefix,
    begun = (): void => {},
    adaptations = 0,
  ): Promise<ModelReply | ModelFailure> {
    const sent = onWire(question, cache);
    try {
      const reply = await watch(question.signal, (signal, heard) => transport.send({ ...sent, signal, heard, begun }));
      if (!selfHosted || !reply.usage || !wasCut(sent.system + sent.shared + sent.own, reply.usage)) return reply;
      const message =
        `${id}: the server cut the prompt to ${reply.usage.input} tokens without saying so. ` +
        "Give the server a larger window, or set the model's contextTokens to the window that it has.";
      return { ok: false, kind: "window", message, usage: reply.usage };
    } catch (error) {
      const fault = readFault(error);
      if (isRefusal(fault))
        return { ok: true, text: "", finish: "refusal", usage: fault.turnedAway ? NO_TOKENS : null };
      // OpenAI's chat route answers with an error when reasoning has used up the limit.
      if (/output limit was reached/.test(fault.said)) return { ok: true, text: "", finish: "length", usage: null };
      const quirk = adaptations < MOST_ADAPTATIONS && quirkFrom(fault, sent, endpoint?.provider);
      if (!quirk) return failureOf(fault, id, endpoint, secrets);
      Object.assign(quirks, quirk);
      return ask(question, cache, begun, adaptations + 1);
    }
  }

  return {
    id,
    provider,
    contextTokens,
    price,
    searchesWeb: transport.search !== undefined,
    get maxOutputTokens() {
      return outputLimit();
    },
    get unboundedOutput() {
      return quirks.noLimit === true;
    },
    call(call) {
      const cache = cachedPrefixOf(call);
      return cache ? afterFirst(cache.key, call.signal, (begun) => ask(call, cache, begun)) : ask(call);
    },
    check: (call) =>
      ask({
        ...call,
        system: "",
        shared: "",
        own: "Reply with the word OK.",
        schema: undefined,
        maxOutputTokens: CHECK_TOKENS,
        webSearch: false,
      }),
  };
}

function schemaInWords({ $schema, ...schema }: JsonSchema): string {
  return `\n\nReply with one JSON object, and nothing else, that fits this JSON Schema:\n${JSON.stringify(schema)}`;
}

/** A step key may hold the name of a user's lens, in any script. */
function headerSafe(value: string): string {
  return value.replace(/[^!-$&-~]+/g, (run) => Buffer.from(run).toString("hex").toUpperCase().replace(/../g, "%$&"));
}

/** Longest first, so that no key is left in part because it contains another. A placeholder such as "x" is no secret. */
function secretsIn(env: Environment, endpoint: Endpoint | undefined): string[] {
  const keys = Object.entries(env).flatMap(([name, value]) => (/_(KEY|TOKEN)$/.test(name) && value?.trim()) || []);
  const secrets = [...keys, ...(endpoint ? secretsInPath(endpoint) : [])];
  return secrets.filter((secret) => secret.length >= 4).sort((a, b) => b.length - a.length);
}

/** A gateway may take its secret in the base URL's path, and echo the path or that one segment. */
function secretsInPath({ url, name }: Endpoint): string[] {
  const { pathname } = new URL(url);
  const unusual = pathname.split("/").filter((segment) => !USUAL_SEGMENT.test(segment));
  if (unusual.length === 0) return [];
  // Scrubbing a word or the model's name wherever it stands would spoil ordinary messages.
  const tokens = unusual.filter((segment) => !PLAIN_WORD.test(segment) && !name.includes(segment));
  return [pathname, ...tokens].flatMap((secret) => [secret, percentDecoded(secret)]);
}
