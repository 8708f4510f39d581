// Prints each figure beside its target. Usage: npm run bench [-- [--rounds N] NAME...]
import { spawnSync } from "node:child_process";
import { availableParallelism, cpus, loadavg } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const script = (name) => () => {
  const path = fileURLToPath(new URL(name, import.meta.url));
  if (spawnSync(process.execPath, [path], { stdio: "inherit" }).status !== 0) process.exitCode = 1;
};
const rows = (name) => async (rounds) => (await import(`./speed/${name}.mjs`)).default(rounds);

const USUAL = {
  calls: rows("calls"),
  overhead: rows("overhead"),
  cache: script("cache.mjs"),
  start: rows("start"),
  embedded: rows("embedded"),
};
const SLOW = { "ollama-settings": rows("ollama-settings"), chaos: script("chaos.mjs"), teams: script("teams.mjs") };
const ALL = { ...USUAL, ...SLOW };

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string" } },
  allowPositionals: true,
  strict: false,
});
const { rounds, ...unknown } = values;
const badRounds = rounds !== undefined && !/^[1-9]\d*$/.test(rounds);
if (badRounds || Object.keys(unknown).length > 0 || positionals.some((name) => !Object.hasOwn(ALL, name))) {
  console.error("Usage: npm run bench [-- [--rounds N] NAME...]");
  console.error(`With no name: ${Object.keys(USUAL).join(", ")}. By name only: ${Object.keys(SLOW).join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}.`);
console.log("A figure is the median of its rounds, with the least and the most in brackets.");
for (const name of positionals.length > 0 ? positionals : Object.keys(USUAL)) {
  console.log(`\n== ${name} (load average ${loadavg()[0].toFixed(1)})`);
  await ALL[name](rounds && Number(rounds));
}
