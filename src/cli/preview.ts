import { lines, listed, paragraphs } from "../core/prompt.js";
import type { Preview } from "../library/preview.js";
import { describeEstimate } from "../views/spend.js";
import type { JsonFlag } from "./flags.js";
import { printJson, say } from "./io.js";

function describeKind({ protocol, mode, seated, candidates }: Preview): string {
  return `${mode ?? protocol}${seated < candidates ? `, seating ${seated} of ${candidates}` : ""}`;
}

export async function printPreview(preview: Preview, { json }: JsonFlag): Promise<void> {
  if (json) return printJson(preview);
  const { question, options, recipients, documents, skipped, history, webSearch } = preview;
  const forEveryone = new Set(documents.map(({ readers }) => readers.join())).size === 1;
  await say(
    paragraphs(
      `Dry run (${describeKind(preview)}): nothing was sent.`,
      lines(describeEstimate(preview.estimate), preview.budgetNote),
      listed(
        "It would go to",
        recipients.map(
          ({ model, seats, destination, problem }) =>
            `${model}, for ${seats.join(", ") || "no seat"}: ${destination ?? problem}`,
        ),
      ),
      lines("The decision:", question),
      listed("Options", options),
      listed(
        `Documents${forEveryone ? ` for ${documents[0]?.readers.join(", ")}` : ""}, whole if they fit the window and otherwise in passages`,
        documents.map(
          ({ name, tokens, readers }) =>
            `${name}: about ${tokens.toLocaleString("en")} tokens${forEveryone ? "" : `, for ${readers.join(", ")}`}`,
        ),
      ),
      listed(
        "Left out",
        skipped.map(({ name, reason }) => `${name}: ${reason}`),
      ),
      listed(
        "Past decisions that framing would see",
        history.map(({ id, decision }) => `${id}: ${decision}`),
      ),
      webSearch ? "Seats whose provider has a web search would use it." : "Nothing would go to a web search.",
    ),
  );
}
