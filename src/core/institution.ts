import { z } from "zod";
import { SeatId } from "./lens.js";

const MOST_MEMBERS = 30;
const USUAL_SEATS = 5;

const text = (most: number) =>
  z
    .string("write some text here, in quotes if it is a number")
    .trim()
    .min(1, "write some text here")
    .max(most, `keep it to ${most.toLocaleString("en")} characters`);

/** A key left empty is a key left out. */
const optional = <Schema extends z.ZodType>(schema: Schema) =>
  schema.nullish().transform((value) => value ?? undefined);

const oneOrMore = (item: z.ZodString) =>
  z
    .union([item, z.array(item).max(100)], "give one text or a list, as in [first, second]")
    .nullish()
    .transform((value) => [value ?? []].flat());

const Id = z.string("write an id, such as treasurer").trim().toLowerCase().pipe(SeatId);

const SEATS = `give a whole number from 1 to ${MOST_MEMBERS}`;

export const Member = z.strictObject(
  {
    id: Id,
    name: text(100),
    role: text(1_000),
    persona: text(5_000),
    /** Files, folders and globs that only this member reads, relative to the institution's file. */
    research: oneOrMore(text(1_000)),
    model: optional(text(300)),
    /** Other words that would give this member away to the critic. */
    aliases: oneOrMore(text(100)),
  },
  {
    error: ({ code }) => (code === "invalid_type" ? "give this member an id, a name, a role and a persona" : undefined),
  },
);
export type Member = z.infer<typeof Member>;

/** A body that takes decisions, as a user writes it in a file. */
export const Institution = z
  .strictObject(
    {
      name: text(200),
      description: optional(text(10_000)),
      maxMembers: z
        .union([z.number(), z.string().transform(Number)], SEATS)
        .pipe(z.int(SEATS).min(1, SEATS).max(MOST_MEMBERS, SEATS))
        .nullish()
        .transform((seats) => seats ?? USUAL_SEATS),
      speaker: optional(Id),
      members: z
        .array(Member, 'list the members, each starting with "- id:"')
        .min(1, "list at least one member")
        .max(MOST_MEMBERS, `list at most ${MOST_MEMBERS} members`),
    },
    { error: ({ code }) => (code === "invalid_type" ? 'an institution needs "name:" and "members:"' : undefined) },
  )
  .superRefine(({ members, speaker }, context) => {
    const ids = members.map(({ id }) => id);
    for (const [index, id] of ids.entries()) {
      if (ids.indexOf(id) === index) continue;
      const message = `two members have the id "${id}". Give each their own.`;
      context.addIssue({ code: "custom", path: ["members", index, "id"], message });
    }
    if (speaker !== undefined && !ids.includes(speaker)) {
      const message = `no member has the id "${speaker}". Use one of ${ids.join(", ")}.`;
      context.addIssue({ code: "custom", path: ["speaker"], message });
    }
  });
export type Institution = z.infer<typeof Institution>;
export type InstitutionDefinition = z.input<typeof Institution>;
