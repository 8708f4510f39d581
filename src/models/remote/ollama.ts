import type { ModelContext, ModelReply } from "../../core/model.js";
import type { Endpoint } from "./providers.js";
import { tinySchema } from "./tiny-schema.js";
import {
  ENDED_EARLY,
  lookUp,
  patientFetch,
  ResponseError,
  type Transport,
  usageOf,
  type WireCall,
} from "./transport.js";

/** Ollama reserves memory for the whole window, so a model's full one is not asked for unbidden. */
const DEFAULT_WINDOW = 16_384;
const TINY_BELOW_PARAMETERS = 500e6;

interface Shown {
  model_info?: Record<string, unknown>;
  /** The Modelfile's settings, one a line. */
  parameters?: string;
}

interface ChatLine {
  message?: { content?: string };
  error?: unknown;
  done?: boolean;
  done_reason?: string;
  prompt_eval_count?: number;
  prompt_eval_cached_count?: number;
  eval_count?: number;
}

/** Uses Ollama's own route, because its OpenAI-compatible one cannot set the window. */
export async function openOllama(
  { url, name }: Endpoint,
  { settings, signal }: ModelContext,
): Promise<{ transport: Transport; contextTokens: number }> {
  const post = (body: object): RequestInit => ({ method: "POST", body: JSON.stringify({ model: name, ...body }) });
  const shown = (await lookUp(`${url}/api/show`, post({}), signal)) as Shown | undefined;
  const info = shown?.model_info ?? {};
  const trained = Number(info[`${info["general.architecture"]}.context_length`]) || Number.POSITIVE_INFINITY;
  const preset = Number(/^num_ctx\s+(\d+)/m.exec(shown?.parameters ?? "")?.[1] ?? 0);
  const contextTokens = Math.min(trained, settings.contextTokens ?? Math.max(preset, DEFAULT_WINDOW));
  const tiny = Number(info["general.parameter_count"]) < TINY_BELOW_PARAMETERS;
  const send = await patientFetch();

  const transport: Transport = {
    // A tiny model gains nothing from reading the schema, and is slow to read it.
    hidesSchema: !tiny,
    async send(call) {
      const request = post({
        messages: [
          { role: "system", content: call.system },
          { role: "user", content: call.shared + call.own },
        ],
        format: call.schema && tiny ? tinySchema(call.schema) : call.schema,
        options: { num_ctx: contextTokens, num_predict: call.maxOutputTokens },
        think: false,
        // Recent versions then refuse a prompt that is too long, instead of cutting it.
        truncate: false,
        shift: false,
      });
      const headers = { ...call.headers, "content-type": "application/json" };
      const response = await send(`${url}/api/chat`, { ...request, headers, signal: call.signal });
      if (!response.ok || !response.body) throw await ResponseError.from(response);
      return readChat(response.body, call);
    },
  };
  return { transport, contextTokens };
}

async function readChat(body: NonNullable<Response["body"]>, { heard, begun }: WireCall): Promise<ModelReply> {
  let text = "";
  let unfinished = "";
  for await (const piece of body.pipeThrough(new TextDecoderStream())) {
    heard();
    const lines = (unfinished + piece).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const chunk = JSON.parse(line) as ChatLine;
      if (chunk.error) throw new ResponseError(200, line);
      begun();
      text += chunk.message?.content ?? "";
      if (!chunk.done) continue;
      const finish = chunk.done_reason === "length" ? "length" : "stop";
      const usage = usageOf(chunk.prompt_eval_count, chunk.eval_count, chunk.prompt_eval_cached_count);
      return { ok: true, text, finish, usage };
    }
  }
  throw unfinished.startsWith('{"error"') ? new ResponseError(200, unfinished) : new Error(ENDED_EARLY);
}
