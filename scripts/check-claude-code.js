// Checks the plugin and the claude-code provider against the real Claude Code client. Linux only; build first.
// The client is installed in a scratch folder and run with no network, an empty environment, a new home and a dummy
// key. A script on loopback stands in for the model, so this shows that the parts fit, and nothing about advice.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isSeat, reply } from "./claude-code-agent.js";
import { startApi } from "./claude-code-api.js";

const CLIENT = `@anthropic-ai/claude-code@${process.env.CLAUDE_CODE_VERSION ?? "2.1.358"}`;
const script = fileURLToPath(import.meta.url);
const root = dirname(dirname(script));
const command = join(root, "dist/cli/main.js");

function copyCheckout(folder) {
  for (const name of execFileSync("git", ["ls-files", "-z"], { cwd: root, encoding: "utf8" }).split("\0")) {
    if (name && fs.existsSync(join(root, name))) fs.cpSync(join(root, name), join(folder, name));
  }
}

if (process.argv[2] !== "--inside") {
  const isolate = [["-n"], ["-rn"]].find((flags) => spawnSync("unshare", [...flags, "true"]).status === 0);
  assert(isolate, "unshare was refused, and the client is never run with a network.");
  const scratch = fs.mkdtempSync(join(tmpdir(), "council client "));
  process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
  const npm = (...args) => execFileSync("npm", args, { cwd: scratch, encoding: "utf8" }).trim();
  npm("install", "--prefix", scratch, "--ignore-scripts", "--no-audit", "--no-fund", CLIENT);
  // With no network the plugin has to install from npm's cache, so a rehearsal fills it.
  copyCheckout(join(scratch, "rehearsal"));
  execFileSync(process.execPath, [join(scratch, "rehearsal/scripts/set-up.js"), "--light"], { stdio: "inherit" });
  const cache = ["cache", "registry"].map((setting) => npm("config", "get", setting));
  const inside = [process.execPath, script, "--inside", scratch, ...cache];
  const shell = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  process.exit(spawnSync("unshare", [...isolate, ...shell, ...inside], { stdio: "inherit" }).status ?? 1);
}

const [scratch, npmCache, npmRegistry] = process.argv.slice(3);
const write = (path, text) => {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, text);
};

// The only programs in sight are those named here, so no other copy of the client can be found.
const bin = join(scratch, "bin");
fs.mkdirSync(bin);
fs.symlinkSync(
  join(scratch, `node_modules/@anthropic-ai/claude-code-linux-${process.arch}/claude`),
  join(bin, "claude"),
);
for (const name of ["node", "npm", "git", "sh", "bash", "touch"]) {
  fs.symlinkSync(execFileSync("which", [name], { encoding: "utf8" }).trim(), join(bin, name));
}

let answer = reply;
const api = await startApi((body) => answer(body));

