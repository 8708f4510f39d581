import { z } from "zod";
import type { Lens } from "../../core/lens.js";
import { lines, paragraphs, quoted } from "../../core/prompt.js";
import type { PromptPart, Request } from "../../core/run.js";
import { CHANCES_TASK, CONFIDENCE_SCALE, optionsPart } from "../../stages/brief.js";
import { ANSWER_TOKENS, keyedBy, listOf, oneOf, Percent, Text, TextOrEmpty } from "../../stages/fields.js";
import { QUOTATIONS_TASK, Quotations, type Reading } from "../../stages/reading.js";
import { type Matter, matterParts, SYSTEM } from "../matter.js";
import {
  type Analysis,
  analysisSchema,
  analysisTask,
  FEASIBILITY_TASK,
  type FeasibilityAnswer,
  feasibilitySchema,
} from "./analysis.js";

/** The id under which an advisor picks and rates an option of its own. */
export const OWN_OPTION = "new";

export interface Advice {
  analysis: Analysis;
  citations?: Quotations;
  proposal: { label: string; description: string };
  feasibility?: FeasibilityAnswer;
  pick: string;
  summary: string;
  arguments: string[];
  confidence: number;
  chances: Record<string, number>;
  assumptions: string[];
  wouldChangeMind: string;
  unknowns: string[];
}

/** There is no slot here for another advisor's answer. */
export interface AdviseInput {
  matter: Matter;
  lens: Lens;
  deep: boolean;
  reading: Reading;
  /** What this seat's own research found. */
  findings: PromptPart[];
  /** This seat's own answer from before the council went deeper. */
  earlier: Advice | null;
}

function schemaFor({ matter, lens, reading }: AdviseInput): z.ZodType<Advice> {
  const picks = [...matter.options.map(({ id }) => id), OWN_OPTION];
  return z.object({
    analysis: analysisSchema(lens),
    ...(reading.given && { citations: Quotations }),
    proposal: z.object({ label: TextOrEmpty, description: TextOrEmpty }),
    ...(lens.feasibility && { feasibility: feasibilitySchema(picks) }),
    pick: oneOf(picks),
    summary: Text,
    arguments: listOf(Text, 1),
    confidence: Percent,
    chances: keyedBy(picks, Percent),
    assumptions: listOf(Text),
    wouldChangeMind: Text,
    unknowns: listOf(Text),
  }) as z.ZodType<Advice>;
}

function taskFor({ lens, deep, reading, earlier }: AdviseInput): string {
  return paragraphs(
    `You are the advisor called ${lens.name}. Others are working on this by other methods, and you will not see their answers. The council needs what your method finds, not a balanced survey.`,
    lines(`Your method: ${lens.method}`, deep && lens.deep && `This council is a deep one. ${lens.deep}`),
    earlier && quoted("your own earlier answer", JSON.stringify(earlier)),
    earlier &&
      "The council was unsure and is going deeper. Test your earlier answer and build on it. Change it if it was wrong.",
    lines(
      analysisTask(lens),
      reading.given && QUOTATIONS_TASK,
      `proposal: a course of action that is not listed, only if you will pick it: a label of at most eight words and a description of one or two sentences. Otherwise two empty strings, and any numbers for "${OWN_OPTION}" are ignored. A listed option with a precaution or a check before it is still that option: pick it, and argue for the precaution. Do not propose a compromise to avoid choosing.`,
      lens.feasibility && FEASIBILITY_TASK,
      `pick: one option's id, or "${OWN_OPTION}" for your proposal.`,
      "summary: your advice and its main reason, in at most 50 words. If you are outvoted, these words go to the user as your dissent.",
      `arguments: your ${deep ? "three to five" : "two to four"} strongest, each in at most 45 words, with the working for any figure. Lead with what your analysis found that a sensible person would miss, and give the obvious case in one argument at most.`,
      `confidence: ${CONFIDENCE_SCALE}.`,
      CHANCES_TASK,
      "assumptions: up to three things that must be true for your pick to be right and that nobody has established.",
      "wouldChangeMind: the one finding that would move you, and to which option.",
      "unknowns: up to three facts worth finding out.",
    ),
    "Everything but the analysis is reviewed blind, so it must stand by itself and must not name you, your method or your model.",
  );
}

export function adviseRequest(model: string, input: AdviseInput): Request<Advice> {
  const { matter, reading, findings, deep } = input;
  // Whole documents are the same for every seat, and passages are each seat's own.
  const [common, personal] = reading.given?.whole ? [[reading.part], []] : [[], [reading.part]];
  return {
    model,
    system: SYSTEM,
    shared: [...common, ...matterParts(matter), optionsPart(matter.options)],
    own: [...personal, ...findings, { text: taskFor(input) }],
    schema: schemaFor(input),
    maxOutputTokens: deep ? ANSWER_TOKENS * 1.5 : ANSWER_TOKENS,
    check: ({ pick, proposal }) =>
      pick === OWN_OPTION && proposal.label === ""
        ? [`proposal.label: you picked "${OWN_OPTION}", so name that option.`]
        : [],
  };
}
