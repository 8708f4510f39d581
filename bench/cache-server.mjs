// A loopback server that applies each provider's documented cache rules to the requests that it receives.
// It shares no code with the product. A token is four characters, and nothing expires within a run.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const tokens = (characters) => Math.floor(characters / 4);

/**
 * `marks`: entries end at breakpoints, and writing one costs `write`. Otherwise any common prefix is served.
 * `schemaFirst`: the answer format stands before the prompt. Google does not say, so the worse case is assumed.
 */
function rulesFor(model) {
  if (/claude/.test(model)) return { marks: true, schemaFirst: true, fewest: 512, write: 1.25, read: 0.05 };
  if (/gpt-6/.test(model))
    return { marks: true, marksEnd: true, schemaFirst: true, fewest: 1024, write: 1.25, read: 0.05 };
  if (/gpt/.test(model)) return { schemaFirst: true, fewest: 1024, read: 0.1 };
  if (/gemini/.test(model)) return { schemaFirst: true, fewest: 4096, read: 0.1 };
  return { fewest: 1, read: 0 };
}

function blocksIn(content) {
  if (Array.isArray(content)) return content.flatMap(blocksIn);
  if (typeof content === "string") return [{ text: content }];
  return content?.text === undefined ? (content ? blocksIn(content.content ?? content.parts) : []) : [content];
}

/** The request as the model reads it, and where its breakpoints fall. */
function render(body, rules) {
  const { responseMimeType, responseSchema } = body.generationConfig ?? {};
  const format =
    body.output_config?.format ?? body.text?.format ?? body.response_format ?? responseSchema ?? responseMimeType;
  let text = JSON.stringify([body.tools, rules.schemaFirst && format]);
  const marks = [];
  for (const block of blocksIn([body.system, body.systemInstruction, body.messages ?? body.input ?? body.contents])) {
    text += block.text;
    if (block.cache_control || block.prompt_cache_breakpoint) marks.push(text.length);
  }
  if (rules.marksEnd && body.prompt_cache_options?.mode !== "explicit") marks.push(text.length);
  return { text, marks };
}

function commonLength(a, b) {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** How many characters the cache serves and stores, and the entries that this request adds. */
function lookUp(entries, { text, marks }, rules) {
  const enough = (length) => tokens(length) >= rules.fewest;
  if (!rules.marks) {
    const read = Math.max(0, ...entries.map((entry) => commonLength(entry, text)).filter(enough));
    return { read, written: 0, added: [text] };
  }
  const added = marks.filter(enough).map((end) => text.slice(0, end));
  const read = Math.max(0, ...added.filter((prefix) => entries.includes(prefix)).map(({ length }) => length));
  return { read, written: (added.at(-1)?.length ?? 0) - read, added };
}

/** Each format's events: those sent on receipt, at the first token, and at the end. */
function eventsFor(path, text, { input, read, written }) {
  const details = { cached_tokens: read, cache_write_tokens: written };
  if (path.endsWith("/messages")) {
    const usage = {
      input_tokens: input - read - written,
      cache_read_input_tokens: read,
      cache_creation_input_tokens: written,
    };
    const first = [
      { type: "message_start", message: { id: "m", usage } },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text } },
    ];
    const ending = { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 0 } };
    return [[], first, [ending, { type: "message_stop" }]];
  }
  if (path.endsWith("/responses")) {
    const usage = { input_tokens: input, output_tokens: 0, input_tokens_details: details };
    return [
      [{ type: "response.created", response: { id: "r", created_at: 1, model: "m" } }],
      [{ type: "response.output_text.delta", item_id: "m", output_index: 0, content_index: 0, delta: text }],
      [{ type: "response.completed", response: { usage } }],
    ];
  }
  if (path.endsWith("/completions")) {
    const usage = { prompt_tokens: input, completion_tokens: 0, total_tokens: input, prompt_tokens_details: details };
    const chunk = (delta, finish_reason = null) => ({ id: "c", choices: [{ index: 0, delta, finish_reason }] });
    return [[chunk({ role: "assistant" })], [chunk({ content: text })], [{ ...chunk({}, "stop"), usage }]];
  }
  if (path.endsWith("/api/chat")) {
    const ending = { done: true, prompt_eval_count: input, prompt_eval_cached_count: read, eval_count: 0 };
    return [[], [{ message: { content: text } }], [ending]];
  }
  const usageMetadata = { promptTokenCount: input, cachedContentTokenCount: read, candidatesTokenCount: 0 };
  return [
    [],
    [{ candidates: [{ content: { parts: [{ text }] } }] }],
    [{ candidates: [{ finishReason: "STOP" }], usageMetadata }],
  ];
}

/** `answer(step)` gives the reply's text. The first token comes after `latencyMs`, and the last as long after. */
export async function startCacheServer(answer, latencyMs) {
  const calls = [];
  const caches = new Map();
  const server = createServer(async (request, response) => {
    if (request.method !== "POST" || request.url === "/api/show") return response.end("{}");
    const body = await json(request);
    const model = body.model ?? request.url;
    const rules = rulesFor(model);
    const prompt = render(body, rules);
    if (prompt.marks.length > 4) return response.writeHead(400).end("At most 4 breakpoints.");
    // OpenRouter keeps to one host for a session, and otherwise only for the same opening messages.
    const host = body.model?.includes("/") ? (body.session_id ?? JSON.stringify(body.messages)) : body.prompt_cache_key;
    const entries = caches.get(host) ?? caches.set(host, []).get(host);
    const found = lookUp(entries, prompt, rules);
    const usage = { input: tokens(prompt.text.length), read: tokens(found.read), written: tokens(found.written) };
    const { input, read, written } = usage;
    const billed = input - read - written + read * rules.read + written * (rules.write ?? 1);
    const step = request.headers["x-council-step"];
    const call = { step, text: prompt.text, ...usage, billed };
    calls.push(call);

    const [onReceipt, first, last] = eventsFor(request.url, answer(step), usage);
    const frame = (data) => (request.url === "/api/chat" ? `${data}\n` : `data: ${data}\n\n`);
    const frames = (events) => events.map((event) => frame(JSON.stringify(event))).join("");
    response.writeHead(200, { "content-type": "text/event-stream" }).write(frames(onReceipt));
    await sleep(latencyMs);
    entries.push(...found.added);
    response.write(frames(first));
    await sleep(latencyMs);
    response.end(frames(last));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, calls, close: () => server.close().closeAllConnections() };
}
