import { z } from "zod";
import { lines } from "../../core/prompt.js";
import type { Request } from "../../core/run.js";
import { CHANCES_TASK, CONFIDENCE_SCALE } from "../../stages/brief.js";
import { ANSWER_TOKENS, keyedBy, listOf, oneOf, Percent, Text, TextOrEmpty } from "../../stages/fields.js";
import { SYSTEM } from "../matter.js";
import { type Proceedings, proceedingsParts } from "../proceedings.js";

function schemaFor({ options, positions }: Proceedings) {
  const ids = options.map(({ id }) => id);
  return z.object({
    pick: oneOf(ids),
    departure: TextOrEmpty,
    recommendation: Text,
    reasoning: Text,
    firstStep: Text,
    assumptions: listOf(
      z.object({ assumption: Text, check: Text, heldBy: listOf(oneOf(positions.map(({ seat }) => seat))) }),
    ),
    unknowns: listOf(Text),
    breakers: listOf(z.object({ signal: Text, response: Text })),
    agreements: listOf(Text),
    clashes: listOf(z.object({ issue: Text, sides: Text, resolution: Text, resolved: z.boolean() })),
    blindSpots: listOf(Text),
    confidenceReason: Text,
    confidence: Percent,
    chances: keyedBy(ids, Percent),
  });
}

export type Draft = z.infer<ReturnType<typeof schemaFor>>;

function taskFor({ tally }: Proceedings): string {
  return lines(
    "You are the chair. Write the verdict for a reader who has seen none of the above and will act on it. Make the majority's case at its best, mended by whatever the others got right. Check each figure before you repeat it, and rely on no quotation marked as not found. Say each thing once. The dissenters' own words are added by code.",
    tally.winner === null
      ? `pick: the count is tied, so choose.\ndeparture: why you chose as you did, in one or two sentences.`
      : `pick: ${tally.winner} won the count. Pick another only if you can name the mistake that the majority made.\ndeparture: that mistake, or empty if you follow the count.`,
    "recommendation: what to do, as an instruction of at most 40 words. No hedging.",
    "reasoning: at most 120 words. Open with the one consideration that decides it, above all if the user seems not to have seen it. Show the figures, and say why the runner-up loses.",
    "firstStep: one action for the next few days, with who does it and what it should produce, in at most 40 words.",
    "assumptions: the two to four that the recommendation most depends on. Each has the assumption (one claim that could turn out false), a check (the cheapest way to test it) and heldBy (the ids of the advisors who rely on it).",
    "unknowns: up to three facts that nobody has and that the assumptions do not already cover.",
    "breakers: two or three events that should reverse this decision. Each has a signal that the user can observe, with a number or a date, and the response.",
    "agreements: up to three points that the advisors reached separately.",
    "clashes: up to three real disagreements, each with the issue, the sides (who holds what), your resolution, and resolved: false only if what is known cannot settle it and the pick could turn on it.",
    "blindSpots: up to three things that the user's question overlooks, or that the advisors did, and why each matters.",
    "confidenceReason: in one or two sentences, what supports your confidence and what limits it. Call a close call close.",
    `confidence: ${CONFIDENCE_SCALE}. Agreement among advisors counts for little, since they share their training.`,
    CHANCES_TASK,
  );
}

export function chairRequest(model: string, proceedings: Proceedings): Request<Draft> {
  const { winner } = proceedings.tally;
  return {
    model,
    system: SYSTEM,
    shared: proceedingsParts(proceedings),
    own: [{ text: taskFor(proceedings) }],
    schema: schemaFor(proceedings),
    maxOutputTokens: ANSWER_TOKENS,
    check: ({ pick, departure }) =>
      pick !== winner && departure === "" ? [`departure: ${pick} did not win the count, so give your reason.`] : [],
  };
}
