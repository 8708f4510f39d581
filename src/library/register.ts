import { randomInt } from "node:crypto";
import type { Idempotency } from "../core/store.js";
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
export function newId(): string {
  const alphabet = "abcdefghjkmnpqrstvwxyz23456789";
  return Array.from({ length: 10 }, (_, index) => alphabet[randomInt(index === 0 ? 22 : alphabet.length)]).join("");
}

export interface Registration {
  /** From `newId`, for a caller that needs it beforehand. */
  id?: string;
  idempotency?: Idempotency;
  askedBy?: string;
  /** Stored as `queued`, so that a dispatcher finds it even if this process dies before it says so. */
  queued?: boolean;
  /** Further logged inputs, by name. */
  inputs?: Record<string, unknown>;
}

/** Stores a new run without sending anything. If the idempotency key is taken, it returns the earlier run's id. */
export async function register(
  { store }: Workspace,
  { charge, settings, baseline }: Plan,
  { id = newId(), askedBy, queued = false, inputs = {}, idempotency }: Registration = {},
): Promise<string> {
  await ensureWritable(settings.outDir);
  const first = entryFor(CHARGE, { type: "input", name: CHARGE, value: charge });
  const further = Object.entries({ [BASELINE]: baseline, ...inputs }).filter(([, value]) => value !== undefined);
  const { protocol, input } = charge;
  return store.createRun(
    { id, protocol, question: input.question, startedAt: first.at, status: queued ? "queued" : "stopped", askedBy },
    [
      first,
      ...further.map(([name, value]) => entryFor(name, { type: "input", name, value })),
      entryFor("run#1", { type: "settings", settings }),
    ],
    idempotency,
  );
}
