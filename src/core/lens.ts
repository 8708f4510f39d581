import { z } from "zod";

const Text = z.string().trim().min(1);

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
  /** Whether it scores each option's reach, impact, confidence and effort. */
  feasibility: z.boolean().default(false),
});
export type Lens = z.infer<typeof Lens>;
export type LensDefinition = z.input<typeof Lens>;
