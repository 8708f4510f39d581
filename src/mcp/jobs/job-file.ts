import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";

/** What a background process has to say that the run's log does not. It is filed under its name and its run's id. */
export interface Job {
  name: string;
  pid: number;
  runId: string | null;
  /** When the run began, in milliseconds. */
  begunAt?: number;
  notices: string[];
  ended: boolean;
  error: string | null;
  /** The result of work that is not a run, such as a dry run. */
  output: string | null;
}

/** What the server hands to the background process. The last argument is the function's options. */
export interface Order {
  job: Job;
  folder: string;
  work: string;
  args: unknown[];
}

const KEPT_MS = 24 * 60 * 60_000;

export function isJobName(id: string): boolean {
  return /^job-[0-9a-f]+$/.test(id);
}

/** Its existence tells the job to stop. */
export function stopFile(folder: string, { name }: Job): string {
  return join(folder, `${name}.stop`);
}

export async function writeJob(folder: string, job: Job): Promise<void> {
  const text = JSON.stringify(job);
  for (const name of job.runId ? [job.runId, job.name] : [job.name]) {
    await writeFileAtomic(join(folder, `${name}.json`), text, { fsync: false });
  }
}

/** An output holds the user's text, which must not outlive the run that `delete` removes. */
export function forgetJob(folder: string, { name }: Job): Promise<void> {
  return rm(join(folder, `${name}.json`), { force: true });
}

function unlessMissing(error: NodeJS.ErrnoException): null {
  if (error.code === "ENOENT") return null;
  throw error;
}

/** A job whose process has died has ended, whatever its file says. */
export async function readJob(folder: string, name: string): Promise<Job | null> {
  const read = (): Promise<Job | null> =>
    readFile(join(folder, `${name}.json`), "utf8").then((text) => JSON.parse(text) as Job, unlessMissing);
  const job = await read();
  if (!job || job.ended || isAlive(job.pid)) return job;
  // It may have ended properly since the first reading.
  const last = await read();
  if (last?.name !== job.name || last.ended) return last;
  return { ...last, ended: true, error: "The background process ended without saying why." };
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Makes the folder, and clears out what nobody will ask for any more. */
export async function prepareJobFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of await readdir(folder)) {
    const file = await stat(join(folder, name)).catch(unlessMissing);
    if (file && Date.now() - file.mtimeMs > KEPT_MS) await rm(join(folder, name), { force: true });
  }
}
