import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { Document } from "yaml";
import { type Draft, draftRequest } from "../../committee/stages/draft.js";
import { InputError, messageOf } from "../../core/errors.js";
import type { Stop } from "../../core/log.js";
import { isHostModel } from "../../core/model.js";
import { bullets } from "../../core/prompt.js";
import type { HostRequest } from "../../core/run.js";
import { DirectDriver } from "../../engine/direct-driver.js";
import { execute } from "../../engine/execute.js";
import { HostDriver } from "../../engine/host-driver.js";
import { readAnswer } from "../../engine/read-answer.js";
import { RunLog } from "../../engine/run-log.js";
import { askEssential } from "../../stages/attendance.js";
import type { RunOptions } from "../options.js";
import { arrange, withModels } from "../settings.js";
import { type Workspace, withWorkspace } from "../workspace.js";

export interface DraftOptions extends Omit<RunOptions, "chairModel" | "seatModels" | "out"> {
  /** A host's answer to the request that an earlier call returned. No model is called. */
  answer?: string | object;
}

export type DraftResult =
  | { status: "done"; file: string }
  /** Call again with the host's `answer`. */
  | { status: "waiting"; requests: HostRequest[] }
  | { status: "stopped"; stop: Stop };

const MOST_CHARACTERS = 20_000;

const HEADER = ` A model drafted this file. Edit it until the members sound like yours.
 A member may also have "research" (files that only they read) and "model".`;

/** Drafts an institution's file from a description. It never overwrites one. A draft is not a run, and is not stored. */
export function draftInstitution(file: string, description: string, options: DraftOptions = {}): Promise<DraftResult> {
  return withWorkspace(options, async (workspace) => {
    const path = resolve(workspace.cwd, file);
    if (description.trim() === "" || description.length > MOST_CHARACTERS)
      throw new InputError('Describe the institution in up to 20,000 characters, as in "The board of a food bank".');
    if (existsSync(path)) throw new InputError(`${path} exists already, and is left as it is. Name a new file.`);
    const draft =
      options.answer === undefined
        ? await askForDraft(workspace, description, options)
        : draftIn(description, options.answer);
    return "status" in draft ? draft : save(path, draft);
  });
}

function draftIn(description: string, answer: string | object): Draft {
  const text = typeof answer === "string" ? answer : JSON.stringify(answer);
  const reading = readAnswer({ text, finish: "stop" }, draftRequest("", description));
  if (reading.kind === "valid") return reading.value;
  const problems = "problems" in reading ? reading.problems : [];
  throw new InputError(`The answer cannot be used:\n${bullets(problems)}\nCorrect it and give it again.`);
}

async function askForDraft(
  workspace: Workspace,
  description: string,
  options: DraftOptions,
): Promise<Draft | DraftResult> {
  const arrangement = await arrange(workspace, options, []);
  const { chair } = arrangement.settings.seating;
  const settings = { ...arrangement.settings, seating: { chair, models: [chair], seats: {} } };
  return withModels(workspace, { ...arrangement, settings }, async (models) => {
    const log = new RunLog("draft", { append: async (_, entry) => entry }, [], workspace.emit);
    const host = new HostDriver();
    const driver = isHostModel(chair) ? host : new DirectDriver(models, log, settings);
    const ending = await execute((run) => askEssential(run, "draft", draftRequest(chair, description)), {
      ...{ log, driver, seating: settings.seating },
      ...{ signal: workspace.signal, inherited: [] },
    });
    if (ending.status === "waiting") return { ...ending, requests: host.waiting.map(({ request }) => request) };
    return ending.status === "finished" ? ending.value.value : ending;
  });
}

async function save(path: string, { name, description, maxMembers, speaker, members }: Draft): Promise<DraftResult> {
  const tidy = members.map(({ aliases, ...member }) => ({ ...member, ...(aliases.length > 0 && { aliases }) }));
  const document = new Document({ name, description, maxMembers, speaker, members: tidy });
  document.commentBefore = HEADER;
  const text = document.toString({ lineWidth: 110 });
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text, { flag: "wx" });
  } catch (error) {
    throw new InputError(`${path} cannot be written: ${messageOf(error)}. Save the draft yourself:\n\n${text}`);
  }
  return { status: "done", file: path };
}
