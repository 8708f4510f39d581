import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { JsonSchema, WebSource } from "../../src/core/model.js";

export const WIRE_KEY = "wire-secret-0123456789";

export interface WireRequest {
  format: "anthropic" | "responses" | "google" | "chat" | "ollama";
  model: string;
  /** The X-Council-Step header. */
  step: string;
  system: string;
  prompt: string;
  /** As it went over the wire. Undefined for `check`, and when the schema is only in the prompt, as it is after long documents. */
  schema: JsonSchema | undefined;
  headers: IncomingHttpHeaders;
  body: Body;
}

export interface WireAnswer {
  text: string;
  reasoning?: string;
  finish?: "stop" | "length" | "refusal";
  /** Null leaves the counts out. By default a token is four characters. */
  usage?: { input: number; output: number; cached?: number } | null;
  sources?: WebSource[];
  /** Breaks the stream after the first half of the text. `{ error }` is sent as the provider's error event. */
  breaks?: "reset" | "silence" | "end" | { error: unknown };
}

/** A plain JSON response in place of a stream. */
export interface WireFault {
  status: number;
  body: unknown;
  headers?: Record<string, string>;
}

export type WireReply = string | WireAnswer | WireFault;

export interface WireServer {
  url: string;
  /** Keys and base URLs that point every provider at this server. */
  env: Record<string, string>;
  /** Model calls only, in order of arrival. */
  requests: WireRequest[];
  close(): Promise<void>;
}

// biome-ignore lint/suspicious/noExplicitAny: five providers' request bodies, read by tests
type Body = any;
type Answer = Required<Omit<WireAnswer, "breaks">>;

