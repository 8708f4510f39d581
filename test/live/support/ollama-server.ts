import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { onTestFinished, vi } from "vitest";
import { freePort } from "./free-port.mjs";

/** Starts the `ollama` on PATH for one test, on loopback and with a home of its own, serving a GGUF file as `name`. */
export async function serveWithOllama(name: string, ggufPath: string, home: string) {
  const host = `127.0.0.1:${await freePort()}`;
  const env = { PATH: process.env.PATH, HOME: home, OLLAMA_HOST: host, OLLAMA_NO_CLOUD: "1" };
  const server = spawn("ollama", ["serve"], { env, stdio: ["ignore", "pipe", "ignore"] });
  await once(server, "spawn").catch(() => {
    throw new Error("This test needs `ollama` on PATH. docs/local-models.md says how to install it.");
  });
  const exited = once(server, "exit");
  onTestFinished(async () => {
    server.kill();
    await exited;
  });
  let accessLog = "";
  server.stdout.on("data", (chunk) => {
    accessLog += chunk;
  });

  const url = `http://${host}`;
  await vi.waitFor(() => fetch(`${url}/api/version`), { timeout: 60_000, interval: 200 });
  await writeFile(join(home, "Modelfile"), `FROM "${ggufPath}"\n`);
  await promisify(execFile)("ollama", ["create", name], { env, cwd: home });
  return { url, chatsAnswered: () => accessLog.match(/\| 200 \|.*"\/api\/chat"/g)?.length ?? 0 };
}
