import { z } from "zod";
import { InputError } from "../../core/errors.js";
import { lines, paragraphs } from "../../core/prompt.js";
import { faultIn, next, requestAsText, requestFor, submit } from "../../library/host.js";
import { describeResult } from "../describe.js";
import { RunId, type Toolbox } from "../tool.js";

const Step = z.string().max(200).describe("A step's name, such as advise/red-team.");

export function addHostTools(tools: Toolbox): void {
  tools.add(
    "council_next",
    {
      title: "Get a host's steps",
      description:
        "For a run on host:agent. With the id alone, it names the steps that wait for an answer, or gives the verdict. " +
        "With a step, it returns that one request, which only the sub-agent that answers it may read.",
      input: { id: RunId, step: Step.optional() },
      effect: "reads",
    },
    async ({ id, step }, { place }) => {
      const result = await next(id, place);
      if (step === undefined) return describeResult(result);
      const onward = `Send your answer to council_submit, with id ${result.id} and step ${step}.`;
      return paragraphs(requestAsText(requestFor(result, step)), onward);
    },
  );

  tools.add(
    "council_submit",
    {
      title: "Answer a host's step",
      description: "Takes the answer to one request from council_next. An error says what to correct.",
      input: {
        id: RunId,
        step: Step,
        answer: z
          .union([z.record(z.string(), z.unknown()), z.string()])
          .optional()
          .describe("The JSON object that the request's schema describes."),
        refused: z.boolean().optional().describe("Instead of an answer: you decline this step, and the seat abstains."),
      },
      effect: "writes",
    },
    async ({ id, step, answer, refused }, { place }) => {
      if (answer === undefined && !refused) throw new InputError('Give "answer", or set "refused" to true.');
      const submission = await submit(id, step, answer ?? "", { ...place, refused });
      const fault = faultIn(submission);
      if (fault) throw new InputError(fault);
      const { run } = submission;
      return lines(`Accepted ${step}. Your part is done.`, run.status === "stopped" && run.stop.message);
    },
  );
}
