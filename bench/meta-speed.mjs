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
    const command = await timed(() =>
      execFileSync(process.execPath, [COMMAND, "meta"], { cwd: home, env: { COUNCIL_HOME: home } }),
    );
    const check = await withWorkspace(place, (workspace) => timed(() => calibrationFor(workspace)));
    console.log(`${size} runs with outcomes: council meta ${command} ms, check for corrections ${check} ms`);
    if (command > LIMIT_MS) process.exitCode = 1;
  } finally {
    rmSync(home, { recursive: true });
  }
}
