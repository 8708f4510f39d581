// Installs and builds a checkout, doing only what is out of date. It writes nothing to stdout.
// --light leaves out the embedded model's runtime, which is over 700 MB.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const modules = join(root, "node_modules");
const light = process.argv.includes("--light");
const INSTALL = ["install", "--include=dev", "--ignore-scripts", "--no-save", "--no-audit", "--no-fund"];

function npm(args, cwd = root) {
  // On Windows npm is a batch file, which only a shell can start. No argument here comes from a user.
  const { status } = spawnSync("npm", args, { cwd, stdio: ["ignore", 2, 2], shell: process.platform === "win32" });
  if (status !== 0) process.exit(status ?? 1);
}

/** `--omit=optional` would also drop the native halves of SQLite and the compiler, so this installs from a copy. */
function installLight() {
  const copy = join(root, ".light-install");
  const { optionalDependencies: _, ...manifest } = JSON.parse(fs.readFileSync(join(root, "package.json"), "utf8"));
  fs.mkdirSync(copy, { recursive: true });
  fs.writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
  fs.copyFileSync(join(root, "package-lock.json"), join(copy, "package-lock.json"));
  npm(INSTALL, copy);
  fs.renameSync(join(copy, "node_modules"), modules);
  fs.rmSync(copy, { recursive: true });
}

const lock = createHash("sha256")
  .update(fs.readFileSync(join(root, "package-lock.json")))
  .digest("hex");
const stamp = join(modules, ".council-set-up");
const installed = fs.existsSync(stamp) ? fs.readFileSync(stamp, "utf8") : "";
if (installed !== lock && !(light && installed === `${lock} light`)) {
  console.error("Installing dependencies…");
  if (light && installed.endsWith("light")) fs.rmSync(modules, { recursive: true });
  const lightly = light && !fs.existsSync(modules);
  if (lightly) installLight();
  else npm(INSTALL);
  fs.writeFileSync(stamp, lightly ? `${lock} light` : lock);
}

const changedAt = (path) => fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const built = join(root, "dist", ".built");
const sources = fs.readdirSync(join(root, "src"), { recursive: true }).map((name) => join(root, "src", name));
if (sources.some((path) => changedAt(path) > changedAt(built))) {
  console.error("Building…");
  npm(["run", "--silent", "build"]);
  fs.writeFileSync(built, "");
}
