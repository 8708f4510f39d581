// Plain JavaScript, because the benchmark starts the same server.
import { execFile, spawnSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { freePort } from "./free-port.mjs";

export const PASSWORD = "planted-password-4417";
const DEBIAN = "/usr/lib/postgresql";

function programsFolder() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const configured = spawnSync("pg_config", ["--bindir"], { encoding: "utf8" }).stdout?.trim();
  const folders = [configured, ...versions.map((version) => join(DEBIAN, version, "bin"))];
  const found = folders.find((folder) => folder && existsSync(join(folder, "initdb")));
  if (!found) throw new Error("PostgreSQL's server is not installed. On Debian: apt-get install postgresql");
  return found;
}

/** A server of its own on a loopback port, with PostgreSQL's default durability. */
export async function startPostgres() {
  const [programs, port, folder] = [programsFolder(), await freePort(), mkdtempSync(join(tmpdir(), "council-pg-"))];
  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(spawnSync("id", [flag, "postgres"], { encoding: "utf8" }).stdout);
  const user = process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : null;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    promisify(execFile)(join(programs, program), ["-D", "data", ...args], {
      ...user,
      cwd: folder,
      env: { LC_ALL: "C" },
    });
  writeFileSync(join(folder, "password"), PASSWORD);
  await run("initdb", "-U", "council", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-sync");
  const start = () => run("pg_ctl", "-w", "-l", "log", "-o", `-h 127.0.0.1 -p ${port} -k ''`, "start");
  const stop = (mode = "fast") => run("pg_ctl", "-w", "-m", mode, "stop");
  await start();

  const urlOf = (database) => `postgres://council:${PASSWORD}@127.0.0.1:${port}/${database}`;
  let databases = 0;
  return {
    start,
    stop,
    /** The address of an empty database. */
    async newDatabase() {
      const name = `team${++databases}`;
      await query(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
    async close() {
      await stop("immediate").catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

export async function query(url, text, values) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text, values).finally(() => client.end())).rows;
}
