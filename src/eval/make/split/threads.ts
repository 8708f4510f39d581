import { type Dice, roundTo } from "../dice.js";
import { pounds } from "../made.js";
import type { Scene } from "./scenes.js";

/** Facts that belong together, and what they do to one option. */
export interface Thread {
  kind: string;
  facts: string[];
  /** What is added to the option's cost by someone who knows just these of the facts. Infinity rules it out. */
  effect(known: boolean[]): number;
}

/** Each word is used once in a question, so that no two threads speak of the same thing. */
export interface Stock extends Pick<Scene, "services" | "things" | "tasks"> {
  dice: Dice;
  names: string[];
  asides: string[];
  /** A sum that is large enough to matter. */
  amount(): number;
}

/** Null when the words that it needs have run out. */
export type Spinner = (stock: Stock, option: string) => Thread | null;

const together = (kind: string, amount: number, ...facts: string[]): Thread => ({
  kind,
  facts,
  effect: (known) => (known.every(Boolean) ? amount : 0),
});

export const charge: Spinner = ({ services, amount }, option) => {
  const [service, sum] = [services.pop(), amount()];
  if (!service) return null;
  return together(
    "extra charge",
    sum,
    `${option} will bill ${pounds(sum)} on top of its quote for ${service}, which we need.`,
  );
};

export const saving: Spinner = ({ services, amount }, option) => {
  const [service, sum] = [services.pop(), amount()];
  if (!service) return null;
  return together(
    "saving",
    -sum,
    `${option} has agreed to take ${pounds(sum)} off its quote by providing ${service} free.`,
  );
};

export const waived: Spinner = ({ services, amount }, option) => {
  const [service, sum] = [services.pop(), amount()];
  if (!service) return null;
  return {
    kind: "charge that is waived",
    facts: [
      `${option} lists a charge of ${pounds(sum)} on top of its quote for ${service}, which we need.`,
      `${option} has confirmed in writing that it will waive its listed charge for ${service}.`,
    ],
    effect: ([charged, isWaived]) => (charged && !isWaived ? sum : 0),
  };
};

function counted({ dice, things, amount }: Stock) {
  const thing = things.pop();
  if (!thing) return null;
  const [one, many, sentence] = thing;
  const number = dice.whole(14, 60);
  return { one, many, number, each: roundTo(5, amount() / number), howMany: sentence.replace("#", String(number)) };
}

export const byThePiece: Spinner = (stock, option) => {
  const thing = counted(stock);
  if (!thing) return null;
  const { one, number, each, howMany } = thing;
  return together(
    "rate and count",
    each * number,
    `${option} charges ${pounds(each)} on top of its quote for each ${one}.`,
    howMany,
  );
};

export const threshold: Spinner = (stock, option) => {
  const thing = counted(stock);
  if (!thing) return null;
  const { dice, amount } = stock;
  const [isMet, isSaving, sum] = [dice.chance(0.7), dice.chance(0.5), amount()];
  const bar = thing.number + dice.whole(2, 8) * (isMet ? -1 : 1);
  const change = isSaving ? `takes ${pounds(sum)} off` : `adds ${pounds(sum)} to`;
  const terms = `${option} ${change} its quote for a client with more than ${bar} ${thing.many}.`;
  if (!isMet) return together("condition that is not met", 0, terms, thing.howMany);
  return together("condition that is met", isSaving ? -sum : sum, terms, thing.howMany);
};

export const passedOn: Spinner = (stock, option) => {
  const thing = counted(stock);
  if (!thing) return null;
  const firm = `${stock.names.pop()} Services`;
  return together(
    "charge passed on",
    thing.each * thing.number,
    `${option} would bring in ${firm}, whose bill we would pay on top of the quote.`,
    `${firm} bills ${pounds(thing.each)} for each ${thing.one} that the end client has, and nothing else.`,
    thing.howMany,
  );
};

/** An option's subcontractor, or that firm's owner, is on the barred list or has come off it. */
export function subcontract(isBarred: boolean, throughOwner: boolean): Spinner {
  return ({ names, tasks }, option) => {
    const task = tasks.pop();
    if (!task) return null;
    const firm = `${names.pop()} Partners`;
    const listed = throughOwner ? `${names.pop()} Holdings` : firm;
    return together(
      isBarred ? "barred subcontractor" : "cleared subcontractor",
      isBarred ? Infinity : 0,
      `${option} would hand the ${task} to ${firm}, and will use nobody else for it.`,
      ...(throughOwner ? [`${firm} is owned by ${listed}.`] : []),
      `${listed} ${isBarred ? "was put on" : "was taken off"} our barred list last month.`,
    );
  };
}

export const aside: Spinner = ({ asides }, option) => {
  const words = asides.pop();
  return words ? together("irrelevant", 0, `${option} ${words}.`) : null;
};

/** A count on which no price depends, so that its holder cannot tell it from one that matters. */
export const idleCount: Spinner = (stock) => {
  const thing = counted(stock);
  return thing && together("irrelevant", 0, thing.howMany);
};
