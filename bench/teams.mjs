// Standard councils, all at once, through `council serve` and three workers on PostgreSQL, while workers are killed
// and the database crashes. Linux only. Usage: node bench/teams.mjs [councils] [milliseconds a call]
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { query, startPostgres } from "../test/live/support/postgres.mjs";
import { judge, startProvider } from "./teams-provider.mjs";

const [COUNCILS = 200, CALL_MS = 5_000] = process.argv.slice(2).map(Number);
const WORKERS = 3;
const READ_EVERY_MS = 50;
const LIMIT_MS = 10 * 60_000;
const COMMAND = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

const folder = mkdtempSync(join(tmpdir(), "council-teams-"));
const postgres = await startPostgres();
const database = await postgres.newDatabase();
const provider = await startProvider(join(folder, "provider"), CALL_MS);
const env = { ...provider.env, COUNCIL_DATABASE_URL: database };
const processes = [];
const say = (text) => console.error(`${(performance.now() / 1000).toFixed(0).padStart(4)} s  ${text}`);

/** Each has a home of its own, as if on another machine. */
function launch(role, ...flags) {
  const COUNCIL_HOME = join(folder, `${role}-${processes.length}`);
  const child = spawn(process.execPath, [COMMAND, role, ...flags], { cwd: folder, env: { ...env, COUNCIL_HOME } });
  const ready = new Promise((resolve, reject) => {
    let said = "";
    createInterface(child.stderr).on("line", (line) => {
      if (said.length < 2_000) said += `\n${line}`;
      if (/"(listening|worker started)"/.test(line)) resolve();
    });
    child.once("close", () => reject(new Error(`${role} did not start:${said}`)));
  });
  processes.push({ role, child, ready, peakMb: 0 });
  return processes.at(-1);
}

const launchWorker = () => launch("worker", "--concurrency", `${Math.ceil(COUNCILS / WORKERS)}`);
let measuring = true;
/** As a supervisor would: a worker that starts while the database is down exits. */
const replaceWorker = () => launchWorker().ready.catch(() => measuring && replaceWorker());
const isAlive = ({ child }) => child.exitCode === null && !child.killed;

function noteMemory() {
  for (const one of processes.filter(isAlive)) {
    const kilobytes = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${one.child.pid}/status`, "utf8"))?.[1] ?? 0;
    one.peakMb = Math.max(one.peakMb, (kilobytes * 1024) / 1e6);
  }
}

async function startServer() {
  const made = execFileSync(process.execPath, [COMMAND, "token", "create", "bench", "--json"], {
    cwd: folder,
    env: { ...env, COUNCIL_HOME: folder },
  });
  const flags = ["--port", "0", "--json", "--no-worker", "--rate-limit", "100000", "--model", "openai:gpt-5"];
  const { child, ready } = launch("serve", ...flags);
  const [[printed]] = await Promise.all([once(child.stdout, "data"), ready]);
  const headers = { authorization: `Bearer ${JSON.parse(made).token}`, "content-type": "application/json" };
  const { url } = JSON.parse(printed);
  return async (path, body) => {
    const response = await fetch(new URL(path, url), {
      headers,
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`);
    return response.json();
  };
}

/** On a fixed beat, whether or not earlier reads are back, so that a stall counts in full. */
function keepReading(api, ids) {
  const reads = [];
  const timer = setInterval(() => {
    const run = `/api/runs/${ids[(reads.length * 7) % ids.length]}`;
    const path = [run, "/api/runs?limit=20", run, "/api/search?q=billing"][reads.length % 4];
    const from = performance.now();
    const timed = (ok) => () => ({ ok, from, to: performance.now() });
    reads.push(api(path).then(timed(true), timed(false)));
  }, READ_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    return Promise.all(reads);
  };
}

