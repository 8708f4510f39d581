import { randomInt } from "node:crypto";
import { entryFor } from "../engine/run-log.js";
import { BASELINE, type Baseline } from "../journal/moved.js";
import { ensureWritable } from "./files.js";
import { CHARGE, type Charge } from "./protocols.js";
import type { Arrangement } from "./settings.js";
import type { Workspace } from "./workspace.js";

/** A run that is ready to start. */
export interface Plan extends Arrangement {
  charge: Charge;
  /** What a revisit is compared with. */
  baseline?: Baseline;
}

/** No character can be misread for another, and the first is a letter, so that no spreadsheet takes it for a number. */
function newId(): string {
  const alphabet = "abcdefghjkmnpqrstvwxyz23456789";
  return Array.from({ length: 10 }, (_, index) => alphabet[randomInt(index === 0 ? 22 : alphabet.length)]).join("");
}

/** Stores a new run without sending anything. */
export async function register({ store }: Workspace, { charge, settings, baseline }: Plan): Promise<string> {
  await ensureWritable(settings.outDir);
  const id = newId();
  const first = entryFor(CHARGE, { type: "input", name: CHARGE, value: charge });
  await store.createRun(
    { id, protocol: charge.protocol, question: charge.input.question, startedAt: first.at, status: "stopped" },
    [
      first,
      ...(baseline ? [entryFor(BASELINE, { type: "input", name: BASELINE, value: baseline })] : []),
      entryFor("run#1", { type: "settings", settings }),
    ],
  );
  return id;
}
