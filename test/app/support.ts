import { parseHTML } from "linkedom";
import { expect, onTestFinished, vi } from "vitest";
import { placeholderAnswer } from "../../src/testing.js";
import { served } from "../server/support.js";
import { DECISION, scratch, script } from "../support/council.js";
import { startWireServer } from "../support/wire-server.js";

export const ADVICE = "Buy a billing system this quarter.";
export const QUICK = { question: DECISION, option: ["Rebuild", "Buy"], who: "quick", nonce: "one" };

const BUY = { pick: "B", chances: { A: 40, B: 70 } };
const ANSWERS = {
  advise: BUY,
  review: ({ schema }) => ({ ballot: BUY, ranking: schema.properties.ranking.items.enum }),
  "chair/consensus": {
    pick: "B",
    recommendation: ADVICE,
    assumptions: [{ assumption: "Prices hold" }, { assumption: "Data migrates" }],
    breakers: [{ signal: "Invoices run late" }],
  },
  "follow-up": { answer: "Then renegotiate." },
};

/** A loopback provider whose council advises buying. `fault` may hold a request back, or answer it with an error. */
export async function advisors(fault = (_request) => undefined, answers = {}) {
  const answer = script({ ...ANSWERS, ...answers });
  const server = await startWireServer(async (request) => {
    const other = await fault(request);
    if (other || !request.schema) return other ?? "ok";
    return JSON.stringify(placeholderAnswer(request.schema, await answer(request)));
  });
  onTestFinished(() => server.close());
  return { server, steps: () => server.requests.map(({ step }) => step), place: { ...scratch(), env: server.env } };
}

/** A server, and a visitor who signs in and sends forms as a browser without scripts does. */
export async function app({ fault, answers, ...options } = {}) {
  const server = await served({ wire: await advisors(fault, answers), ...options });
  const visitor = async (token) => {
    let cookie = "";
    const open = async (path, fields) => {
      const body = fields && new FormData();
      for (const [name, values] of Object.entries(fields ?? {})) {
        for (const value of [values].flat()) body.append(name, value);
      }
      const headers = { cookie, origin: server.url };
      const response = await fetch(server.url + path, {
        method: body ? "POST" : "GET",
        body,
        headers,
        redirect: "manual",
      });
      cookie = response.headers.get("set-cookie")?.split(";")[0] ?? cookie;
      if (response.status === 303) return open(response.headers.get("location"));
      const html = await response.text();
      const { document } = parseHTML(html);
      const find = (selector) => document.querySelector(selector);
      return { path, status: response.status, headers: response.headers, html, find, text: find("main")?.textContent };
    };
    if (token) await open("/sign-in", { token });
    /** Starts a run and waits until it is no longer under way. Returns its address. */
    const hold = async (fields = {}, action = "/") => {
      const { path, text } = await open(action, { ...QUICK, intent: "start", ...fields });
      expect(path, text).toMatch(/^\/runs\/\w+$/);
      await open(`${path}/live`);
      return path;
    };
    const until = (path, words) =>
      vi.waitFor(async () => expect((await open(path)).text).toContain(words), { timeout: 20_000, interval: 100 });
    return { open, hold, until };
  };
  return { server, visitor, steps: server.wire.steps, ...(await visitor(server.token)) };
}
