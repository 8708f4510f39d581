// Sets up a fresh copy of the plugin, one process at a time. Nothing is installed yet, so it uses Node alone.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const COMMAND = inRoot("dist/cli/main.js");
const LOG = inRoot("scripts/plugin/set-up.log");
const LOCK = inRoot("scripts/plugin/set-up.lock");
const LONGEST_SET_UP_MS = 15 * 60_000;

/** Resolves once the command is built. The work goes on if the caller is killed, so that no install is left half done. */
export async function prepare() {
  const child = spawn(process.execPath, [fileURLToPath(import.meta.url), "--work"], {
    detached: true,
    windowsHide: true,
    stdio: "ignore",
  });
  const [status] = await once(child, "exit");
  if (status === 0) return;
  const said = fs.existsSync(LOG) ? fs.readFileSync(LOG, "utf8").slice(-1500) : "";
  throw new Error(
    `Council could not be set up. It needs Node 20.19 or later, npm and the network. To try again, run:\n` +
      `node "${inRoot("scripts/set-up.js")}" --light\n\n${said}`,
  );
}

function takeLock() {
  try {
    fs.writeFileSync(LOCK, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (error.code !== "EEXIST") throw error;
  }
  try {
    process.kill(Number(fs.readFileSync(LOCK, "utf8")), 0);
    if (Date.now() - fs.statSync(LOCK).mtimeMs > LONGEST_SET_UP_MS) fs.rmSync(LOCK);
  } catch (error) {
    if (error.code !== "ENOENT") fs.rmSync(LOCK, { force: true });
  }
  return false;
}

if (process.argv[2] === "--work") {
  while (!takeLock()) await sleep(500);
  const log = fs.openSync(LOG, "w");
  const { status } = spawnSync(process.execPath, [inRoot("scripts/set-up.js"), "--light"], {
    stdio: ["ignore", log, log],
    timeout: LONGEST_SET_UP_MS,
    windowsHide: true,
  });
  fs.rmSync(LOCK, { force: true });
  process.exitCode = status ?? 1;
}
