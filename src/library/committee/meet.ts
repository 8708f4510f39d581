import { z } from "zod";
import type { CommitteeInput } from "../../committee/input.js";
import { DEFAULT_DRIFT_THRESHOLD } from "../../committee/stages/drift.js";
import { localDate } from "../../core/dates.js";
import { InputError } from "../../core/errors.js";
import type { InstitutionDefinition } from "../../core/institution.js";
import { modelForSeat } from "../../core/log.js";
import type { CommitteeProtocol, CommitteeRecord } from "../../core/record/committee.js";
import { ProtocolChoice } from "../config-file.js";
import { begin } from "../drive.js";
import { costsOf } from "../estimate/index.js";
import { ensureWritable } from "../files.js";
import type { ConveneOptions, RunOptions, RunResult } from "../options.js";
import { type Preview, recipientsOf, sizesOf } from "../preview.js";
import { checkOptions, checkQuestion, checkSeed, readContext } from "../question.js";
import type { Plan } from "../register.js";
import { withModels } from "../settings.js";
import { type Workspace, withWorkspace } from "../workspace.js";
import { checked } from "../yaml-file.js";
import { briefMembers, loadInstitution } from "./institution.js";
import { seatMembers } from "./seating.js";

export interface CommitteeOptions
  extends RunOptions,
    Pick<ConveneOptions, "options" | "context" | "uploads" | "research" | "seed"> {
  /** `staged` if not given. */
  protocol?: CommitteeProtocol;
  /** From 0 to 100. An answer that scores above it is asked for again, and at 100 none is checked. */
  driftThreshold?: number;
  /** How often each member writes under the `rounds` protocol. */
  rounds?: number;
}

export type CommitteeResult = Exclude<RunResult<CommitteeRecord>, { status: "declined" }>;

export interface MeetingPlan extends Plan {
  charge: Plan["charge"] & { protocol: CommitteeProtocol };
}

const USUAL_ROUNDS = 2;
const Rounds = z.int("give a whole number from 1 to 10").min(1).max(10);
const Threshold = z.number("give a number from 0 to 100").min(0).max(100);

/** Checks the input and gathers all that the meeting depends on but the critic's turn. It sends and stores nothing. */
export async function outline(
  workspace: Workspace,
  source: string | InstitutionDefinition,
  question: string,
  options: CommitteeOptions,
): Promise<MeetingPlan> {
  const settings = workspace.config.committee;
  const protocol = checked("protocol", ProtocolChoice, options.protocol ?? settings?.protocol ?? "staged");
  if (options.rounds !== undefined && protocol !== "rounds")
    throw new InputError("A staged meeting has no rounds. Add --protocol rounds, or leave out --rounds.");
  const threshold = options.driftThreshold ?? settings?.driftThreshold ?? DEFAULT_DRIFT_THRESHOLD;
  const asked = {
    question: checkQuestion(question),
    options: checkOptions(options.options ?? []),
    driftThreshold: checked("drift threshold", Threshold, threshold),
    rounds: checked("rounds", Rounds, options.rounds ?? USUAL_ROUNDS),
    seed: checkSeed(options.seed),
  };
  const { institution, folder } = await loadInstitution(workspace.cwd, source);
  const arrangement = await seatMembers(workspace, options, institution.members);
  const common = await readContext(workspace, options.context, options.uploads);
  const { members, skipped } = await briefMembers(workspace, institution.members, folder, common.documents);
  const input: CommitteeInput = {
    ...asked,
    institution: { name: institution.name, description: institution.description ?? "" },
    members,
    maxMembers: institution.maxMembers,
    speaker: institution.speaker ?? null,
    turn: 0,
    research: options.research ?? false,
    today: localDate(new Date()),
    documents: common.documents,
    skipped: [...common.skipped, ...skipped],
  };
  return { ...arrangement, charge: { protocol, input, revisits: null, forkOf: null } };
}

/** Moves the institution's critic on, so it comes after all that could keep the meeting from starting. */
export async function withTurn(workspace: Workspace, plan: MeetingPlan): Promise<MeetingPlan> {
  const { protocol, input } = plan.charge;
  if (protocol !== "staged") return plan;
  const turn = await workspace.store.takeTurn(`critic/${input.institution.name}`);
  return { ...plan, charge: { ...plan.charge, input: { ...input, turn } } };
}

/** Puts a question to an institution, given as the path of its file or as an object of the same shape. */
export function conveneCommittee(
  institution: string | InstitutionDefinition,
  question: string,
  options: CommitteeOptions = {},
): Promise<CommitteeResult> {
  return withWorkspace(options, async (workspace) => {
    const plan = await outline(workspace, institution, question, options);
    return withModels(workspace, plan, async (models) => {
      await ensureWritable(plan.settings.outDir);
      return (await begin(workspace, await withTurn(workspace, plan), models)) as CommitteeResult;
    });
  });
}

/** Takes what `conveneCommittee` takes, and sends and stores nothing. It lists every member who could be seated. */
export function previewCommittee(
  institution: string | InstitutionDefinition,
  question: string,
  options: CommitteeOptions = {},
): Promise<Preview> {
  return withWorkspace(options, async (workspace) =>
    previewMeeting(workspace, await outline(workspace, institution, question, options)),
  );
}

export async function previewMeeting(workspace: Workspace, plan: MeetingPlan): Promise<Preview> {
  const { protocol, input } = plan.charge;
  const { seating } = plan.settings;
  const seats = input.members.map(({ id, name }, index) => ({ name, model: modelForSeat(seating, id, index) }));
  const everyone = seats.map(({ name }) => name);
  return {
    question: input.question,
    options: input.options,
    protocol,
    mode: null,
    seated: Math.min(seats.length, input.maxMembers),
    candidates: seats.length,
    recipients: recipientsOf(workspace, plan, [{ name: "the clerk", model: seating.chair }, ...seats]),
    documents: [
      ...sizesOf(input.documents, everyone),
      ...input.members.flatMap(({ name, documents }) => sizesOf(documents, [name])),
    ],
    skipped: input.skipped,
    history: [],
    webSearch: input.research,
    ...(await costsOf(workspace, plan)),
  };
}
