import { z } from "zod";
import { quoted } from "../../core/prompt.js";
import type { Debate } from "../../core/record/council.js";
import type { Answer, Run } from "../../core/run.js";
import { askOptional } from "../../stages/attendance.js";
import { ANSWER_TOKENS, listOf, Text } from "../../stages/fields.js";
import type { Departures } from "../departures.js";
import { SYSTEM } from "../matter.js";
import { describeDebate, leaderOf, type Proceedings, proceedingsParts } from "../proceedings.js";

const Prosecution = z.object({
  charges: listOf(z.object({ charge: Text, wouldShowAs: Text }), 1),
  sharedBlindSpot: Text,
  betterCourse: Text,
});

const Defence = z.object({ concessions: listOf(Text), rebuttals: listOf(Text), remainingRisk: Text });

const prosecutionTask = (
  target: string,
): string => `You are the prosecutor. The council is settling on option ${target}, and councils make their worst mistakes when they agree. Make the best honest case that it is wrong. Attack what its backers all rely on, and do not repeat caveats that they have already made.
charges: two or three, the gravest first. Each has the charge (at most 60 words) and wouldShowAs: what the user would see, and when, if it is true.
sharedBlindSpot: the one thing that its backers all took for granted.
betterCourse: what the user should do instead, in one or two sentences.`;

const defenceTask = (
  target: string,
): string => `You are the defender of option ${target}. Your duty is to the user, not to the option: concede what is true.
concessions: each charge or part of one that stands, with the change to the plan that it calls for, in at most 50 words.
rebuttals: each that fails, with the fact or reasoning that defeats it, in at most 50 words.
remainingRisk: the largest risk that is left after those changes, and whether the option is still the best.`;

const UNHEARD = "A prosecutor is writing at the same time. Answer the charges that you expect.";

/** The defender speaks second, so that it has to answer the real attack. */
export async function prosecuteThenDefend(
  run: Run,
  roles: Record<"prosecute" | "defend", { step: string; model: string }>,
  proceedings: Proceedings,
  { sideBySide }: Departures = {},
): Promise<Debate | null> {
  const target = leaderOf(proceedings.tally);
  const common = { system: SYSTEM, shared: proceedingsParts(proceedings), maxOutputTokens: ANSWER_TOKENS };
  const defend = (heard: string): Promise<Answer<z.infer<typeof Defence>> | null> =>
    askOptional(run, roles.defend.step, {
      ...common,
      model: roles.defend.model,
      own: [{ text: heard }, { text: defenceTask(target) }],
      schema: Defence,
    });
  const [attack, beside] = await Promise.all([
    askOptional(run, roles.prosecute.step, {
      ...common,
      model: roles.prosecute.model,
      own: [{ text: prosecutionTask(target) }],
      schema: Prosecution,
    }),
    sideBySide ? defend(UNHEARD) : null,
  ]);
  if (!attack) return null;
  const debate = { target, prosecution: attack.value, defence: null };
  const defence = sideBySide ? beside : await defend(quoted("the prosecution", describeDebate(debate)));
  return { ...debate, defence: defence?.value ?? null };
}
