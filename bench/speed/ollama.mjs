// The `ollama` on the path, on loopback and with a home of its own, serving the trial model's file.
import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { freePort } from "../../test/live/support/free-port.mjs";
import { scratchFolder } from "./measure.mjs";
import { ANSWER_TOKENS, oneAtATime, SCHEMA, SEATS, SYSTEM, timeSeats, trialWeights } from "./seats.mjs";

/** The fastest that `ollama-settings` found. */
export const BEST = { slots: 5, threads: availableParallelism(), flash: false, batch: 512, warm: true, fork: false };

export const NO_OLLAMA = "skipped, because ollama is not on the path";
export const hasOllama = () => !spawnSync("ollama", ["--help"]).error;

let home;

/** `warm` has the brief read once before the seats are sent, `fork` lets a slot copy another's prefix. */
export async function startOllama({ slots, threads, flash, batch, warm, fork, newEngine = false, cache = "f16" }) {
  home ??= scratchFolder();
  const env = {
    ...{ PATH: process.env.PATH, HOME: home, OLLAMA_HOST: `127.0.0.1:${await freePort()}`, OLLAMA_NO_CLOUD: 1 },
    ...{ OLLAMA_KEEP_ALIVE: "1h", OLLAMA_NUM_PARALLEL: slots, OLLAMA_FLASH_ATTENTION: flash },
    ...{ OLLAMA_MULTIUSER_CACHE: fork, OLLAMA_NEW_ENGINE: newEngine, OLLAMA_KV_CACHE_TYPE: cache },
  };
  const server = spawn("ollama", ["serve"], { env, stdio: "ignore" });
  const exited = once(server, "exit");
  const close = () => server.kill() && exited;
  const url = `http://${env.OLLAMA_HOST}`;

  async function generate(prompt, tokens, format) {
    const sampling = { temperature: 0.7, top_p: 0.8, top_k: 20, repeat_penalty: 1 };
    const options = { ...sampling, num_predict: tokens, num_ctx: 1536, num_thread: threads, num_batch: batch };
    const body = JSON.stringify({ model: "trial", raw: true, stream: false, prompt, format, options });
    const reply = await (await fetch(`${url}/api/generate`, { method: "POST", body })).json();
    if (reply.error) throw new Error(`Ollama: ${reply.error}`);
    return { input: reply.prompt_eval_count, output: reply.eval_count };
  }
  async function answerAll(brief) {
    const opening = `<|im_start|>system\n${SYSTEM}<|im_end|>\n<|im_start|>user\n${brief}`;
    const seat = (own) => generate(`${opening}${own}<|im_end|>\n<|im_start|>assistant\n`, ANSWER_TOKENS, SCHEMA);
    if (warm) await generate(opening, 1);
    return slots > 1 ? Promise.all(SEATS.map(seat)) : oneAtATime(SEATS, seat);
  }

  try {
    for (let tries = 0; !(await fetch(url).catch(() => null)); tries++) {
      if (tries === 300) throw new Error("Ollama did not start in a minute.");
      await sleep(200);
    }
    writeFileSync(join(home, "Modelfile"), `FROM "${await trialWeights()}"\n`);
    await promisify(execFile)("ollama", ["create", "trial"], { env, cwd: home });
    // Loads the model, which no side is timed on.
    await generate("Hello", 8);
    return { time: () => timeSeats(answerAll), close };
  } catch (error) {
    await close();
    throw error;
  }
}
