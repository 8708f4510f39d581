#!/usr/bin/env node
import { CommanderError } from "commander";
import { InputError, messageOf, StorageError } from "../core/errors.js";
import { EXIT, interruption, warn } from "./io.js";
import { buildProgram } from "./program.js";

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await buildProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  } else {
    const expected = error instanceof InputError || error instanceof StorageError;
    const detail =
      expected || !(error instanceof Error) ? messageOf(error) : `Council met an unexpected error.\n${error.stack}`;
    await warn(interruption.signal.aborted && !expected ? "Stopped before anything was sent." : detail);
    process.exitCode = error instanceof InputError ? EXIT.usage : EXIT.stopped;
  }
}
