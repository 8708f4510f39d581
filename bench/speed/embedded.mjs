// Five seats on the embedded model: as a batch, one call at a time, and through Ollama on the same file.

import { availableParallelism } from "node:os";
import { median } from "../../dist/core/tally.js";
import { openModel } from "../../dist/models/index.js";
import { inTurn, report, spread } from "./measure.mjs";
import { BEST, hasOllama, NO_OLLAMA, startOllama } from "./ollama.mjs";
import { ANSWER_TOKENS, CONTEXT, oneAtATime, SCHEMA, SEATS, SYSTEM, timeSeats } from "./seats.mjs";

const OTHERS = { alone: "one call at a time", ollama: "Ollama" };

export default async function (rounds = 3) {
  // Every side gets every core, as a model other than the trial one does by default.
  const env = { ...CONTEXT.env, COUNCIL_THREADS: String(availableParallelism()) };
  const model = await openModel("local:trial", { ...CONTEXT, env });
  const ask = async (shared, own, maxOutputTokens = ANSWER_TOKENS) => {
    const call = { runId: shared.slice(0, 4), step: own, system: SYSTEM, shared, own, schema: SCHEMA, maxOutputTokens };
    const reply = await model.call({ ...call, signal: CONTEXT.signal });
    if (!reply.ok) throw new Error(reply.message);
    return reply.usage;
  };
  await ask("", "Hello", 8);
  const ollama = hasOllama() ? await startOllama(BEST) : null;
  const results = await inTurn(rounds, {
    batch: () => timeSeats((brief) => Promise.all(SEATS.map((own) => ask(brief, own)))),
    // A call that comes alone has nobody to share its opening with.
    alone: () => timeSeats((brief) => oneAtATime(SEATS, (own) => ask(brief, own))),
    ...(ollama && { ollama: ollama.time }),
  }).finally(() => Promise.all([model.close(), ollama?.close()]));

  const prompts = new Set(results.flatMap(Object.values).map(({ promptTokens }) => promptTokens));
  if (prompts.size > 1) throw new Error(`The sides read prompts of different lengths: ${[...prompts].join("; ")}`);
  const seconds = (side) => results.map((round) => round[side].seconds);
  console.log(`Prompts of ${[...prompts]} tokens. The batch took ${spread(seconds("batch"), 1)} s.`);
  for (const [side, name] of Object.entries(OTHERS)) {
    if (!results[0][side]) {
      console.log(`Speed against ${name}: ${NO_OLLAMA}.`);
      continue;
    }
    const ratios = results.map((round) => round[side].seconds / round.batch.seconds);
    report(`Speed against ${name}`, spread(ratios, 2), "at least 2", median(ratios) >= 2);
    console.log(`  which took ${spread(seconds(side), 1)} s`);
  }
}
