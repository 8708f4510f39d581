import { namesOfModels, scrubberFor, seededOrder } from "../core/blinding.js";
import { lines, listed } from "../core/prompt.js";
import type { TabledFact } from "../core/record/committee.js";
import { letterFor } from "../core/tally.js";
import type { Meeting } from "./meeting.js";
import { describeFact } from "./papers.js";
import type { Unplaced } from "./positions.js";

/** What the other members may read of a position. It has no author, model, rationale or file name. */
export interface BlindPosition {
  label: string;
  argued: string;
  facts: string[];
}

export interface Blinding {
  /** In the order of their labels, which has nothing to do with the order of the seats. */
  positions: BlindPosition[];
  shown: { label: string; seat: string }[];
  scrub(text: string): string;
  /** Puts names in the place of labels. */
  reveal(text: string): string;
}

const LABEL = /(Advisor [A-Z]{1,2})(?![A-Za-z])/g;

/** A capitalised word of a name that nobody writes in lower case, such as a surname, gives its owner away by itself. */
function properNames(names: string[], prose: string): string[] {
  const common = new Set(prose.match(/(?<!\p{L})\p{Ll}{3,}/gu));
  return names
    .flatMap((name) => name.match(/\p{Lu}\p{L}{2,}/gu) ?? [])
    .filter((word) => !common.has(word.toLowerCase()));
}

function scrubberOf({ identities, attendees, agenda }: Meeting, positions: Unplaced[]): (text: string) => string {
  const { situation } = agenda.brief;
  const names = identities.map(({ name }) => name);
  const scrub = scrubberFor(
    [
      ...identities.flatMap(({ id, name, role, aliases }) => [id, name, role.replace(/\p{P}+$/u, ""), ...aliases]),
      ...properNames(names, JSON.stringify([agenda, identities, positions])),
      ...attendees.flatMap(({ documents }) => documents.flatMap(({ name }) => [name, name.replace(/.*\//s, "")])),
      ...namesOfModels(positions.map(({ model }) => model)),
    ],
    situation,
  );
  // A member called "Legal Advisor" must not take the labels with them.
  return (text) =>
    text
      .split(LABEL)
      .map((piece, index) => (index % 2 === 0 ? scrub(piece) : piece))
      .join("");
}

export function describeArgument(position: Unplaced): string {
  return lines(
    `Stance: ${position.stance}`,
    listed("Arguments", position.arguments),
    `Recommends, with confidence ${position.confidence}: ${position.recommendation}`,
  );
}

export function blind(meeting: Meeting, positions: Unplaced[]): Blinding {
  const scrub = scrubberOf(meeting, positions);
  const scrubFact = ({ fact, citation }: TabledFact): string =>
    describeFact({ fact: scrub(fact), citation: citation && { ...citation, quote: scrub(citation.quote) } });
  const labelled = seededOrder(positions, meeting.seed, ({ seat }) => seat).map((position, index) => ({
    label: `Advisor ${letterFor(index)}`,
    position,
  }));
  const nameOf = (label: string): string => {
    const seat = labelled.find((one) => one.label === label)?.position.seat;
    return meeting.attendees.find(({ id }) => id === seat)?.name ?? label;
  };
  return {
    positions: labelled.map(({ label, position }) => ({
      label,
      argued: describeArgument({
        ...position,
        stance: scrub(position.stance),
        arguments: position.arguments.map(scrub),
        recommendation: scrub(position.recommendation),
      }),
      facts: position.facts.map(scrubFact),
    })),
    shown: labelled.map(({ label, position }) => ({ label, seat: position.seat })),
    scrub,
    reveal: (text) => text.replace(LABEL, nameOf),
  };
}

export function describeBlind({ argued, facts }: BlindPosition): string {
  return lines(argued, listed("Facts tabled", facts));
}
