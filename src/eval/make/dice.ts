import { createHash } from "node:crypto";

/** Draws that depend on the name alone, so that a seed gives the same questions on every machine. */
export class Dice {
  private bytes = Buffer.alloc(0);
  private used = 0;
  private blocks = 0;

  constructor(private readonly name: string) {}

  /** From `low` up to, but not including, `high`. */
  between(low: number, high: number): number {
    if (this.used === this.bytes.length) {
      this.bytes = createHash("shake256", { outputLength: 2048 })
        .update(`${this.name}/${this.blocks++}`)
        .digest();
      this.used = 0;
    }
    const share = this.bytes.readUInt32BE(this.used) / 2 ** 32;
    this.used += 4;
    return low + share * (high - low);
  }

  /** Both ends are included. */
  whole(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(share: number): boolean {
    return this.between(0, 1) < share;
  }

  pick<Item>(items: readonly Item[]): Item {
    return at(items, this.whole(0, items.length - 1));
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.whole(0, left.length - 1), 1));
  }
}

export function at<Item>(items: readonly Item[], index: number): Item {
  const item = items[index];
  if (item === undefined) throw new RangeError(`There is no item ${index} among ${items.length}.`);
  return item;
}

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const roundTo = (step: number, value: number): number => Number((Math.round(value / step) * step).toFixed(2));

/** Draws until one draft meets its conditions. */
export function firstAccepted<Draft>(draw: () => Draft | null): Draft {
  for (let tries = 0; tries < 100_000; tries++) {
    const draft = draw();
    if (draft) return draft;
  }
  throw new Error("No draft met the conditions of its difficulty.");
}
