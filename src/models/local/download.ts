import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, statSync } from "node:fs";
import { rename, rm, statfs } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf } from "../../core/errors.js";
import type { ModelContext } from "../../core/model.js";
import type { Hub, HubFile } from "./hub.js";

const IDLE_LIMIT_MS = 60_000;
const ATTEMPTS_WITHOUT_PROGRESS = 3;
const NOTICE_INTERVAL_MS = 2000;

/**
 * Fetches one file, going on from whatever an earlier try left. `target` appears only when it is whole.
 * node-llama-cpp's downloader is not used: offline it retries for over ten minutes and cannot be stopped meanwhile.
 */
export async function download(
  hub: Hub,
  remote: HubFile & { sha256: string | undefined },
  target: string,
  context: ModelContext,
): Promise<void> {
  if (existsSync(target)) return;
  const partial = `${target}.part`;
  let furthest = sizeOf(partial);
  for (let failures = 0; ; ) {
    try {
      await fetchRest(hub, remote, partial, context);
      break;
    } catch (error) {
      context.signal.throwIfAborted();
      if (error instanceof InputError) throw error;
      failures = sizeOf(partial) > furthest ? 0 : failures + 1;
      furthest = Math.max(furthest, sizeOf(partial));
      if (failures === ATTEMPTS_WITHOUT_PROGRESS) {
        if (furthest === 0) throw error;
        throw new InputError(`The download stopped at ${inUnits(furthest)} and will resume. ${messageOf(error)}`);
      }
      await sleep(500 * failures, undefined, { signal: context.signal });
    }
  }
  if (remote.sha256 !== undefined && (await sha256Of(partial, context.signal)) !== remote.sha256) {
    await rm(partial);
    throw new InputError(`${remote.file} arrived with the wrong checksum and was deleted. Try again.`);
  }
  await rename(partial, target);
}

async function fetchRest(hub: Hub, remote: HubFile, partial: string, context: ModelContext): Promise<void> {
  const silence = new AbortController();
  const idle = setTimeout(() => silence.abort(new Error("The server went silent.")), IDLE_LIMIT_MS);
  try {
    const response = await hub.read(remote, sizeOf(partial), AbortSignal.any([context.signal, silence.signal]));
    if (response.status === 416) {
      if (response.headers.get("content-range") === `bytes */${sizeOf(partial)}`) return;
      await rm(partial);
      throw new Error("The part on disk did not belong to the file on the server.");
    }
    if (response.headers.get("content-type")?.startsWith("text/html")) {
      throw new InputError(`A web page came in place of ${remote.file}. The network may want you to sign in.`);
    }
    const resumed = response.status === 206;
    const remaining = Number(response.headers.get("content-length"));
    await requireRoom(dirname(partial), remaining);
    let received = resumed ? sizeOf(partial) : 0;
    const report = progressReporter(remote.file, remaining > 0 ? received + remaining : null, context);
    report(received);
    await pipeline(
      async function* () {
        for await (const chunk of response.body ?? []) {
          idle.refresh();
          yield chunk;
          received += chunk.length;
          report(received);
        }
      },
      createWriteStream(partial, { flags: resumed ? "a" : "w" }),
    );
  } finally {
    clearTimeout(idle);
    // Hangs up on a body that was not read to its end.
    silence.abort();
  }
}

async function requireRoom(folder: string, bytes: number): Promise<void> {
  const disk = await statfs(folder);
  const free = disk.bavail * disk.bsize;
  if (bytes <= free) return;
  throw new InputError(
    `It needs ${inUnits(bytes)}, and ${folder} has ${inUnits(free)} free. Make room, or set COUNCIL_MODELS_DIR.`,
  );
}

function progressReporter(file: string, total: number | null, context: ModelContext): (received: number) => void {
  let lastNotice = -Infinity;
  return (received) => {
    if (performance.now() - lastNotice < NOTICE_INTERVAL_MS && received !== total) return;
    lastNotice = performance.now();
    const progress =
      total === null ? `${inUnits(received)} so far` : `${Math.floor((100 * received) / total)}% of ${inUnits(total)}`;
    context.notify({ topic: "download", message: `Downloading ${file}, once only: ${progress}` });
  };
}

async function sha256Of(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash, { signal });
  return hash.digest("hex");
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

function inUnits(bytes: number): string {
  return bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
}
