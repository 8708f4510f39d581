import { z } from "zod";
import { namesOfModels, othersInOrder, scrubberFor } from "../../core/blinding.js";
import { lines, paragraphs, quoted } from "../../core/prompt.js";
import type { Option } from "../../core/record/common.js";
import type { Position, Review } from "../../core/record/council.js";
import type { NoAnswer, PromptPart, Request, Run } from "../../core/run.js";
import { CHANCES_TASK, CONFIDENCE_SCALE, optionsPart } from "../../stages/brief.js";
import { ANSWER_TOKENS, keyedBy, oneOf, Percent, Text } from "../../stages/fields.js";
import { type BlindPosition, blind, describePosition } from "../blind.js";
import type { Departures } from "../departures.js";
import type { Advisor } from "../first-positions.js";
import { type Matter, matterParts, SYSTEM } from "../matter.js";

interface ReviewInput {
  matter: Matter;
  papers?: PromptPart;
  options: Option[];
  /** The reviewer's own method, so that its ballot is not just one more sample of the model. */
  method: string;
  others: BlindPosition[];
  /** Who wrote each of them. Only an experiment gives this. */
  authors: string[] | null;
}

const labelAt = (index: number): string => `POS-${index + 1}`;

function schemaFor({ options, others }: ReviewInput) {
  const ids = options.map(({ id }) => id);
  const labels = others.map((_, index) => labelAt(index));
  return z.object({
    ranking: z.array(oneOf(labels)).length(labels.length).meta({ uniqueItems: true }),
    weakPoint: Text,
    allMissed: Text,
    consensus: z.int().min(1).max(5),
    ballot: z.object({ reason: Text, pick: oneOf(ids), confidence: Percent, chances: keyedBy(ids, Percent) }),
  });
}

function reviewRequest(model: string, input: ReviewInput): Request<z.infer<ReturnType<typeof schemaFor>>> {
  const task = paragraphs(
    `Your task is to review these positions${input.authors ? "" : ", whose authors are hidden,"} and then to vote. Check their facts and arithmetic against the situation${input.papers ? " and the documents" : ""}. Judge the reasoning, not the length or the assurance.`,
    `Your own way of weighing a decision: ${input.method}`,
    lines(
      "ranking: every label exactly once, the best reasoned first.",
      "weakPoint: the most serious flaw in the position that you ranked first, in at most 50 words.",
      "allMissed: one thing that matters here and that none of them saw, in at most 50 words.",
      "consensus: how far they agree, from 1 (no common ground) through 3 (a split, or one pick for clashing reasons) to 5 (the same pick for the same reasons).",
      "ballot: your own vote, for any option, whether or not a position backs it. How many agree is no evidence: they may share one mistake.",
      "  reason: why, in at most 50 words that stand by themselves, with no labels. If you are outvoted, these words go to the user.",
      "  pick: one option's id.",
      `  confidence: ${CONFIDENCE_SCALE}.`,
      `  ${CHANCES_TASK}`,
    ),
  );
  return {
    model,
    system: SYSTEM,
    shared: [...(input.papers ? [input.papers] : []), ...matterParts(input.matter), optionsPart(input.options)],
    own: [
      ...input.others.map((other, index) => ({
        text: quoted(labelAt(index), lines(input.authors?.[index], describePosition(other))),
      })),
      { text: task },
    ],
    schema: schemaFor(input),
    maxOutputTokens: ANSWER_TOKENS,
    check: ({ ranking }) =>
      new Set(ranking).size < ranking.length ? ["ranking: a label is repeated. Give each exactly once."] : [],
  };
}

export interface Panel {
  matter: Matter;
  papers?: PromptPart;
  options: Option[];
  positions: Position[];
  advisors: Advisor[];
  seed: number;
  departures?: Departures;
}

export async function reviewBlind(
  run: Run,
  step: string,
  reviewer: Advisor,
  { matter, papers, options, positions, advisors, seed, departures = {} }: Panel,
): Promise<{ ok: true; review: Review } | NoAnswer> {
  const names = advisors.flatMap(({ lens }) => [lens.id, lens.name, ...lens.aliases]);
  const scrub = departures.unblinded
    ? (text: string): string => text
    : scrubberFor([...names, ...namesOfModels(positions.map(({ model }) => model))], matter.brief.situation);
  const others = othersInOrder(positions, reviewer.id, seed);
  if (departures.reversed) others.reverse();
  const nameOf = (seat: string): string | undefined => advisors.find(({ id }) => id === seat)?.name;
  const answer = await run.ask(
    step,
    reviewRequest(reviewer.model, {
      matter,
      papers,
      options: options.map(({ id, label, description, proposedBy }) =>
        proposedBy.length > 0
          ? { id, label: scrub(label), description: scrub(description), proposedBy: [] }
          : { id, label, description, proposedBy },
      ),
      method: reviewer.lens.method,
      others: others.map((position) => blind(position, scrub)),
      authors: departures.unblinded ? others.map(({ seat, model }) => `By ${nameOf(seat)}, on ${model}`) : null,
    }),
  );
  if (!answer.ok) return answer;

  const shown = others.map(({ seat }, index) => ({ label: labelAt(index), seat }));
  const seatOf = (label: string): string => shown.find((one) => one.label === label)?.seat ?? label;
  const named = (text: string): string => text.replace(/POS-\d+/g, (label) => nameOf(seatOf(label)) ?? label);
  const { ranking, weakPoint, allMissed, consensus, ballot } = answer.value;
  return {
    ok: true,
    review: {
      seat: reviewer.id,
      model: answer.model,
      shown,
      ranking: ranking.map(seatOf),
      weakPoint: named(weakPoint),
      allMissed: named(allMissed),
      consensus,
      ballot: { seat: reviewer.id, ...ballot, reason: named(ballot.reason) },
    },
  };
}
