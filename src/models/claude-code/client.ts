import { type ExecFileException, execFile } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Environment, JsonSchema } from "../../core/model.js";

/** Set for every child, so that a council started from inside one knows not to start more. */
export const INSIDE_A_STEP = "COUNCIL_INSIDE_CLAUDE_CODE";

/** One council's seats at once. Each client takes a few hundred megabytes. */
const fewAtOnce = pLimit(5);
const MOST_OUTPUT_BYTES = 16 * 2 ** 20;
const STATUS_LIMIT_MS = 20_000;

/** `--bare` would do less, but shuts out users with a subscription. */
const ISOLATION = [
  "--safe-mode",
  ...["--tools", ""],
  "--strict-mcp-config",
  "--disable-slash-commands",
  "--no-session-persistence",
];

export interface Exit {
  stdout: string;
  stderr: string;
  error: ExecFileException | null;
}

export interface Question {
  model: string;
  system: string;
  prompt: string;
  schema: JsonSchema | null;
  maxOutputTokens: number | null;
  signal: AbortSignal;
}

/** Resolves once the child has gone, however it went. */
function run(
  args: string[],
  input: string,
  options: { env: Environment; cwd: string; signal: AbortSignal },
): Promise<Exit> {
  const { env, cwd, signal } = options;
  signal.throwIfAborted();
  return new Promise((resolve) => {
    const stop = (): boolean => child.kill("SIGKILL");
    const child = execFile(
      "claude",
      args,
      { env: { ...env, [INSIDE_A_STEP]: "1" }, cwd, maxBuffer: MOST_OUTPUT_BYTES, windowsHide: true },
      (error, stdout, stderr) => {
        signal.removeEventListener("abort", stop);
        resolve({ stdout, stderr, error });
      },
    );
    signal.addEventListener("abort", stop);
    // A client that leaves without reading says why in its output.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** The client reads settings from its working folder, so it gets an empty one, inside a private one. */
async function inEmptyFolder<Result>(work: (cwd: string, outer: string) => Promise<Result>): Promise<Result> {
  const outer = await mkdtemp(join(tmpdir(), "council-"));
  try {
    await mkdir(join(outer, "empty"));
    return await work(join(outer, "empty"), outer);
  } finally {
    await rm(outer, { recursive: true, force: true, maxRetries: 3 });
  }
}

export function askClient(env: Environment, question: Question): Promise<Exit> {
  const { model, system, prompt, schema, maxOutputTokens, signal } = question;
  const settings = {
    // Without this, "@file" in a prompt inlines that file, and prompts here hold what models wrote.
    CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
    CLAUDE_CODE_MAX_RETRIES: "0",
    // On a subscription the client would write each prompt to the cache for an hour, at twice the price of input.
    CLAUDE_CODE_PROMPT_CACHE_TTL: "5m",
    ...(maxOutputTokens !== null && { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxOutputTokens) }),
  };
  return fewAtOnce(() =>
    inEmptyFolder(async (cwd, outer) => {
      // Arguments are short, and other users of the machine can read them.
      const systemFile = join(outer, "system.txt");
      await writeFile(systemFile, system);
      const args = [
        "-p",
        "--output-format",
        "json",
        ...ISOLATION,
        "--system-prompt-file",
        systemFile,
        "--model",
        model,
      ];
      if (schema) args.push("--json-schema", JSON.stringify(schema));
      return run(args, prompt, { env: { ...env, ...settings }, cwd, signal });
    }),
  );
}

/** Asks no model. `unknown` is a client that gave no clear answer: a real call will say what is wrong with it. */
export async function loginState(env: Environment): Promise<"in" | "out" | "missing" | "unknown"> {
  // Without a PATH the system would look in folders that the caller never named.
  if (!(env.PATH ?? env.Path)) return "missing";
  const signal = AbortSignal.timeout(STATUS_LIMIT_MS);
  const { stdout, error } = await inEmptyFolder((cwd) => run(["auth", "status"], "", { env, cwd, signal }));
  if (error?.code === "ENOENT") return "missing";
  if (/"loggedIn":\s*false/.test(stdout)) return "out";
  return error ? "unknown" : "in";
}
