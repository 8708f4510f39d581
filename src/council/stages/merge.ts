import { z } from "zod";
import { lines, quoted } from "../../core/prompt.js";
import type { Option } from "../../core/record/common.js";
import type { Request, Run } from "../../core/run.js";
import { letterFor } from "../../core/tally.js";
import { askOptional } from "../../stages/attendance.js";
import { optionsPart } from "../../stages/brief.js";
import { ANSWER_TOKENS, oneOf } from "../../stages/fields.js";
import { type Matter, matterParts, SYSTEM } from "../matter.js";

export interface Proposal {
  seat: string;
  label: string;
  description: string;
}

/** For each proposal's id, the id of what it is the same as: an option, an earlier proposal or itself. */
type Sameness = Record<string, string>;

const idOf = (index: number): string => `N${index + 1}`;

function mergeRequest(model: string, matter: Matter, options: Option[], proposals: Proposal[]): Request<Sameness> {
  const ids = proposals.map((_, index) => idOf(index));
  const fields = ids.map((id, index) => [
    id,
    oneOf([...ids.slice(0, index + 1), ...options.map((option) => option.id)]),
  ]);
  const listed = proposals.map(({ label, description }, index) => `${idOf(index)}: ${label}. ${description}`);
  const task = lines(
    "Your task is to keep one idea from splitting its vote. Do not judge the proposals.",
    "For each proposal's id, give the id of the option or earlier proposal that it is the same as, or its own id if it is a new course of action.",
    "Two are the same when the user would commit to the same thing now, even if the wording, the length of a trial or a safeguard differs. They differ when they lead the user to do different things, or default to opposite outcomes.",
  );
  return {
    model,
    system: SYSTEM,
    shared: [...matterParts(matter), optionsPart(options)],
    own: [{ text: quoted("proposals, by id", listed.join("\n")) }, { text: task }],
    schema: z.object(Object.fromEntries(fields)) as z.ZodType<Sameness>,
    maxOutputTokens: ANSWER_TOKENS / 2,
  };
}

/** Gives each proposal an option. Existing options keep their ids and wording, and none is dropped. */
export async function mergeOptions(
  run: Run,
  step: string,
  matter: Matter,
  existing: Option[],
  proposals: Proposal[],
): Promise<{ options: Option[]; optionOf: Map<string, string> }> {
  const proposedBefore = existing.filter((option) => option.proposedBy.length > 0).length;
  const worthAsking = proposals.length > 0 && proposals.length + proposedBefore > 1;
  const answer = worthAsking
    ? await askOptional(run, step, mergeRequest(run.seating.chair, matter, existing, proposals))
    : null;

  const options = structuredClone(existing);
  const byId = new Map(options.map((option) => [option.id, option]));
  const optionOf = new Map<string, string>();
  for (const [index, { seat, label, description }] of proposals.entries()) {
    let option = byId.get(answer?.value[idOf(index)] ?? "");
    if (!option) {
      option = { id: letterFor(options.length), label, description, proposedBy: [seat] };
      options.push(option);
    }
    if (option.proposedBy.length > 0 && !option.proposedBy.includes(seat)) option.proposedBy.push(seat);
    byId.set(idOf(index), option);
    optionOf.set(seat, option.id);
  }
  return { options, optionOf };
}
