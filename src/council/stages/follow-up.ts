import { z } from "zod";
import type { Lens } from "../../core/lens.js";
import { lines, listed, quoted } from "../../core/prompt.js";
import type { CouncilRecord, PastDecision } from "../../core/record/council.js";
import type { Request } from "../../core/run.js";
import { ANSWER_TOKENS, Text } from "../../stages/fields.js";
import { type Matter, SYSTEM } from "../matter.js";
import { proceedingsParts } from "../proceedings.js";

export interface FollowUpInput {
  /** The user's own text and their leaning have no slot here either. */
  record: Omit<CouncilRecord, "question" | "leaning" | "biasFlags">;
  /** Null for the chair. */
  lens: Lens | null;
  question: string;
  today: string;
  since: Pick<PastDecision, "outcome" | "failedAssumptions">;
  earlier: { question: string; answer: string }[];
}

function describeVerdict({ verdict, minority }: FollowUpInput["record"]): string {
  return lines(
    `Recommends ${verdict.pick}, with confidence ${verdict.confidence.value}: ${verdict.recommendation}`,
    `Why: ${verdict.reasoning}`,
    verdict.departure && `Why it departs from the count: ${verdict.departure}`,
    `First step: ${verdict.firstStep}`,
    listed(
      "Assumptions",
      verdict.assumptions.map(({ assumption }) => assumption),
    ),
    listed("Unknowns", verdict.unknowns),
    listed(
      "Think again if",
      verdict.breakers.map(({ signal, response }) => `${signal} Then: ${response}`),
    ),
    minority && `The second chair argued for ${minority.pick}: ${minority.argument}`,
  );
}

export function followUpRequest(model: string, input: FollowUpInput): Request<{ answer: string }> {
  const { record, lens, question, today, since, earlier } = input;
  const { brief, history, seats, options, positions, firstTally, reviews, tally, debate, science } = record;
  const matter: Matter = { brief, options, flags: [], history, today };
  const happened = lines(since.outcome, listed("Assumptions that failed", since.failedAssumptions));
  const task = lines(
    lens
      ? `You sat on this council as ${lens.name} (id ${lens.id}). Speak for your own position, not for the verdict.`
      : "You chaired this council and wrote its verdict.",
    lens && quoted("your method", lens.method),
    quoted("the user's question to you", question),
    "answer: a direct answer in at most 250 words. Rest it on the record above, and say so when the record does not " +
      "cover the point. If the question brings a new fact, say whether it changes your view and why. Do not give way " +
      "merely because the user presses.",
  );
  return {
    model,
    system: SYSTEM,
    shared: [
      ...proceedingsParts({ matter, seats, options, positions, firstTally, reviews, tally, debate, science }),
      { text: quoted("the verdict", describeVerdict(record)) },
    ],
    own: [
      { text: happened && quoted("what the user has recorded since", happened) },
      ...earlier.map(({ question, answer }, index) => ({
        text: quoted("an earlier question to you, and your answer", lines(question, answer)),
        optional: { name: `earlier question ${index + 1}`, need: 3 },
      })),
      { text: task },
    ],
    schema: z.object({ answer: Text }),
    maxOutputTokens: ANSWER_TOKENS,
  };
}
