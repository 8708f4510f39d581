import { existsSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { messageOf, StorageError } from "../../core/errors.js";
import { entriesOf, type LogEntry } from "../../core/log.js";
import type { Envelope } from "../../core/record/common.js";
import { chargeIn } from "../drive.js";
import { fileNamesFor, jobsFolder, META_PAGE, reportsFolder } from "../files.js";
import { refuseIfHeld } from "../lease.js";
import type { CommonOptions } from "../options.js";
import { CHARGE } from "../protocols.js";
import { COPIES, findRun } from "../runs.js";
import { type Workspace, withWorkspace } from "../workspace.js";

export interface Deletion {
  id: string;
  /** The reports and transcripts that were removed. */
  removed: string[];
  /** Files that the entry named but that this journal did not write. */
  left: string[];
  /** Later runs that hold some of its text. They are left whole. */
  quotedBy: { id: string; as: "revisit" | "fork" | "recall" }[];
}

interface Traces {
  quotedBy: Deletion["quotedBy"];
  replacements: { runId: string; entry: LogEntry }[];
}

const CHARGE_KEY = `input:${CHARGE}`;

/** Removes a run for good: its record, log, outcomes, search terms and the files that Council wrote for it. */
export function deleteRun(prefix: string, options: CommonOptions = {}): Promise<Deletion> {
  return withWorkspace(options, async (workspace) => {
    const { id } = await findRun(workspace, prefix);
    await refuseIfHeld(workspace.store, id);
    const { quotedBy, replacements } = await tracesOf(workspace, id);
    // Files go first: while the run is still stored, a failure can be tried again.
    const files = await removeFiles(workspace, id);
    await workspace.store.erase(id, replacements);
    return { id, ...files, quotedBy };
  });
}

/** A finished run that was offered this one and did not recall it has no use for its text, and loses it. */
async function tracesOf({ store }: Workspace, deleted: string): Promise<Traces> {
  const quotedBy = new Map<string, Deletion["quotedBy"][number]["as"]>();
  const replacements: Traces["replacements"] = [];
  // A revisit or a fork holds the whole situation, and passes it on to its own.
  const sources = new Set([deleted]);
  for (const source of sources) {
    for (const runId of await store.runsHolding(CHARGE_KEY, JSON.stringify(source))) {
      const log = await store.readLog(runId);
      const charge = chargeIn(log);
      if (charge.revisits === source || charge.forkOf === source) {
        quotedBy.set(runId, charge.forkOf === source ? "fork" : "revisit");
        sources.add(runId);
      }
      if (source !== deleted || charge.protocol !== "council" || quotedBy.has(runId)) continue;
      const candidates = charge.input.candidates.filter(({ id }) => id !== deleted);
      if (candidates.length === charge.input.candidates.length) continue;
      const record = await store.readRecord(runId);
      const entry = entriesOf(log, "input").find(({ key }) => key === CHARGE_KEY);
      const recalled = record && "history" in record && record.history.some(({ id }) => id === deleted);
      if (!record || !entry || recalled) quotedBy.set(runId, "recall");
      else
        replacements.push({ runId, entry: { ...entry, value: { ...charge, input: { ...charge.input, candidates } } } });
    }
  }
  return { quotedBy: [...quotedBy].map(([id, as]) => ({ id, as })), replacements };
}

async function removeFiles(workspace: Workspace, id: string): Promise<Pick<Deletion, "removed" | "left">> {
  const { store, home } = workspace;
  const [decision] = await store.readDecisions([id]);
  const log = await store.readLog(id);
  const copies = entriesOf(log, "input").flatMap(({ name, value }) =>
    name === COPIES ? [value as Envelope["files"]] : [],
  );
  const named = [decision?.entry.files, ...copies].flatMap((files) =>
    [files?.report ?? [], files?.transcript ?? []].flat(),
  );
  const names = Object.values(fileNamesFor(id));
  // A run that died between writing its files and storing its record names none.
  const expected = entriesOf(log, "settings").flatMap(({ settings }) =>
    names.map((name) => join(settings.outDir, name)),
  );
  // An imported entry can name any path, so only Council's own names for this run are touched.
  const isOwn = (path: string): boolean => names.includes(basename(path)) && !inAnotherJournal(path, home);
  // It quotes failed assumptions, and "council meta" writes it afresh.
  const metaPage = decision?.outcomes.length ? [join(reportsFolder(workspace), META_PAGE)] : [];
  const removed = [...new Set([...[...named, ...expected].filter(isOwn), ...metaPage])].filter((path) =>
    existsSync(path),
  );
  try {
    for (const path of [...removed, ...(await jobsNaming(jobsFolder(workspace), id))]) await rm(path, { force: true });
  } catch (error) {
    throw new StorageError(`A file of run ${id} cannot be removed: ${messageOf(error)}. Remove it, then delete again.`);
  }
  return { removed, left: named.filter((path) => !isOwn(path)) };
}

/** The journal that a run was exported from still shows it, with its reports. */
function inAnotherJournal(report: string, home: string): boolean {
  const folder = dirname(dirname(report));
  return folder !== home && existsSync(join(folder, "council.db"));
}

/** The MCP server keeps what its background work said for a day. */
async function jobsNaming(folder: string, id: string): Promise<string[]> {
  const paths = existsSync(folder) ? (await readdir(folder)).map((name) => join(folder, name)) : [];
  const texts = await Promise.all(paths.map((path) => readFile(path, "utf8").catch(() => "")));
  return paths.filter((_, index) => texts[index]?.includes(id));
}
