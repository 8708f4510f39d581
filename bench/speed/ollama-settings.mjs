// Looks for a faster setting of Ollama than the one that `embedded` uses, by changing it in one way at a time.
import { inTurn, spread } from "./measure.mjs";
import { BEST, hasOllama, NO_OLLAMA, startOllama } from "./ollama.mjs";

const CHANGES = [
  {},
  { flash: !BEST.flash },
  { newEngine: !BEST.newEngine },
  { slots: 1, warm: false, fork: false },
  { warm: false },
  { fork: !BEST.fork },
  { threads: Math.ceil(BEST.threads / 2) },
  { batch: 128 },
  { batch: 1536 },
  { flash: true, cache: "q8_0" },
];

async function secondsWith(change) {
  try {
    const ollama = await startOllama({ ...BEST, ...change });
    return (await ollama.time().finally(ollama.close)).seconds;
  } catch (error) {
    return error;
  }
}

export default async function (rounds = 3) {
  if (!hasOllama()) return console.log(`Ollama's settings: ${NO_OLLAMA}.`);
  console.log(`Seconds for the five seats, with each change to ${JSON.stringify(BEST)}`);
  const sides = Object.fromEntries(CHANGES.map((change) => [JSON.stringify(change), () => secondsWith(change)]));
  const results = await inTurn(rounds, sides);
  for (const name of Object.keys(sides)) {
    const seconds = results.map((round) => round[name]);
    console.log(name.padEnd(50) + (seconds.find((one) => one instanceof Error)?.message ?? spread(seconds, 1)));
  }
}
