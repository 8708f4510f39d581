import { onTestFinished } from "vitest";
import { placeholderAnswer } from "../../src/testing.js";
import { council, scratch, script } from "./council.js";
import { startWireServer } from "./wire-server.js";

/** Some providers are sent no ranges or counts, so answers are made from the schemas of a scripted run. */
let rehearsal = null;

/** A loopback provider that answers a whole council. `fault` may return something else for a request. */
export async function provider(fault = (_request) => undefined, answers = {}) {
  rehearsal ??= await council({}, { mode: "deep" });
  const server = await startWireServer(async (request) => {
    const other = await fault(request);
    if (other !== undefined || request.step === "check") return other ?? "ok";
    const { schema } = rehearsal.model.calls.find(({ step }) => step === request.step.replace(/\/\d+$/, ""));
    return JSON.stringify(placeholderAnswer(schema, await script(answers)(request)));
  });
  onTestFinished(() => server.close());
  const steps = () => server.requests.map(({ step }) => step);
  return { server, steps, place: { ...scratch(), env: server.env } };
}
