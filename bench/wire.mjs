import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** The tests' wire server is TypeScript, which Node 20 cannot import. */
export async function compiledWireServer(folder) {
  const cwd = fileURLToPath(new URL("..", import.meta.url));
  const flags = ["--ignoreConfig", "--noCheck", "--module", "nodenext", "--rootDir", ".", "--outDir", folder];
  execFileSync("npx", ["tsc", "test/support/wire-server.ts", ...flags], { cwd });
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  return import(pathToFileURL(join(folder, "test/support/wire-server.js")));
}