async function measure() {
  const api = await startServer();
  await Promise.all(Array.from({ length: WORKERS }, () => launchWorker().ready));
  await query(
    database,
    `create table public.finishes (run text);
    create function count_finish() returns trigger language plpgsql as
      'begin insert into public.finishes values (new.run_id); return new; end';
    create trigger counted after insert or update on council.records for each row execute function count_finish()`,
  );
  const began = performance.now();
  const ask = async (_, branch) => {
    const question = `Branch ${branch} has a failing billing system. Should we rebuild it or buy one?`;
    return (await api("/api/runs", { question, mode: "standard", force: true })).id;
  };
  const ids = await Promise.all(Array.from({ length: COUNCILS }, ask));
  say(`${ids.length} councils accepted`);
  const stopReading = keepReading(api, ids);

  const outage = { from: Infinity, to: Infinity };
  const kill = async () => {
    processes.find((one) => one.role === "worker" && isAlive(one)).child.kill("SIGKILL");
    replaceWorker();
    say("killed a worker, and started another");
  };
  const crash = async () => {
    outage.from = performance.now();
    await postgres.stop("immediate");
    await sleep(3_000);
    await postgres.start();
    outage.to = performance.now();
    say("crashed PostgreSQL, and started it again");
  };
  // By calls made for each council, of about 17, so that they fall mid-run on any machine.
  const faults = [
    [4, kill],
    [8, crash],
    [11, kill],
    [14, kill],
  ];
  let mostAtOnce = 0;
  for (let open = COUNCILS; open > 0 && performance.now() - began < LIMIT_MS; await sleep(500)) {
    noteMemory();
    if (provider.calls.length >= faults[0]?.[0] * COUNCILS) await faults.shift()[1]();
    const [now] = await query(
      database,
      `select count(*) filter (where status = 'running')::int as running, count(due_at)::int as open from council.runs`,
    );
    open = now.open;
    if (now.running === COUNCILS) provider.begin();
    mostAtOnce = Math.max(mostAtOnce, now.running);
  }
  noteMemory();
  const seconds = (performance.now() - began) / 1000;
  return { reads: await stopReading(), outage, mostAtOnce, seconds, faultsLeft: faults.length };
}

async function report({ reads, outage, mostAtOnce, seconds, faultsLeft }) {
  const [{ finished }] = await query(
    database,
    `select count(*)::int as finished from council.runs
    where status = 'done' and (select count(*) from public.finishes where run = id) = 1`,
  );
  const [stop] = await query(database, "select body from council.entries where key like 'stopped:%' limit 1");
  if (stop) say(`a run stopped: ${JSON.parse(stop.body).message}`);
  const rows = await query(database, "select run_id, body from council.entries where key like 'replied:%'");
  const { askedAgain, lost } = judge(
    provider.calls,
    rows.map(({ run_id, body }) => ({ run: run_id, ...JSON.parse(body) })),
  );
  const percentile = (some, share) =>
    some.map(({ ok, from, to }) => (ok ? to - from : Infinity)).sort((a, b) => a - b)[
      Math.ceil(some.length * share) - 1
    ];
  const whileUp = reads.filter(({ from, to }) => to < outage.from || from > outage.to);
  const peak = (role) => Math.max(...processes.filter((one) => one.role === role).map(({ peakMb }) => peakMb));
  const p95 = percentile(whileUp, 0.95);
  const figures = [
    ["Runs under way at once", mostAtOnce, `${COUNCILS}`, mostAtOnce === COUNCILS],
    ["Faults dealt: 3 kills and 1 crash", 4 - faultsLeft, "4", faultsLeft === 0],
    ["Runs that finished exactly once", finished, `${COUNCILS}`, finished === COUNCILS],
    ["Stored steps asked again", askedAgain, "0", askedAgain === 0],
    ["Reads while the database is up, 95th percentile (ms)", p95, "under 100", p95 < 100],
    ["Peak memory of the server (MB)", peak("serve"), "under 400", peak("serve") < 400],
    ["Peak memory of a worker (MB)", peak("worker"), "under 400", peak("worker") < 400],
  ];
  for (const [name, value, target, met] of figures) {
    console.log(
      `${name.padEnd(54)}${value.toFixed(0).padStart(6)}   target ${target.padEnd(10)} ${met ? "met" : "MISSED"}`,
    );
  }
  console.log(
    `\n${provider.calls.length} calls in ${seconds.toFixed(0)} s, of which ${lost} left no stored answer.\n` +
      `${reads.length} reads: median ${percentile(reads, 0.5).toFixed(0)} ms, ${reads.filter(({ ok }) => !ok).length} failed. ` +
      `With the ${reads.length - whileUp.length} that met the outage, the 95th percentile is ${percentile(reads, 0.95).toFixed(0)} ms.\n` +
      `${availableParallelism()} cores for everything, load average ${loadavg()[0].toFixed(1)}.`,
  );
  return figures.every(([, , , met]) => met);
}

try {
  process.exitCode = (await report(await measure())) ? 0 : 1;
} finally {
  measuring = false;
  await Promise.all(processes.filter(isAlive).map(({ child }) => child.kill("SIGKILL") && once(child, "exit")));
  await Promise.all([provider.close(), postgres.close()]);
  rmSync(folder, { recursive: true, force: true });
}
