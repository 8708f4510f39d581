// A loopback stand-in for the Messages API, for the real Claude Code client to talk to.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** `reply` takes a request's body and returns `{ text }`, `{ tool, input }` or `{ status, type, message }`. */
export async function startApi(reply) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(incoming.url)) return response.writeHead(404).end();
    const body = await json(incoming);
    requests.push(body);
    const { status, type, message, headers, text, tool, input, stop } = await reply(body);
    if (status) {
      response.writeHead(status, { "content-type": "application/json", ...headers });
      return response.end(JSON.stringify({ type: "error", error: { type, message } }));
    }
    const number = requests.length;
    const usage = { input_tokens: 100, cache_read_input_tokens: 20, cache_creation_input_tokens: 3, output_tokens: 0 };
    const [content_block, delta] = tool
      ? [
          { type: "tool_use", id: `toolu_${number}`, name: tool, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text },
        ];
    const opening = { id: `msg_${number}`, type: "message", role: "assistant", model: body.model, content: [], usage };
    const stop_reason = stop ?? (tool ? "tool_use" : "end_turn");
    const events = [
      { type: "message_start", message: opening },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 50 } },
      { type: "message_stop" },
    ];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
