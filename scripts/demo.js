// Holds a Quick council on a sample decision, on the best model that can be had.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const council = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const decision = readFileSync(new URL("../examples/decision.txt", import.meta.url), "utf8").trim();
const flags = process.argv.slice(2);
const BAD_SET_UP = 2;

const OPTIONS = ["--option", "Sign the contract", "--option", "Keep the current terms"];

const ask = (...more) => [council, "ask", decision, "--mode", "quick", ...OPTIONS, ...flags, ...more];
const hold = (...more) => spawnSync(process.execPath, ask(...more), { stdio: "inherit" }).status ?? 1;

function wouldUseEmbeddedModel() {
  if (flags.some((flag) => flag.startsWith("--model"))) return false;
  const { status, stdout } = spawnSync(process.execPath, ask("--dry-run", "--json"), { encoding: "utf8" });
  return status === 0 && JSON.parse(stdout).recipients.every(({ model }) => model.startsWith("local:"));
}

// Ctrl-C reaches the council too, which needs a moment to say how to resume.
process.on("SIGINT", () => {});
console.error(`The decision: ${decision}\n`);
process.exitCode = hold();
if (process.exitCode === BAD_SET_UP && wouldUseEmbeddedModel()) {
  console.error("\nNo better model can be had, for the reason above, so the demo goes on with the trial model.");
  console.error("It shows the process. What it writes is not advice.\n");
  process.exitCode = hold("--model", "local:trial");
}
