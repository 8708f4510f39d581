import { at, type Dice, range, roundTo, sum } from "../dice.js";
import { ASIDES, type Scene } from "./scenes.js";
import {
  aside,
  byThePiece,
  charge,
  idleCount,
  passedOn,
  type Spinner,
  type Stock,
  saving,
  subcontract,
  type Thread,
  threshold,
  waived,
} from "./threads.js";

export const MEMBERS = 4;

interface Level {
  options: number;
  factsEach: number;
  /** The least number of members without any one of whom the rest would go wrong. */
  needed: number;
  spinners: Spinner[];
}

const ALONE = [charge, charge, saving, waived, aside];
const PAIRED = [byThePiece, threshold, subcontract(true, false), subcontract(false, false), idleCount];
const CHAINED = [passedOn, subcontract(true, true), subcontract(false, true)];

export const LEVELS: Level[] = [
  { options: 3, factsEach: 2, needed: 1, spinners: ALONE },
  { options: 3, factsEach: 3, needed: 2, spinners: [...ALONE, byThePiece, threshold] },
  { options: 4, factsEach: 4, needed: 3, spinners: [...ALONE, ...PAIRED, byThePiece] },
  { options: 4, factsEach: 6, needed: 4, spinners: [...ALONE, ...PAIRED, ...CHAINED, byThePiece, threshold] },
  { options: 4, factsEach: 7, needed: 4, spinners: [waived, aside, ...PAIRED, ...CHAINED, byThePiece, threshold] },
];

/** A thread with the option that it bears on, and the member who holds each of its facts. */
export interface Placed extends Thread {
  option: number;
  holders: number[];
}

interface Meeting {
  level: Level;
  scene: Scene;
  options: string[];
  /** Names that no option has. */
  names: string[];
  value: number;
  winner: number;
}

/** Fills every member's hand, and gives nobody two facts of one thread. Null if the words run out first. */
export function drawHands(dice: Dice, { level, scene, options, names, value, winner }: Meeting): Placed[] | null {
  const stock: Stock = {
    dice,
    names: [...names],
    services: dice.shuffle(scene.services),
    things: dice.shuffle(scene.things),
    tasks: dice.shuffle(scene.tasks),
    asides: dice.shuffle(ASIDES),
    amount: () => roundTo(100, value * dice.between(0.05, 0.13)),
  };
  const room = range(MEMBERS).map(() => level.factsEach);
  const threads: Placed[] = [];
  let hasBarred = false;
  for (let tries = 0; tries < 60 && sum(room) > 0 && stock.names.length >= 2; tries++) {
    const option = dice.whole(0, options.length - 1);
    const thread = dice.pick(level.spinners)(stock, at(options, option));
    if (!thread) continue;
    const bars = thread.effect(thread.facts.map(() => true)) === Infinity;
    const holders = dice
      .shuffle(range(MEMBERS).filter((member) => at(room, member) > 0))
      .toSorted((a, b) => at(room, b) - at(room, a))
      .slice(0, thread.facts.length);
    if (holders.length < thread.facts.length || (bars && (hasBarred || option === winner))) continue;
    hasBarred ||= bars;
    for (const member of holders) room[member] = at(room, member) - 1;
    threads.push({ ...thread, option, holders });
  }
  return sum(room) === 0 ? threads : null;
}
