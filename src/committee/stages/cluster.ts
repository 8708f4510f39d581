import { z } from "zod";
import { lines, quoted } from "../../core/prompt.js";
import type { Option } from "../../core/record/common.js";
import type { Request, Run } from "../../core/run.js";
import { letterFor } from "../../core/tally.js";
import { askWithStandIn } from "../../stages/attendance.js";
import { optionsPart } from "../../stages/brief.js";
import { ANSWER_TOKENS, keyedBy, oneOf, Text } from "../../stages/fields.js";
import type { Blinding, BlindPosition } from "../blind.js";
import { type Agenda, agendaParts, type Meeting, SYSTEM } from "../meeting.js";

const MOST_ADDED = 4;

interface ClusterInput {
  agenda: Agenda;
  positions: BlindPosition[];
  critique: string;
}

interface Clusters {
  added: { label: string; description: string }[];
  placement: Record<string, string>;
}

function clusterRequest(model: string, { agenda, positions, critique }: ClusterInput): Request<Clusters> {
  const listed = agenda.options.length;
  const ids = Array.from({ length: listed + MOST_ADDED }, (_, index) => letterFor(index));
  const labels = positions.map(({ label }) => label);
  const task = lines(
    "You are the clerk. Your task is to turn these positions into the options for the vote. Take no side. Two positions belong together when the institution would do the same thing next under either, whatever their reasons. Near twins split a vote, so keep the options few and plainly different.",
    `added: the courses that positions recommend and that are not listed, which take the ids ${ids.slice(listed).join(", ")} in order. Each has a label of at most eight words and a description of at most 50 words that could be put as a motion, with the figures and conditions that its backers share. A listed option with a precaution is still that option; with a different size, date or counterparty, or a condition that could well stop it, it is another. Add nothing that nobody recommends, unless the vote would otherwise have a single option: then add its strongest alternative.`,
    "placement: for each label, the id of the one option that its recommendation amounts to.",
  );
  return {
    model,
    system: SYSTEM,
    shared: [...agendaParts(agenda), optionsPart(agenda.options)],
    own: [
      ...positions.map(({ label, argued }) => ({ text: quoted(label, argued) })),
      { text: critique && quoted("the critique", critique), optional: { name: "the critique", need: 1 } },
      { text: task },
    ],
    schema: z.object({
      added: z
        .array(z.object({ label: Text, description: Text }))
        .min(Math.max(0, 2 - listed))
        .max(MOST_ADDED),
      placement: keyedBy(labels, oneOf(ids)),
    }),
    maxOutputTokens: ANSWER_TOKENS,
    check: ({ added, placement }) =>
      Object.entries(placement)
        .filter(([, id]) => ids.indexOf(id) >= listed + added.length)
        .map(([label, id]) => `placement.${label}: there is no option ${id}. Add it, or use one that exists.`),
  };
}

/** The user's options stay as they are. The schema puts each position in exactly one option. */
export async function cluster(
  run: Run,
  { agenda, attendees }: Meeting,
  { positions, shown }: Blinding,
  critique: string,
): Promise<{ options: Option[]; optionOf(seat: string): string }> {
  const request = clusterRequest(run.seating.chair, { agenda, positions, critique });
  const models = attendees.map(({ model }) => model);
  const { added, placement } = (await askWithStandIn(run, "cluster", request, models)).value;
  const optionOf = (seat: string): string => placement[shown.find((one) => one.seat === seat)?.label ?? ""] ?? "";
  const proposed = added.map((option, index) => {
    const id = letterFor(agenda.options.length + index);
    return { id, ...option, proposedBy: attendees.map((member) => member.id).filter((seat) => optionOf(seat) === id) };
  });
  return { options: [...agenda.options, ...proposed], optionOf };
}
