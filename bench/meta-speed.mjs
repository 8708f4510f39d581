// Times `council meta`, and the check for corrections that starts every council, on journals of several sizes.
// Usage: npm run build && node bench/meta-speed.mjs
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "../dist/core/tally.js";
import { calibrationFor } from "../dist/library/journal/calibration.js";
import { withWorkspace } from "../dist/library/workspace.js";
import { archived, PLANTED, simulate } from "./meta-journals.mjs";

const COMMAND = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
/** CPU time, over all threads, still means something on a busy machine. */
const REPORT_CPU = `data:text/javascript,process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  process.stdout.write(String(user + system));
})`;
const LIMIT_MS = 2000;

async function timed(work) {
  const times = [];
  for (let round = 0; round < 5; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return Math.round(median(times));
}

for (const size of [100, 1000, 10_000]) {
  const home = mkdtempSync(join(tmpdir(), "council-meta-"));
  try {
    const place = { home, cwd: home, env: {} };
    await withWorkspace(place, ({ store }) => store.restore(simulate(size, 1, PLANTED).map(archived)));
    const cpu = [];
    const command = await timed(() => {
      const args = ["--import", REPORT_CPU, COMMAND, "meta"];
      const output = execFileSync(process.execPath, args, { cwd: home, env: { COUNCIL_HOME: home }, encoding: "utf8" });
      cpu.push(Math.round(output.split("\n").at(-1) / 1000));
    });
    const check = await withWorkspace(place, (workspace) => timed(() => calibrationFor(workspace)));
    console.log(
      `${size} runs with outcomes: council meta ${command} ms (${median(cpu)} ms of CPU), check for corrections ${check} ms`,
    );
    if (command > LIMIT_MS) process.exitCode = 1;
  } finally {
    rmSync(home, { recursive: true });
  }
}
