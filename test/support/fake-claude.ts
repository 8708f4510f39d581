import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TESTING = new URL("../../dist/testing.js", import.meta.url).href;

/**
 * Writes a stand-in for `claude`, and returns the PATH that holds it alone. It prints `result` laid over a placeholder
 * answer, or `stderr`, as the real client was seen to. `hang` makes each call wait to be killed.
 */
export function fakeClaude(folder, { loggedIn = true, result = {}, stderr = "", hang = false } = {}) {
  const bin = join(folder, "bin");
  const log = join(bin, "calls.jsonl");
  mkdirSync(bin, { recursive: true });
  const source = `#!${process.execPath}
const fs = require("node:fs");
const { loggedIn, result, stderr, hang } = ${JSON.stringify({ loggedIn, result, stderr, hang })};
const args = process.argv.slice(2);
const after = (flag) => (args.includes(flag) ? args[args.indexOf(flag) + 1] : undefined);
if (args[0] === "auth") {
  console.log(JSON.stringify({ loggedIn }, null, 2));
  process.exit(loggedIn ? 0 : 1);
}
const [system, prompt] = [after("--system-prompt-file"), 0].map((file) => fs.readFileSync(file, "utf8"));
const call = { pid: process.pid, args, system, prompt, env: process.env, cwd: process.cwd(), files: fs.readdirSync(".") };
fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(call) + "\\n");
if (stderr) {
  console.error(stderr);
  process.exit(1);
}
if (hang) setTimeout(() => {}, 60000);
else import(${JSON.stringify(TESTING)}).then(({ placeholderAnswer }) => {
  const frame = { language: "en", options: [{ label: "Rebuild" }, { label: "Buy" }], leansTo: 0 };
  const structured_output = placeholderAnswer(JSON.parse(after("--json-schema") ?? "{}"), frame);
  const usage = { input_tokens: 100, cache_read_input_tokens: 20, cache_creation_input_tokens: 3, output_tokens: 50 };
  console.log(JSON.stringify({ type: "result", subtype: "success", is_error: false, structured_output, usage, ...result }));
});
`;
  writeFileSync(join(bin, "claude"), source, { mode: 0o755 });
  const calls = () =>
    existsSync(log)
      ? readFileSync(log, "utf8")
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : [];
  return { env: { PATH: bin }, calls };
}
