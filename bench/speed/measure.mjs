// What the speed benchmarks share: taking turns, summing up, and running the built command.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { median } from "../../dist/core/tally.js";

export const COMMAND = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "council-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Each round runs every side once and starts one side later, so that a drifting machine treats them alike. */
export async function inTurn(rounds, sides) {
  const names = Object.keys(sides);
  const results = [];
  for (let round = 0; round < rounds; round++) {
    const result = {};
    for (const at of names.keys()) {
      const name = names[(round + at) % names.length];
      result[name] = await sides[name](round);
    }
    results.push(result);
  }
  return results;
}

export function spread(values, digits) {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((value) =>
    value.toFixed(digits),
  );
  return `${middle} (${least} to ${most})`;
}

export function report(what, figure, target, met) {
  console.log(`${what.padEnd(50)}${figure.padEnd(26)}target ${target.padEnd(30)}${met ? "met" : "MISSED"}`);
  if (!met) process.exitCode = 1;
}

/** Runs Node with no variable but those given, and times it from the spawn to the exit. */
export async function timeNode(args, options) {
  const start = performance.now();
  const output = await promisify(execFile)(process.execPath, args, options);
  const end = performance.now();
  return { ...output, start, end, ms: end - start };
}
