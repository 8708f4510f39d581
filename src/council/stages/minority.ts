import { z } from "zod";
import { lines } from "../../core/prompt.js";
import type { Minority } from "../../core/record/council.js";
import type { Request } from "../../core/run.js";
import { CHANCES_TASK, CONFIDENCE_SCALE } from "../../stages/brief.js";
import { ANSWER_TOKENS, keyedBy, listOf, oneOf, Percent, Text } from "../../stages/fields.js";
import { SYSTEM } from "../matter.js";
import { leaderOf, type Proceedings, proceedingsParts } from "../proceedings.js";

/** The second chair. It works beside the first, so its input has no slot for the draft verdict. */
export function minorityRequest(model: string, proceedings: Proceedings): Request<Minority> {
  const { options, positions, reviews, tally } = proceedings;
  const leader = leaderOf(tally);
  const ids = options.map(({ id }) => id);
  const rivals = ids.filter((id) => id !== leader);
  const picks = [...positions, ...reviews.map(({ ballot }) => ballot)].map(({ pick }) => pick);
  const backed = rivals.filter((id) => picks.includes(id));
  const choices = [backed, rivals].find((some) => some.length > 0) ?? ids;
  const task = lines(
    `You are the second chair. Another chair is making the case for option ${leader}.`,
    backed.length > 0
      ? "Make the strongest honest case for the minority, better than it made it itself."
      : "Nobody backed anything else, so make the strongest honest case against it.",
    `pick: the best alternative, one of ${choices.join(", ")}.`,
    "argument: the case, in at most 120 words, for a reader who has seen none of the above.",
    "rightIf: two or three conditions, which the user could check, under which this side is the right one.",
    "safeguard: the one thing to take from this side if the user follows the majority anyway.",
    `confidence: your real view of your pick, not an advocate's: ${CONFIDENCE_SCALE}.`,
    CHANCES_TASK,
  );
  return {
    model,
    system: SYSTEM,
    shared: proceedingsParts(proceedings),
    own: [{ text: task }],
    schema: z.object({
      pick: oneOf(choices),
      argument: Text,
      rightIf: listOf(Text, 1),
      safeguard: Text,
      confidence: Percent,
      chances: keyedBy(ids, Percent),
    }),
    maxOutputTokens: ANSWER_TOKENS,
  };
}