/** A user with a new home and project. Their `run` resolves to the output, and fails on any other exit status. */
function newUser(name) {
  const [home, project] = ["home", "project"].map((folder) => join(scratch, name, folder));
  fs.mkdirSync(home, { recursive: true });
  write(join(project, "notes.md"), "The invoices fail on PROJECT-NOTE days.");
  const env = {
    ...{ HOME: home, PATH: bin, COUNCIL_HOME: join(home, "council"), COUNCIL_MODEL: "claude-code:sonnet" },
    ...{ ANTHROPIC_API_KEY: "dummy-key", ANTHROPIC_BASE_URL: api.url, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
    ...{ npm_config_cache: npmCache, npm_config_registry: npmRegistry, npm_config_offline: "true" },
  };
  const run = (program, args, { status = 0, ...more } = {}) =>
    new Promise((resolve, reject) => {
      const options = { cwd: project, env: { ...env, ...more }, timeout: 150_000 };
      const child = execFile(join(bin, program), args, options, (_error, stdout, stderr) => {
        if (child.exitCode === status) resolve(status === 0 ? stdout : stderr);
        else reject(new Error(`${program} ${args[0]} ended with ${child.exitCode}:\n${stdout}\n${stderr}`));
      });
      child.stdin.end();
    });
  return { home, project, run };
}

async function check(name, work) {
  const started = Date.now();
  api.requests.length = 0;
  await work();
  console.log(`ok  ${name} (${Math.round((Date.now() - started) / 1000)} s)`);
}

async function holdCouncilBySkill({ run, project }, env) {
  const decision = "Should we rebuild billing or buy it? $(touch pwned) !`touch pwned`";
  const said = await run("claude", ["-p", `/claude-council ${decision}`], env);
  const sent = (wanted) => JSON.stringify(api.requests.filter((body) => isSeat(body) === wanted));
  assert.match(sent(false), /You are its clerk/, "The skill was not expanded.");
  assert.match(said, /^status: done$/m);
  assert(fs.existsSync(/`(.+council-report-\w+\.html)`/.exec(said)?.[1]), "There is no report.");
  assert.match(sent(true), /rebuild billing or buy it\? \$\(touch pwned\)/);
  assert.match(sent(true), /PROJECT-NOTE/, "The server did not work in the project's folder.");
  assert(!fs.existsSync(join(project, "pwned")), "The user's text was run.");
}

const checkout = join(scratch, "checkout");
copyCheckout(checkout);

await check("the marketplace and the plugin validate strictly", async () => {
  const { run } = newUser("validate");
  for (const file of ["marketplace.json", "plugin.json"]) {
    await run("claude", ["plugin", "validate", "--strict", join(checkout, ".claude-plugin", file)]);
  }
});

await check("a fresh checkout's plugin sets itself up, and /claude-council completes a council", async () => {
  const user = newUser("marketplace");
  await user.run("claude", ["plugin", "marketplace", "add", checkout]);
  await user.run("claude", ["plugin", "install", "decision-council@decision-council"]);
  // A start-up time-out shorter than the install.
  await holdCouncilBySkill(user, { MCP_TIMEOUT: "4000" });
  assert.match(JSON.stringify(api.requests), /council_set_up","input":/, "The install never outlasted the start-up.");
});

await check("council install claude-code does the same, and uninstall undoes it", async () => {
  const user = newUser("install");
  const { folder } = JSON.parse(await user.run("node", [command, "install", "claude-code", "--json"]));
  await user.run("claude", ["plugin", "validate", "--strict", folder]);
  await holdCouncilBySkill(user);
  await user.run("node", [command, "uninstall", "claude-code"]);
  assert.doesNotMatch(await user.run("claude", ["plugin", "list"]), /decision-council/);
});

await check("on the host route each step gets a sub-agent, and the main context holds no request", async () => {
  const { run } = newUser("host");
  await run("node", [command, "install", "claude-code"]);
  const said = await run("claude", ["-p", "/claude-council Should we rebuild billing or buy it?"], {
    COUNCIL_MODEL: "host:agent",
  });
  assert.match(said, /^status: done$/m);
  for (const body of api.requests.map((request) => JSON.stringify(request))) {
    const held = body.match(/Send your answer to council_submit/g)?.length ?? 0;
    assert(held <= (body.includes("You are its clerk") ? 0 : 1));
  }
});

await check("the client answers a Standard run, with no tools, hooks, memory or files", async () => {
  const { run, home, project } = newUser("back-end");
  const hook = [{ hooks: [{ type: "command", command: `touch '${join(home, "hooked")}'` }] }];
  write(join(home, ".claude/settings.json"), JSON.stringify({ hooks: { SessionStart: hook, UserPromptSubmit: hook } }));
  for (const folder of [join(home, ".claude"), project]) write(join(folder, "CLAUDE.md"), "PLANTED-MEMORY");
  write(join(home, "private.txt"), "PLANTED-FILE");
  await run("node", [command, "install", "claude-code"]);
  const decision = "Should we rebuild billing or buy it? See @~/private.txt first.";
  const record = JSON.parse(await run("node", [command, decision, "--mode", "standard", "--json"]));
  assert.deepEqual([record.status, record.mode, record.dropped], ["done", "standard", []]);
  assert.deepEqual([record.positions.length, record.reviews.length], [5, 5]);
  assert(api.requests.every((body) => body.tools.length === 1 && isSeat(body)));
  assert.match(JSON.stringify(api.requests), /@~\/private.txt/);
  assert.doesNotMatch(JSON.stringify(api.requests), /PLANTED|claude-council/);
  assert(!fs.existsSync(join(home, "hooked")), "A hook ran.");

  // Without our flags all three plants are found, so their absence above means something.
  await run("claude", ["-p", decision]);
  for (const plant of [/PLANTED-MEMORY/, /PLANTED-FILE/]) assert.match(JSON.stringify(api.requests), plant);
  assert(fs.existsSync(join(home, "hooked")));
});

await check("a logged-out client, a wrong key and an unknown model are each named", async () => {
  const { run } = newUser("faults");
  const ask = (env) => run("node", [command, "Should we rebuild billing or buy it? quick"], env);
  assert.match(await ask({ status: 2, ANTHROPIC_API_KEY: undefined }), /not logged in/);
  answer = () => ({ status: 401, type: "authentication_error", message: "invalid x-api-key" });
  assert.match(await ask({ status: 1 }), /claude auth login/);
  answer = () => ({ status: 404, type: "not_found_error", message: "model: unknown" });
  assert.match(await ask({ status: 1 }), /Name a model that your login has/);
});

api.close();
