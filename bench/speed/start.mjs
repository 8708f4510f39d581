// How long the small commands take, over a Node that does nothing.
import { median } from "../../dist/core/tally.js";
import { convene } from "../../dist/index.js";
import { scriptedModel } from "../../dist/testing.js";
import { COMMAND, inTurn, report, scratchFolder, spread, timeNode } from "./measure.mjs";

const RUNS = 20;
const FRAME = { language: "en", options: [{ label: "Renew" }, { label: "Leave" }], leansTo: 0 };

export default async function (rounds = 21) {
  const home = scratchFolder();
  const model = scriptedModel(({ step }) => (step === "frame" ? FRAME : undefined));
  for (let shop = 1; shop <= RUNS; shop++) {
    const decision = `The lease of shop ${shop} ends in June, and the landlord wants a tenth more. Should we renew it?`;
    await convene(decision, { home, cwd: home, env: {}, model, mode: "quick", force: true });
  }
  const side = (args, shows) => async () => {
    const { ms, stdout } = await timeNode(args, { cwd: home, env: { COUNCIL_HOME: home } });
    if (!stdout.includes(shows)) throw new Error(`${args.join(" ")} did not print "${shows}".`);
    return ms;
  };
  const results = await inTurn(rounds, {
    bare: side(["-e", "0"], ""),
    "--help": side([COMMAND, "--help"], "Usage:"),
    list: side([COMMAND, "list"], "shop 1 "),
  });
  for (const [name, target] of Object.entries({ "--help": 2.5, list: 5 })) {
    const ratios = results.map((round) => round[name] / round.bare);
    report(`council ${name} over node -e 0`, spread(ratios, 2), `at most ${target}`, median(ratios) <= target);
  }
  const ms = (name) => `${median(results.map((round) => round[name])).toFixed(0)} ms`;
  console.log(`  node -e 0 took ${ms("bare")}, --help ${ms("--help")}, and list ${ms("list")} for ${RUNS} runs`);
}
