import { z } from "zod";
import { Kind } from "./record/council.js";

const Text = z.string().trim().min(1);

/** The lenses that sit unless advisors are chosen for the decision. */
export const FIXED_SEATS = ["red-team", "first-principles", "expansionist", "outsider", "executor"];

export const SeatId = z
  .string()
  .regex(/^[a-z][a-z0-9_-]{0,39}$/, "use up to 40 lower-case letters, digits and hyphens, starting with a letter");

/** A method of reasoning, as a user writes it in a file. */
export const Lens = z.strictObject({
  id: SeatId,
  name: Text.max(60),
  method: Text,
  /** What the lens does besides, in Deep. */
  deep: z.string().default(""),
  /** The parts of its own analysis. One with `columns` is a table, and one with `list` a list. */
  sections: z
    .array(
      z.strictObject({
        title: Text,
        ask: Text,
        list: z.boolean().default(false),
        columns: z.array(Text).max(8).default([]),
      }),
    )
    .min(1)
    .max(8),
  /** Words to look for when the documents are too long to give whole. */
  concerns: z.array(Text).default([]),
  /** Other words that would give the author away to a reviewer. */
  aliases: z.array(Text).default([]),
  /** Whether it sits in Quick. A lens that replaces another takes over its seat. */
  quick: z.boolean().optional(),
  /** The kinds of decision that it suits, the best first. A lens that replaces another takes over its kinds. */
  kinds: z.array(z.string().trim().toLowerCase().pipe(Kind)).optional(),
  /** Whether it scores each option's reach, impact, confidence and effort. */
  feasibility: z.boolean().default(false),
});
export type Lens = z.infer<typeof Lens>;
export type LensDefinition = z.input<typeof Lens>;
