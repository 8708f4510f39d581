import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { serialize } from "node:v8";
import type * as library from "../../index.js";
import type { Call } from "../tool.js";
import { follow, jobFolder, LONGEST_WAIT_SECONDS } from "./follow.js";
import { type Job, type Order, prepareJobFolder, writeJob } from "./job-file.js";

type Library = typeof library;
type ArgumentsOf<Work> = Work extends (...args: infer Arguments) => Promise<object> ? Required<Arguments> : never;

const WORKER = fileURLToPath(new URL("./worker.js", import.meta.url));

/**
 * Calls a function of the public library in a process that outlives this one. The last argument is its options, as
 * plain data. The answer comes once there is a run to wait for, or with a job's name if the set-up is slow.
 */
export async function launch<Work extends keyof Library>(
  call: Call,
  work: Work,
  ...args: ArgumentsOf<Library[Work]>
): Promise<string> {
  const folder = await jobFolder(call.place);
  await prepareJobFolder(folder);
  const child = spawn(process.execPath, [WORKER], {
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  await once(child, "spawn");
  child.unref();
  // If it has died already, following the job says so.
  child.stdin.on("error", () => {});

  const name = `job-${randomBytes(5).toString("hex")}`;
  const job: Job = { name, pid: child.pid ?? 0, runId: null, notices: [], ended: false, error: null, output: null };
  const options = { ...(args.at(-1) as object), ...call.place };
  const order: Order = { job, folder, work, args: [...args.slice(0, -1), options] };
  try {
    await writeJob(folder, job);
    child.stdin.write(serialize(order));
  } finally {
    child.stdin.end();
  }
  return follow(call, name, { seconds: LONGEST_WAIT_SECONDS, until: "started" });
}
