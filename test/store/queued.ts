import { expect } from "vitest";
import { getRun } from "../../src/index.js";
import { planCouncil } from "../../src/library/convene.js";
import { register } from "../../src/library/register.js";
import { withWorkspace } from "../../src/library/workspace.js";
import { DECISION } from "../support/council.js";

/** Stores a Quick council as a server does. */
export function queued(place, model, { decision = DECISION, outDir = undefined } = {}) {
  return withWorkspace(place, async (workspace) => {
    const plan = await planCouncil(workspace, decision, { model, mode: "quick", history: false });
    const id = await register(workspace, plan, { queued: true });
    const settings = { ...plan.settings, outDir };
    if (outDir)
      await workspace.store.append(id, {
        type: "settings",
        settings,
        key: "settings:run#2",
        at: new Date().toISOString(),
      });
    return id;
  });
}

export const until = (read) => expect.poll(read, { timeout: 90_000, interval: 100 });

export const statusOf = (id, place) => until(async () => (await getRun(id, place)).status);

/** A promise, and the means to settle it. */
export function gate() {
  let open = null;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open: () => open(undefined) };
}
