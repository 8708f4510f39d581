import { sum } from "../../core/tally.js";
import { figure } from "../../evidence/limits.js";
import type { Upload } from "../../evidence/uploads.js";
import { type MeetingPlan, outline } from "../../library/committee/meet.js";
import { type CouncilPlan, planCouncil } from "../../library/convene.js";
import { planRevisit } from "../../library/journal/revisit.js";
import type { ConveneOptions } from "../../library/options.js";
import type { Plan } from "../../library/register.js";
import { withModels } from "../../library/settings.js";
import type { Workspace } from "../../library/workspace.js";
import { Problem } from "../problem.js";
import type { RevisitRequest, StartRequest } from "../requests.js";
import { type Desk, runNamed } from "./desk.js";
import type { Policy } from "./policy.js";

export const MOST_DOCUMENTS = 50;
const MOST_DOCUMENT_CHARACTERS = 10_000_000;

export type Planned = CouncilPlan | MeetingPlan;

export const isMeeting = (plan: Plan): plan is MeetingPlan => plan.charge.protocol !== "council";

const FOR_COUNCILS = ["mode", "advisors", "science", "history", "force"] as const;
const FOR_MEETINGS = ["protocol", "rounds"] as const;

/** The workspace in which a plan that names no model gets the operator's. */
function seated({ workspace, policy }: Desk): Workspace {
  const { models, chair, seats } = policy.offer.seating;
  const config = { ...workspace.config, model: models, chairModel: chair, seats };
  return { ...workspace, config, env: { ...workspace.env, COUNCIL_MODEL: undefined } };
}

function uploadsIn(documents: Upload[] = []): Upload[] {
  if (documents.length <= MOST_DOCUMENTS) return documents;
  throw new Problem("too-large", `A request may hold at most ${MOST_DOCUMENTS} documents. Send fewer.`);
}

/** Field by field, so that no path, lens or folder can come with a request. */
function optionsFrom(policy: Policy, request: Omit<RevisitRequest, "changes">): ConveneOptions {
  const { options, research, seed, mode, advisors, science, history, documents } = request;
  const uploads = uploadsIn(documents);
  return { ...policy.runOptions(request), options, research, seed, mode, advisors, science, history, uploads };
}

function allowed<Kind extends Plan>({ policy }: Desk, plan: Kind): Kind {
  policy.check(plan.charge, plan.settings.seating);
  if (sum(plan.charge.input.documents.map(({ text }) => text.length)) <= MOST_DOCUMENT_CHARACTERS) return plan;
  throw new Problem("too-large", `The documents may hold ${figure(MOST_DOCUMENT_CHARACTERS)} characters. Send less.`);
}

export async function planFor(desk: Desk, request: StartRequest): Promise<Planned> {
  const { policy } = desk;
  const { question, institution, force, protocol, rounds } = request;
  const isCouncil = institution === undefined;
  const stray = (isCouncil ? FOR_MEETINGS : FOR_COUNCILS).find((field) => request[field] !== undefined);
  if (stray) {
    throw new Problem("invalid", `A ${isCouncil ? "council" : "committee"} takes no "${stray}". Leave it out.`);
  }
  const options = optionsFrom(policy, request);
  if (isCouncil) return allowed(desk, await planCouncil(seated(desk), question, { ...options, force }));

  const plan = await outline(seated(desk), policy.institution(institution).path, question, {
    ...options,
    protocol,
    rounds,
  });
  // A member whose file asks for a model that is not allowed takes the meeting's.
  const seats = Object.entries(plan.settings.seating.seats).filter(([, model]) => policy.offer.models.includes(model));
  plan.settings.seating.seats = Object.fromEntries(seats);
  return allowed(desk, plan);
}

export async function revisitPlanFor(desk: Desk, prefix: string, request: RevisitRequest): Promise<CouncilPlan> {
  const { id, status } = await runNamed(desk, prefix);
  if (status !== "done") throw new Problem("conflict", `Run ${id} has no verdict to revisit.`);
  const options = { ...optionsFrom(desk.policy, request), changes: request.changes };
  return allowed(desk, await planRevisit(seated(desk), id, options));
}

/** A budget needs every model's price, which is better learned now than from a run that stops. */
export async function checkPrices({ workspace }: Desk, { settings, supplied }: Omit<Plan, "charge">): Promise<void> {
  const { chair, models, seats } = settings.seating;
  const remote = [chair, ...models, ...Object.values(seats)].filter((id) => !id.startsWith("local:"));
  if (settings.budgetUsd === null || !remote[0]) return;
  const seating = { chair: remote[0], models: remote, seats: {} };
  await withModels(workspace, { settings: { ...settings, seating }, supplied }, async () => {});
}
