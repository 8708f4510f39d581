import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { isHostModel } from "../../core/model.js";
import { replyName } from "../../engine/ask.js";
import { isSameReply } from "../../engine/read-answer.js";
import type { RunLog } from "../../engine/run-log.js";
import { openLog, settingsIn } from "../drive.js";
import { MOST_ANSWER_CHARACTERS } from "../host.js";
import type { CommonOptions } from "../options.js";
import type { Workspace } from "../workspace.js";
import { type EvaluationResult, replay } from "./advance.js";
import { findEvaluation, withLaboratory } from "./stored.js";

const Line = z.union([
  z.object({ step: z.string(), refused: z.literal(true) }),
  z.object({ step: z.string(), answer: z.union([z.string(), z.record(z.string(), z.unknown())]) }),
]);

export interface Receipt {
  /** Counts from 1. */
  line: number;
  step: string | null;
  /** `invalid` is asked for again with its problems, `dropped` has had its chances, and `refused` was not stored. */
  outcome: "accepted" | "repeated" | "invalid" | "dropped" | "refused";
  problems: string[];
}

async function hostedLog(workspace: Workspace, prefix: string | undefined): Promise<RunLog> {
  const [waiting] = prefix === undefined ? await workspace.store.listRuns({ statuses: ["waiting"], limit: 1 }) : [];
  const log = await openLog(workspace, waiting?.id ?? (await findEvaluation(workspace, prefix)));
  const { chair } = settingsIn(log.entries()).seating;
  if (isHostModel(chair)) return log;
  throw new InputError(
    `${log.runId} is answered by ${chair}, not by a host. "council resume ${log.runId}" goes on with it.`,
  );
}

/** Every request that an evaluation on a `host:` model is waiting for, by default the latest that waits. */
export function nextInBulk(prefix?: string, options: CommonOptions = {}): Promise<EvaluationResult> {
  return withLaboratory(
    options,
    async (workspace) => (await replay(workspace, await hostedLog(workspace, prefix))).result,
  );
}

function read(line: string): { step: string; text: string; finish: "stop" | "refusal" } | null {
  try {
    const given = Line.parse(JSON.parse(line));
    if ("refused" in given) return { step: given.step, text: "", finish: "refusal" };
    const text = typeof given.answer === "string" ? given.answer : JSON.stringify(given.answer);
    return { step: given.step, text, finish: "stop" };
  } catch {
    return null;
  }
}

/** Takes JSON Lines of `step` and `answer`. A line that cannot be used costs the others nothing. */
export function submitInBulk(
  prefix: string,
  answers: string,
  options: CommonOptions = {},
): Promise<{ receipts: Receipt[]; evaluation: EvaluationResult }> {
  return withLaboratory(options, async (workspace) => {
    const log = await hostedLog(workspace, prefix);
    const wanted = new Map((await replay(workspace, log)).waiting.map((step) => [step.request.step, step]));
    const receipts: (Receipt & { attempt?: number })[] = [];
    for (const [index, text] of answers.split(/\r\n?|\n/).entries()) {
      if (text.trim() === "") continue;
      const given = read(text);
      const note = (outcome: Receipt["outcome"], problems: string[], attempt?: number): void =>
        void receipts.push({ line: index + 1, step: given?.step ?? null, outcome, problems, attempt });
      if (!given) {
        note("refused", ['Write one JSON object on each line, with "step" and "answer".']);
        continue;
      }
      const earlier = log.series("replied", given.step);
      const reply = wanted.get(given.step)?.replyWith(given.text, given.finish);
      if (given.text.length > MOST_ANSWER_CHARACTERS)
        note("refused", ["An answer may have at most 200,000 characters."]);
      else if (earlier.some((one) => isSameReply(one, given))) note("repeated", []);
      else if (reply && isSameReply(await log.add(replyName(given.step, reply.attempt), reply), given)) {
        note("accepted", [], reply.attempt);
      } else if (reply || earlier.length > 0) note("refused", ["It already has a different answer, which stands."]);
      else note("refused", ['Nothing waits for this step. Copy "step" exactly from the request.']);
    }

    // Read afresh: of two processes that submit the last answers, the later must see both.
    const after = await openLog(workspace, log.runId);
    const { result, waiting } = await replay(workspace, after);
    const open = new Set(waiting.map(({ request }) => request.step));
    return {
      evaluation: result,
      receipts: receipts.map(({ attempt, ...receipt }) => {
        const step = receipt.step ?? "";
        const fault = attempt === undefined ? undefined : after.find("faulted", replyName(step, attempt));
        return fault
          ? { ...receipt, outcome: open.has(step) ? "invalid" : "dropped", problems: fault.problems }
          : receipt;
      }),
    };
  });
}
