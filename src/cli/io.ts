import { createInterface } from "node:readline/promises";
import { InputError, messageOf } from "../core/errors.js";
import { inertJson } from "../core/json.js";

export const EXIT = { done: 0, stopped: 1, usage: 2, declined: 3 } as const;

/** Aborted by Ctrl-C, once a command has asked to hear of it. */
export const interruption = new AbortController();

/** The first Ctrl-C stops the run cleanly. A second one is left to end the process. */
export function stopOnInterrupt(): AbortSignal {
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => interruption.abort());
  return interruption.signal;
}

async function write(stream: NodeJS.WriteStream, text: string): Promise<void> {
  const { plain } = await import("../views/text.js");
  stream.write(`${plain(text)}\n`);
}

/** Results go to stdout, as text that cannot drive the terminal. */
export const say = (text: string): Promise<void> => write(process.stdout, text);

export const warn = (text: string): Promise<void> => write(process.stderr, text);

export function printJson(value: unknown): void {
  process.stdout.write(`${inertJson(value, 2)}\n`);
}

export function screen(): { width: number; colour: boolean } {
  const { stdout } = process;
  return { width: Math.min(stdout.columns || 100, 110), colour: stdout.isTTY === true && stdout.hasColors() };
}

export function isInteractive(): boolean {
  return process.stdin.isTTY === true && process.stderr.isTTY === true;
}

export async function readStdin(mostCharacters: number): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > mostCharacters * 4) {
      throw new InputError(`The input is longer than ${mostCharacters.toLocaleString("en")} characters. Shorten it.`);
    }
  }
  const { decodeText } = await import("../evidence/text.js");
  try {
    return decodeText(Buffer.concat(chunks));
  } catch (error) {
    throw new InputError(`Standard input: ${messageOf(error)}`);
  }
}

/** A host's answer, from a file or, for "-", from standard input. */
export async function readHostAnswer(path: string): Promise<string> {
  const { MOST_ANSWER_CHARACTERS } = await import("../library/host.js");
  const { readTextFile } = await import("../evidence/text.js");
  return path === "-" ? readStdin(MOST_ANSWER_CHARACTERS) : readTextFile(path, MOST_ANSWER_CHARACTERS);
}

/** Asks at the terminal, one line each. Ctrl-D skips the rest. */
export async function askUser(questions: readonly string[]): Promise<string[]> {
  const { oneLine, plain } = await import("../views/text.js");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<null>((resolve) => terminal.once("close", () => resolve(null)));
  terminal.once("SIGINT", () => {
    process.stderr.write("\n");
    interruption.abort();
    terminal.close();
  });
  const answers: string[] = [];
  for (const question of questions) {
    const answer = await Promise.race([terminal.question(`${oneLine(plain(question))}\n> `).catch(() => null), closed]);
    if (answer === null) break;
    answers.push(answer);
  }
  terminal.close();
  interruption.signal.throwIfAborted();
  return answers;
}
