import type { OwnPick } from "../../core/journal.js";
import { entriesOf, type LogEntry } from "../../core/log.js";
import type { RunRecord } from "../../core/record/index.js";
import type { RunSummary } from "../../core/store.js";
import { letterFor } from "../../core/tally.js";
import { entryFor } from "../../engine/run-log.js";
import { OWN_PICK, OWN_PICK_KEY, ownPickFrom } from "../../journal/own-pick.js";
import { chargeIn } from "../../library/drive.js";
import { applyFraming, type Framing } from "../../stages/framing.js";
import type { Caller } from "../context.js";
import { Problem } from "../problem.js";
import type { PickRequest } from "../requests.js";
import type { RunItem, RunView } from "../responses.js";
import { type Desk, runNamed } from "./desk.js";

const pickEntry = (value: OwnPick | null): LogEntry => entryFor(OWN_PICK, { type: "input", name: OWN_PICK, value });

export const listedOptions = (labels: readonly string[]): RunView["options"] =>
  labels.map((label, index) => ({ id: letterFor(index), label }));

/** An option has the same id from framing on. */
export function optionsIn(log: readonly LogEntry[], record: RunRecord | null): RunView["options"] {
  const brief = ({ id, label }: RunView["options"][number]): RunView["options"][number] => ({ id, label });
  if (record) return record.status === "done" ? record.options.map(brief) : [];
  const { input } = chargeIn(log);
  const framing = entriesOf(log, "answered").find(({ step }) => step === "frame" || step === "select");
  return framing ? applyFraming(input, framing.value as Framing).options.map(brief) : listedOptions(input.options);
}

/** The runs as this caller may see them in a list. */
export async function itemsFor({ workspace }: Desk, { name }: Caller, runs: readonly RunSummary[]): Promise<RunItem[]> {
  const own = runs.filter(({ askedBy, status }) => askedBy === name && status !== "declined").map(({ id }) => id);
  const settled = await workspace.store.entriesUnder(OWN_PICK_KEY, own);
  return runs.map(({ id, protocol, question, startedAt, status, headline, askedBy = null }) => {
    const sealed = own.includes(id) && !settled.has(id);
    return { id, protocol, question, startedAt, status, headline: sealed ? null : headline, askedBy, sealed };
  });
}

/** Comes before anything that shows the caller a run's verdict. */
export async function unseal(desk: Desk, caller: Caller, run: RunSummary): Promise<void> {
  const [item] = await itemsFor(desk, caller, [run]);
  if (item?.sealed && run.status === "done") await desk.workspace.store.append(run.id, pickEntry(null));
}

export async function notePick(desk: Desk, { name }: Caller, prefix: string, request: PickRequest): Promise<OwnPick> {
  const { store } = desk.workspace;
  const { id, askedBy } = await runNamed(desk, prefix);
  if (askedBy !== name) throw new Problem("not-allowed", "Only whoever asked through this server can note a pick.");
  const [decision] = await store.readDecisions([id]);
  if (decision?.outcomes.length) throw new Problem("conflict", "It is too late for a pick: the outcome is recorded.");
  const options = optionsIn(await store.readLog(id), await store.readRecord(id));
  if (options.length === 0) throw new Problem("conflict", "This run has no options to pick from yet.");

  const pick = ownPickFrom(options, request, name, new Date());
  const kept = await store.append(id, pickEntry(pick));
  const first = kept.type === "input" ? (kept.value as OwnPick | null) : null;
  if (first === null) throw new Problem("conflict", "It is too late for a pick: you have been shown the verdict.");
  if (JSON.stringify([first.pick, first.chances]) === JSON.stringify([pick.pick, pick.chances])) return first;
  throw new Problem("conflict", "Your pick is noted already, and cannot be changed.");
}
