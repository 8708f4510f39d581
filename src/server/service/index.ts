import { homedir } from "node:os";
import { dirname, isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import pLimit from "p-limit";
import { InputError } from "../../core/errors.js";
import type { Offer } from "../../library/access/offer.js";
import { previewMeeting } from "../../library/committee/meet.js";
import { reportsFolder } from "../../library/files.js";
import { meta } from "../../library/journal/meta.js";
import { type Preview, previewOf } from "../../library/preview.js";
import type { Workspace } from "../../library/workspace.js";
import { MOST_BODY_BYTES } from "../guards/body.js";
import { Problem } from "../problem.js";
import type { Choices } from "../responses.js";
import type { Service } from "../service.js";
import { concealing } from "./conceal.js";
import type { Desk } from "./desk.js";
import { Grace } from "./grace.js";
import { due, followUp, list, recordOutcome, search } from "./journal.js";
import { notePick } from "./picks.js";
import { isMeeting, MOST_DOCUMENTS, type Planned, planFor, revisitPlanFor } from "./planning.js";
import { Policy } from "./policy.js";
import { log, read, report, transcript } from "./reading.js";
import { DailyLimit } from "./spend.js";
import { cancel, conveneAnyway, resume, revisit, start } from "./starting.js";
import { watching } from "./watching.js";

interface Parts extends Pick<Desk, "workspace" | "common" | "dispatcher"> {
  offer: Offer;
  requestsPerMinute: number;
}

const PACKAGE = dirname(fileURLToPath(new URL("../../../package.json", import.meta.url)));

function foldersOf(workspace: Workspace, { models, institutions }: Offer): string[] {
  const { home, cwd, modelsDir, configFiles } = workspace;
  const files = [
    configFiles.user,
    ...models.map((id) => id.replace(/^local:/, "")),
    ...institutions.map(({ path }) => path),
  ];
  return [home, cwd, modelsDir, reportsFolder(workspace), homedir(), PACKAGE, ...files.filter(isAbsolute).map(dirname)];
}

function choicesIn(offer: Offer, requestsPerMinute: number): Choices {
  const { models, seating, research, budgetUsd, dailyUsd } = offer;
  const institutions = offer.institutions.map(
    ({ id, institution: { name, description = "", maxMembers, members } }) => ({
      ...{ id, name, description, maxMembers },
      members: members.map(({ id, name, role }) => ({ id, name, role })),
    }),
  );
  const limits = { bodyBytes: MOST_BODY_BYTES, documents: MOST_DOCUMENTS, requestsPerMinute, budgetUsd, dailyUsd };
  return { models, defaultModels: seating.models, institutions, research, limits };
}

export function createService({ offer, requestsPerMinute, ...parts }: Parts): Service {
  const { workspace } = parts;
  const conceal = concealing(foldersOf(workspace, offer));
  const daily = new DailyLimit(workspace.store, offer.dailyUsd);
  const grace = new Grace();
  const desk: Desk = { ...parts, conceal, daily, policy: new Policy(offer, conceal), inTurn: pLimit(1) };

  /** A refusal's message may come from the library, which names files freely. */
  const on =
    <Rest extends unknown[], Result>(work: (desk: Desk, ...rest: Rest) => Promise<Result>) =>
    (...rest: Rest): Promise<Result> =>
      work(desk, ...rest).catch((error: unknown) => {
        if (error instanceof InputError || error instanceof Problem) error.message = conceal(error.message);
        throw error;
      });

  const estimate = async (makePlan: () => Promise<Planned>): Promise<Preview> => {
    const plan = await desk.inTurn(makePlan);
    const preview = await (isMeeting(plan) ? previewMeeting(workspace, plan) : previewOf(workspace, plan));
    // An endpoint's path may hold a gateway's secret.
    for (const recipient of preview.recipients) {
      recipient.destination = URL.parse(recipient.destination ?? "")?.origin ?? recipient.destination;
    }
    return conceal(preview);
  };

  return {
    choices: conceal(choicesIn(offer, requestsPerMinute)),
    estimate: on((_, request) => estimate(() => planFor(desk, request))),
    estimateRevisit: on((_, id, request) => estimate(() => revisitPlanFor(desk, id, request))),
    start: on(start),
    revisit: on(revisit),
    conveneAnyway: on(conveneAnyway),
    cancel: on(cancel),
    resume: on(resume),
    list: on(list),
    search: on(search),
    read: on(read),
    log: on(log),
    watch: watching(desk),
    report: on(report),
    transcript: on(transcript),
    notePick: on(notePick),
    recordOutcome: on(recordOutcome),
    followUp: on((_, ...asked) =>
      grace.cover((options) => followUp({ ...desk, common: { ...desk.common, ...options } }, ...asked)),
    ),
    due: on(due),
    meta: on((_, { name }) => meta({ ...desk.common, you: name })),
    close: (answerMs) => grace.close(answerMs),
  };
}
