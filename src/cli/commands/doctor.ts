import type { Command } from "commander";
import { type RunFlags, runOptionsFrom, withRunFlags } from "../flags.js";
import { EXIT, printJson, say } from "../io.js";

export function addDoctor(program: Command): void {
  withRunFlags(program.command("doctor").description("check the store, the configuration and each model")).action(
    async (flags: RunFlags) => {
      const { doctor } = await import("../../library/doctor.js");
      const checks = await doctor(runOptionsFrom(flags));
      const ok = checks.every((check) => check.ok);
      if (flags.json) printJson({ ok, checks });
      else
        await say(checks.map(({ name, ok, detail }) => `${ok ? "ok    " : "FAILED"}  ${name}: ${detail}`).join("\n"));
      if (!ok) process.exitCode = EXIT.stopped;
    },
  );
}