/** A loopback server that streams in each provider's own format. `facts` are what it says of its models. */
export async function startWireServer(
  handler: (request: WireRequest) => WireReply | Promise<WireReply>,
  facts: { contextTokens?: number; parameters?: number } = {},
): Promise<WireServer> {
  const { contextTokens = 131_072, parameters = 8e9 } = facts;
  const requests: WireRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const path = incoming.url ?? "";
    try {
      const body = incoming.method === "POST" ? await json(incoming) : undefined;
      if (path === "/v1/models") {
        return sendJson(response, { status: 200, body: { data: [{ id: "served", max_model_len: contextTokens }] } });
      }
      if (path === "/api/show") {
        const model_info = {
          "general.architecture": "llama",
          "general.parameter_count": parameters,
          "llama.context_length": contextTokens,
        };
        return sendJson(response, { status: 200, body: { model_info } });
      }
      const read = readRequest(path, body);
      if (!read) return sendJson(response, { status: 404, body: "404 page not found" });
      const request = { ...read, step: String(incoming.headers["x-council-step"]), headers: incoming.headers, body };
      requests.push(request);
      const reply = await handler(request);
      if (typeof reply === "string") stream(response, request, { text: reply });
      else if ("status" in reply) sendJson(response, reply);
      else stream(response, request, reply);
    } catch (error) {
      sendJson(response, { status: 400, body: { error: { message: `The test's handler threw: ${error}` } } });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env: Record<string, string> = { OLLAMA_HOST: url };
  for (const prefix of ["ANTHROPIC", "OPENAI", "GOOGLE_GENERATIVE_AI", "OPENROUTER", "COUNCIL"]) {
    env[`${prefix}_API_KEY`] = WIRE_KEY;
    env[`${prefix}_BASE_URL`] = `${url}/${prefix.startsWith("GOOGLE") ? "v1beta" : "v1"}`;
  }
  const close = async () => {
    server.close().closeAllConnections();
    await once(server, "close");
  };
  return { url, env, requests, close };
}

function textOf(content: Body): string {
  if (Array.isArray(content)) return content.map(textOf).join("");
  return typeof content === "object" ? textOf(content.text ?? content.content ?? content.parts) : (content ?? "");
}

function readRequest(path: string, body: Body): Omit<WireRequest, "step" | "headers" | "body"> | undefined {
  const turns: Body[] = body?.messages ?? body?.input ?? body?.contents ?? [];
  const common = {
    model: body?.model ?? /models\/(.+):/.exec(path)?.[1],
    system: textOf(body?.system ?? body?.systemInstruction ?? turns.filter((turn) => turn.role !== "user")),
    prompt: textOf(turns.filter((turn) => turn.role === "user")),
  };
  if (path === "/v1/messages") return { ...common, format: "anthropic", schema: body.output_config?.format?.schema };
  if (path === "/v1/responses") return { ...common, format: "responses", schema: body.text?.format?.schema };
  if (path === "/api/chat") return { ...common, format: "ollama", schema: body.format };
  if (path === "/v1/chat/completions") {
    return { ...common, format: "chat", schema: body.response_format?.json_schema?.schema };
  }
  if (!/^\/v1beta\/models\/.+:streamGenerateContent/.test(path)) return undefined;
  return { ...common, format: "google", schema: body.generationConfig?.responseSchema };
}

function sendJson(response: ServerResponse, { status, body, headers }: WireFault): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

function stream(response: ServerResponse, request: WireRequest, { breaks, ...given }: WireAnswer): void {
  const tokens = (text: string) => Math.ceil(text.length / 4);
  const usage = { input: tokens(request.system + request.prompt), output: tokens(given.text) };
  const answer: Answer = { reasoning: "", finish: "stop", usage, sources: [], ...given };
  const { head, delta, tail } = FORMATS[request.format](answer);
  const lines = request.format === "ollama";
  const frame = (event: Body) => {
    const data = typeof event === "string" ? event : JSON.stringify(event);
    return lines ? `${data}\n` : `${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`;
  };
  const frames = (events: Body[]) => events.filter(Boolean).map(frame).join("");
  const characters = [...answer.text];
  const first = characters.splice(0, characters.length / 2).join("");
  response.writeHead(200, { "content-type": lines ? "application/x-ndjson" : "text/event-stream" });
  response.write(frames([...head, delta(first)]), () => {
    if (breaks === "reset") response.destroy();
    else if (breaks === "end") response.end();
    else if (typeof breaks === "object") response.end(frame(breaks.error));
    else if (!breaks) response.end(frames([delta(characters.join("")), ...tail]));
  });
}

const FORMATS: Record<WireRequest["format"], (answer: Answer) => { head: Body[]; delta: Body; tail: Body[] }> = {
  anthropic({ reasoning, finish, usage, sources }) {
    const start = (index: number, content_block: Body) => ({ type: "content_block_start", index, content_block });
    const add = (index: number, delta: Body) => ({ type: "content_block_delta", index, delta });
    const stop = (index: number) => ({ type: "content_block_stop", index });
    const cached = usage?.cached ?? 0;
    const counts = { input_tokens: usage ? usage.input - cached : 0, cache_read_input_tokens: cached };
    const results = sources.map((source) => ({ type: "web_search_result", encrypted_content: "e", ...source }));
    const thinking = [
      start(0, { type: "thinking", thinking: "" }),
      add(0, { type: "thinking_delta", thinking: reasoning }),
    ];
    const search = [
      ...[start(1, { type: "text", text: "" }), add(1, { type: "text_delta", text: "Let me search." }), stop(1)],
      ...[start(2, { type: "server_tool_use", id: "srvtoolu_1", name: "web_search", input: {} }), stop(2)],
      ...[start(3, { type: "web_search_tool_result", tool_use_id: "srvtoolu_1", content: results }), stop(3)],
    ];
    const stop_reason = { stop: "end_turn", length: "max_tokens", refusal: "refusal" }[finish];
    return {
      head: [
        { type: "message_start", message: { id: "msg_1", role: "assistant", usage: counts } },
        ...(reasoning ? [...thinking, stop(0)] : []),
        ...(sources.length ? search : []),
        start(4, { type: "text", text: "" }),
      ],
      delta: (text: string) => add(4, { type: "text_delta", text }),
      tail: [
        stop(4),
        { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage?.output ?? 0 } },
        { type: "message_stop" },
      ],
    };
  },

  responses({ reasoning, finish, usage, sources }) {
    const item = (stage: string, item: Body) => ({ type: `response.output_item.${stage}`, output_index: 0, item });
    const at = { item_id: "msg_1", output_index: 0, content_index: 0 };
    const thinking = [
      item("added", { type: "reasoning", id: "rs_1" }),
      {
        type: "response.reasoning_summary_text.delta",
        item_id: "rs_1",
        output_index: 0,
        summary_index: 0,
        delta: reasoning,
      },
      item("done", { type: "reasoning", id: "rs_1" }),
    ];
    const response = {
      incomplete_details: finish === "length" ? { reason: "max_output_tokens" } : null,
      usage: usage && {
        input_tokens: usage.input,
        output_tokens: usage.output,
        input_tokens_details: { cached_tokens: usage.cached ?? 0 },
      },
    };
    return {
      head: [
        { type: "response.created", response: { id: "resp_1", created_at: 1, model: "served" } },
        ...(reasoning ? thinking : []),
        item("added", { type: "message", id: "msg_1" }),
      ],
      delta: (delta: string) => ({
        type: `response.${finish === "refusal" ? "refusal" : "output_text"}.delta`,
        ...at,
        delta,
      }),
      tail: [
        ...sources.map((source) => ({
          type: "response.output_text.annotation.added",
          ...at,
          annotation: { type: "url_citation", start_index: 0, end_index: 1, ...source },
        })),
        item("done", { type: "message", id: "msg_1" }),
        { type: finish === "length" ? "response.incomplete" : "response.completed", response },
      ],
    };
  },

  google({ reasoning, finish, usage, sources }) {
    const part = (part: Body) => ({ candidates: [{ content: { role: "model", parts: [part] } }] });
    const finishReason = { stop: "STOP", length: "MAX_TOKENS", refusal: "SAFETY" }[finish];
    const groundingChunks = sources.map(({ url, title }) => ({ web: { uri: url, title } }));
    const usageMetadata = usage && {
      promptTokenCount: usage.input,
      candidatesTokenCount: usage.output,
      cachedContentTokenCount: usage.cached,
    };
    return {
      head: [reasoning && part({ text: reasoning, thought: true })],
      delta: (text: string) => part({ text }),
      tail: [{ candidates: [{ finishReason, groundingMetadata: { groundingChunks } }], usageMetadata }],
    };
  },

  chat({ reasoning, finish, usage, sources }) {
    const chunk = (delta: Body, finish_reason: string | null = null) => ({
      id: "chatcmpl-1",
      choices: [{ index: 0, delta, finish_reason }],
    });
    const annotations = sources.map((url_citation) => ({ type: "url_citation", url_citation }));
    const counts = usage && {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      prompt_tokens_details: { cached_tokens: usage.cached ?? 0 },
    };
    return {
      head: [chunk({ role: "assistant", reasoning })],
      delta: (content: string) => chunk({ content }),
      tail: [
        chunk({ annotations }, finish === "refusal" ? "content_filter" : finish),
        { choices: [], usage: counts },
        "[DONE]",
      ],
    };
  },

  ollama({ reasoning, finish, usage }) {
    const line = (message: Body) => ({ message: { role: "assistant", content: "", ...message }, done: false });
    const done_reason = finish === "length" ? "length" : "stop";
    return {
      head: [reasoning && line({ thinking: reasoning })],
      delta: (content: string) => line({ content }),
      tail: [
        {
          ...line({}),
          done: true,
          done_reason,
          prompt_eval_count: usage?.input,
          prompt_eval_cached_count: usage?.cached,
          eval_count: usage?.output,
        },
      ],
    };
  },
};
