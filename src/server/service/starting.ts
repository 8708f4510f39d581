import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SKILL } from "../../core/journal.js";
import { mostSpentUsd } from "../../engine/usage.js";
import { OWN_PICK, ownPickFrom } from "../../journal/own-pick.js";
import { withTurn } from "../../library/committee/meet.js";
import { chargeIn, openLog, settingsIn } from "../../library/drive.js";
import { reportsFolder } from "../../library/files.js";
import { councilInputIn } from "../../library/journal/revisit.js";
import { cancelLease } from "../../library/lease.js";
import { newId, type Plan, register } from "../../library/register.js";
import { override } from "../../library/settings.js";
import type { Caller } from "../context.js";
import { Problem } from "../problem.js";
import type { PickRequest, ResumeRequest, RevisitRequest, StartRequest } from "../requests.js";
import { isUnderWay } from "../responses.js";
import type { Started } from "../service.js";
import { type Desk, runNamed } from "./desk.js";
import { listedOptions, unseal } from "./picks.js";
import { checkPrices, isMeeting, planFor, revisitPlanFor } from "./planning.js";

interface Admission {
  key: string | undefined;
  /** All that was asked, which a repeat must match. */
  request: object;
  plan(): Promise<Plan>;
  ownPick?: PickRequest;
}

const CANCEL_MS = 5_000;

const digest = (data: string | Uint8Array): string => createHash("sha256").update(data).digest("hex");

function fingerprintOf(request: object): string {
  const canonical = (value: unknown): unknown => {
    if (value instanceof Uint8Array) return digest(value);
    if (typeof value !== "object" || value === null) return value;
    const fields = Object.entries(value).filter(([, field]) => field !== undefined);
    return fields.sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, field]) => [name, canonical(field)]);
  };
  return digest(JSON.stringify(canonical(request)));
}

function admit(desk: Desk, { name }: Caller, { key, request, plan: makePlan, ownPick }: Admission): Promise<Started> {
  const { workspace } = desk;
  const idempotency =
    key === undefined ? undefined : { key: digest(`${name}\n${key}`), fingerprint: fingerprintOf(request) };
  const earlier = async (): Promise<Started | null> => {
    const first = idempotency && (await workspace.store.findRequest(idempotency.key));
    if (!first) return null;
    if (first.fingerprint === idempotency.fingerprint) return { id: first.id, repeated: true };
    throw new Problem("key-reused", "That Idempotency-Key came with another request before. Use a new key.");
  };
  const begin = async (): Promise<Started> => {
    const plan = await makePlan();
    await checkPrices(desk, plan);
    const listed = listedOptions(plan.charge.input.options);
    if (ownPick && listed.length === 0)
      throw new Problem("invalid", "A pick needs options. List them, or note it later.");
    const pick = ownPick && ownPickFrom(listed, ownPick, name, new Date());
    const id = newId();
    const settle = await desk.daily.reserve("run", id, plan.settings.budgetUsd);
    const registration = { id, askedBy: name, idempotency, queued: true, inputs: { [OWN_PICK]: pick } };
    const stored = await register(
      workspace,
      isMeeting(plan) ? await withTurn(workspace, plan) : plan,
      registration,
    ).catch(async (error: unknown) => {
      await settle();
      throw error;
    });
    if (stored !== id) {
      // Another server took the key meanwhile.
      await settle();
      return (await earlier()) ?? { id: stored, repeated: true };
    }
    await desk.dispatcher.dispatch(id);
    return { id, repeated: false };
  };
  return desk.inTurn(async () => (await earlier()) ?? begin());
}

export function start(desk: Desk, caller: Caller, request: StartRequest, key?: string): Promise<Started> {
  return admit(desk, caller, { key, request, plan: () => planFor(desk, request), ownPick: request.ownPick });
}

export async function revisit(
  desk: Desk,
  caller: Caller,
  prefix: string,
  request: RevisitRequest,
  key?: string,
): Promise<Started> {
  const run = await runNamed(desk, prefix);
  const plan = (): Promise<Plan> => revisitPlanFor(desk, run.id, request);
  const started = await admit(desk, caller, { key, request: { ...request, revisits: run.id }, plan });
  // The new report quotes the earlier verdict.
  await unseal(desk, caller, run);
  return started;
}

/** An earlier run's settings, held to today's policy. It may have been imported, so its folder is not trusted. */
async function settingsAgain({ workspace, policy }: Desk, id: string, request: ResumeRequest = {}) {
  const log = await openLog(workspace, id);
  const earlier = { ...settingsIn(log.entries()), outDir: reportsFolder(workspace) };
  const arrangement = override(workspace, policy.runOptions(request, earlier), earlier);
  policy.check(chargeIn(log.entries()), arrangement.settings.seating);
  return { log, arrangement };
}

export async function conveneAnyway(desk: Desk, caller: Caller, prefix: string): Promise<Started> {
  const { id, status } = await runNamed(desk, prefix);
  if (status !== "declined") throw new Problem("conflict", `Run ${id} was not declined.`);
  const plan = async (): Promise<Plan> => {
    const { log, arrangement } = await settingsAgain(desk, id);
    const input = { ...councilInputIn(log.entries()), force: true };
    return { ...arrangement, charge: { protocol: "council", input, revisits: null, forkOf: null } };
  };
  return admit(desk, caller, { key: `anyway\n${id}`, request: {}, plan });
}

export function resume(desk: Desk, prefix: string, request?: ResumeRequest): Promise<void> {
  return desk.inTurn(async () => {
    const { id, status, protocol } = await runNamed(desk, prefix);
    if (protocol === SKILL || (status !== "stopped" && status !== "waiting")) {
      throw new Problem("conflict", `Run ${id} is ${status}. Only a run that has stopped can be resumed.`);
    }
    const { log, arrangement } = await settingsAgain(desk, id, request);
    await checkPrices(desk, arrangement);
    const { settings } = arrangement;
    const left = settings.budgetUsd === null ? null : Math.max(0, settings.budgetUsd - mostSpentUsd(log.entries()));
    await desk.daily.reserve("run", id, left);
    await log.addNext("run", { type: "settings", settings });
    if (!(await desk.dispatcher.dispatch(id))) throw new Problem("conflict", `Run ${id} is under way already.`);
  });
}

export async function cancel(desk: Desk, prefix: string): Promise<void> {
  const { id } = await runNamed(desk, prefix);
  await cancelLease(desk.workspace.store, id);
  const until = Date.now() + CANCEL_MS;
  while (Date.now() < until && isUnderWay((await runNamed(desk, id)).status)) await sleep(100);
}
