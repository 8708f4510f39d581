import { request as httpRequest } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { createToken } from "../../src/library/access/tokens.js";
import { serve } from "../../src/server/serve.js";
import { placeholderAnswer } from "../../src/testing.js";
import { DECISION, scratch, script } from "../support/council.js";
import { startWireServer } from "../support/wire-server.js";

export const MODEL = "openai:gpt-4.1";
export const QUICK = { question: DECISION, options: ["Rebuild", "Buy"], mode: "quick" };

/** A loopback provider that answers by the schema that it is sent, once `fault` lets it. */
export async function provider(fault = (_request) => undefined) {
  const answer = script({ "follow-up": { answer: "They will not." } });
  const server = await startWireServer(async (request) => {
    await fault(request);
    return request.schema ? JSON.stringify(placeholderAnswer(request.schema, await answer(request))) : "ok";
  });
  onTestFinished(() => server.close());
  return { server, steps: () => server.requests.map(({ step }) => step), place: { ...scratch(), env: server.env } };
}

/** Holds back a provider's answers to the steps that start with `prefix`, until it is opened. */
export function gate(prefix = "advise") {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  onTestFinished(() => open());
  return { open, fault: ({ step }) => (step.startsWith(prefix) ? opened : undefined) };
}

/** Unlike fetch, this sends any Host header. A body that is not text goes as JSON. */
export function send(url, { method, headers = {}, body } = {}) {
  const payload = body === undefined || typeof body === "string" ? body : JSON.stringify(body);
  const all = { ...(payload !== undefined && { "content-type": "application/json" }), ...headers };
  return new Promise((resolve, reject) => {
    const options = { method: method ?? (payload === undefined ? "GET" : "POST"), headers: all, agent: false };
    httpRequest(url, options, (response) =>
      text(response).then((raw) => {
        const json = /json/.test(response.headers["content-type"]) ? JSON.parse(raw) : undefined;
        resolve({ status: response.statusCode, headers: response.headers, text: raw, json });
      }, reject),
    )
      .on("error", reject)
      .end(payload);
  });
}

export function eventsIn(stream) {
  const blocks = stream.split("\n\n").filter((block) => block.includes("data: "));
  return blocks.map((block) => ({
    id: /^id: (.*)$/m.exec(block)?.[1],
    event: /^event: (.*)$/m.exec(block)?.[1],
    ...JSON.parse(/^data: (.*)$/m.exec(block)[1]),
  }));
}

export function expectProblem(response, status, code) {
  expect(response.json).toMatchObject({ status, code, title: expect.any(String), detail: expect.any(String) });
  expect([response.status, response.headers["content-type"]]).toEqual([status, "application/problem+json"]);
}

/** A server on a free loopback port, with a loopback provider, and a client with the token of "ana". */
export async function served({ fault, wire, ...options } = {}) {
  wire ??= await provider(fault);
  const logs = [];
  const stopping = new AbortController();
  let running = Promise.resolve();
  const { url, link } = await new Promise((onListening, reject) => {
    const logTo = { write: (line) => logs.push(line) };
    running = serve({
      ...wire.place,
      port: 0,
      model: [MODEL],
      ...options,
      signal: stopping.signal,
      onListening,
      logTo,
    });
    running.catch(reject);
  });
  const stop = () => {
    stopping.abort();
    return running;
  };
  onTestFinished(stop);

  const clientFor = async (name) => {
    const { token } = await createToken(name, wire.place);
    const call = (path, { headers, ...rest } = {}) =>
      send(url + path, { ...rest, headers: { authorization: `Bearer ${token}`, ...headers } });
    const post = (path, body, headers) => call(path, { method: "POST", body, headers });
    const events = async (id, headers) => eventsIn((await call(`/api/runs/${id}/events`, { headers })).text);
    /** Starts a run and waits for its end, without looking at the verdict. */
    const hold = async (body = {}, path = "/api/runs") => {
      const started = await post(path, path === "/api/runs" ? { ...QUICK, ...body } : body);
      expect(started.status, started.text).toBe(202);
      expect((await events(started.json.id)).at(-1)).toMatchObject({ event: "end", status: "done" });
      return started.json.id;
    };
    return { token, get: call, post, events, hold };
  };
  return { url, link, logs, stop, wire, place: wire.place, clientFor, ...(await clientFor(options.as ?? "ana")) };
}
