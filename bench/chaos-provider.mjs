// A loopback provider that misbehaves on a seeded tenth of its calls, and keeps its own account of every one.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const PRICE = { input: 3, output: 15 };
const FAULT_RATE = 0.1;

/** A number from 0 to 1 that depends on its arguments alone, so that the order of arrival does not matter. */
export const chance = (...names) => createHash("sha1").update(names.join(" ")).digest().readUInt32BE() / 2 ** 32;
export const oneOf = (items, ...names) => items[Math.floor(chance(...names) * items.length)];

/** A valid answer whose every text holds `mark`. */
function answerFor(node, mark, path = "") {
  const name = path.split(".").at(-1);
  if (node.properties) {
    const fields = Object.entries(node.properties);
    return Object.fromEntries(fields.map(([key, child]) => [key, answerFor(child, mark, `${path}.${key}`)]));
  }
  if (node.enum) return /triage|placement/.test(path) ? node.enum[0] : oneOf(node.enum, mark, path);
  if (node.type === "array") {
    if (node.items.enum) return node.items.enum.slice(0, node.minItems ?? 0);
    return Array.from({ length: node.minItems ?? 0 }, (_, index) => answerFor(node.items, mark, `${path}.${index}`));
  }
  if (node.type === "string") return name === "language" ? "en" : `${mark} ${path}`;
  if (node.type === "boolean") return chance(mark, path) < 0.5;
  if (name === "probability") return 50;
  const { minimum = 0, maximum = 100 } = node;
  return Math.round(minimum + chance(mark, path) * ((name === "score" ? 60 : maximum) - minimum));
}

/** Spoils one field, or failing that the whole answer. */
const spoilt = (text, pattern, replacement) => ({
  text: pattern.test(text) ? text.replace(pattern, replacement) : "{}",
  usable: false,
});
const turnedAway = (status, message, headers) => ({ status, headers, error: { message }, usable: false, free: true });

export const FAULTS = {
  429: (_, wait) => turnedAway(429, "Rate limit reached.", { "retry-after": wait }),
  529: (_, wait) => turnedAway(529, "Overloaded.", { "retry-after": wait }),
  "schema rejected": () => turnedAway(400, "response_format json_schema is not supported by this model."),
  "max_tokens rejected": () =>
    turnedAway(400, "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
  reset: () => ({ breaks: "reset", usable: false }),
  silence: () => ({ breaks: "silence", usable: false }),
  "error under 200": () => ({ status: 200, error: { message: "Upstream failed.", code: 502 }, usable: false }),
  "no usage": () => ({ counted: false }),
  fence: (text) => ({ text: `\`\`\`json\n${text}\n\`\`\`` }),
  prose: (text) => ({ text: `Here is {my} answer:\n${text}` }),
  think: (text) => ({ text: `<think>Perhaps {"pick": "Z"}.</think>${text}` }),
  "text in reasoning": (text) => ({ text: "", reasoning: text, usable: false }),
  "cut off": (text) => ({ text: text.slice(0, text.length / 2), finish: "length", usable: false }),
  refusal: () => ({ text: "", finish: "content_filter", usable: false }),
  "bad ranking": (text) => spoilt(text, /"POS-1"/, '"POS-2"'),
  "unknown option": (text) => spoilt(text, /"pick":"\w+"/, '"pick":"ZZ"'),
  "chance of 140": (text) => spoilt(text, /"confidence":\d+/, '"confidence":140'),
};

function send(response, { status, headers, error, text, reasoning, finish, breaks, counted }, usage) {
  if (error)
    return response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify({ error }));
  const event = (body) => `data: ${JSON.stringify(body)}\n\n`;
  response.writeHead(200, { "content-type": "text/event-stream" });
  const delta = { role: "assistant", content: breaks ? text.slice(0, 9) : text, reasoning_content: reasoning };
  response.write(event({ choices: [{ index: 0, delta }] }), () => breaks === "reset" && response.destroy());
  if (breaks) return;
  response.end(
    `${event({ choices: [{ index: 0, delta: {}, finish_reason: finish }], ...(counted && { usage }) })}data: [DONE]\n\n`,
  );
}

/** `runs[n]` is served at /n/v1. `heard(run)` is told of each call, and may kill the caller. */
export async function startProvider(runs, { seed, longWaits, heard }) {
  const server = createServer(async (request, response) => {
    const run = runs[request.url.split("/")[1]];
    if (request.method === "GET") return response.end('{"data":[{"max_model_len":131072}]}');
    const life = Number(request.headers.authorization.split("life-")[1]);
    const body = await json(request).catch(() => null);
    if (!body) return;
    const step = request.headers["x-council-step"].replace(/\/\d+$/, "");
    const prompt = body.messages.map(({ content }) => content.map?.(({ text }) => text).join("") ?? content).join("");
    const key = [seed, run.index, step, run.calls.filter((call) => call.step === step).length];
    const mark = `zq${Math.floor(chance(...key, "mark") * 2 ** 32)}x`;
    const schema =
      body.response_format?.json_schema?.schema ?? JSON.parse(/JSON Schema:\n(.*)$/.exec(prompt)?.[1] ?? "{}");
    const answer = answerFor(schema, mark);
    const text = JSON.stringify(answer);

    const sent = { "schema rejected": body.response_format?.json_schema, "max_tokens rejected": body.max_tokens };
    const possible = Object.keys(FAULTS).filter((name) => !(name in sent) || sent[name]);
    const fault = !run.calm && chance(...key, "hit") < FAULT_RATE ? oneOf(possible, ...key, "fault") : null;
    const wait = longWaits && chance(...key, "wait") < 0.05 ? "90" : "1";
    const reply = { text, finish: "stop", usable: true, counted: true, ...FAULTS[fault]?.(text, wait) };

    // Under a tight budget the model also reasons, for up to all the room that it was given.
    const room = body.max_tokens ?? body.max_completion_tokens;
    const reasoning = run.tight ? chance(...key, "reasoning") ** 3 * room : 0;
    const output = fault === "cut off" ? room : Math.min(room, Math.ceil(text.length / 3 + reasoning));
    const usage = { prompt_tokens: Math.ceil(Buffer.byteLength(prompt) / 3), completion_tokens: output };
    const usd = reply.free ? 0 : (usage.prompt_tokens * PRICE.input + output * PRICE.output) / 1e6;
    const used = [...new Set(prompt.match(/zq\d+x/g))];
    run.calls.push({ step, life, mark, answer, fault, usable: reply.usable, usd, budget: run.budget, used });
    send(response, reply, usage);
    heard(run);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}
