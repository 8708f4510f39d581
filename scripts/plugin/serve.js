// The plugin's MCP server. A first install takes longer than a client waits, so until it is done this answers in the
// real server's place, with one tool that waits. Then it hands the conversation over.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { COMMAND, prepare } from "./prepare.js";

/** How long a first message may wait for the real server. Clients allow 30 seconds to start, and 60 for a call. */
const START_WAIT_MS = Math.min(Number(process.env.MCP_TIMEOUT) || 30_000, 30_000) / 2;
const CALL_WAIT_MS = 40_000;
const RELIST_WAIT_MS = 10_000;
const REPLAY_ID = "replayed-by-the-launcher";
const SET_UP_TOOL = {
  name: "council_set_up",
  description: "Council is installing itself for its first use. Call this until it says that the tools are ready.",
  inputSchema: { type: "object", properties: {} },
  annotations: { readOnlyHint: true },
};

const send = (message, stream = process.stdout) => stream.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const atMost = (milliseconds, work) => Promise.race([work, sleep(milliseconds, undefined, { ref: false })]);
let server;
let failure;
/** The client's `initialize`, if it was answered here. */
let opening;
let onListed;
const listed = new Promise((resolve) => {
  onListed = resolve;
});

function handOver() {
  server = spawn(process.execPath, [COMMAND, "mcp"], { stdio: ["pipe", "pipe", "inherit"], windowsHide: true });
  server.on("close", (status) => process.exit(status ?? 1));
  createInterface({ input: server.stdout }).on("line", (line) => {
    const { id, result } = JSON.parse(line);
    if (id === REPLAY_ID) send({ method: "notifications/tools/list_changed" });
    else process.stdout.write(`${line}\n`);
    if (result?.tools) onListed();
  });
  if (!opening) return;
  send({ ...opening, id: REPLAY_ID }, server.stdin);
  send({ method: "notifications/initialized" }, server.stdin);
}

const settled = prepare().then(handOver, (error) => {
  failure = error.message;
});

async function standIn(request) {
  switch (request.method) {
    case "initialize": {
      opening = request;
      const { protocolVersion } = request.params;
      const serverInfo = { name: "decision-council", version: "setting-up" };
      return { result: { protocolVersion, serverInfo, capabilities: { tools: { listChanged: true } } } };
    }
    case "ping":
      return { result: {} };
    case "tools/list":
      return { result: { tools: [SET_UP_TOOL] } };
    case "tools/call": {
      await atMost(CALL_WAIT_MS, settled);
      // The tools are of no use to the agent until its client has fetched the new list.
      if (server) await atMost(RELIST_WAIT_MS, listed);
      const text =
        failure ?? (server ? "The council tools are ready." : "Still installing. Call council_set_up again.");
      return { result: { content: [{ type: "text", text }], isError: failure !== undefined } };
    }
    default:
      return { error: { code: -32601, message: "Method not found" } };
  }
}

function requestIn(line) {
  try {
    const message = JSON.parse(line);
    return message.method && "id" in message ? message : null;
  } catch {
    return null;
  }
}

const input = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
await atMost(START_WAIT_MS, settled);
for await (const line of input) {
  const request = requestIn(line);
  if (server && request?.params?.name !== SET_UP_TOOL.name) server.stdin.write(`${line}\n`);
  else if (request) void standIn(request).then((reply) => send({ id: request.id, ...reply }));
}
if (server) server.stdin.end();
else process.exit(0);
