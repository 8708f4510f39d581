// Counts the model calls that a council makes one after another, from what its provider sees.
import { answersFor, holdCouncil, longestChain } from "./council.mjs";
import { report } from "./measure.mjs";

const CALL_MS = 500;
const SCENES = [
  { name: "Quick", mode: "quick", target: 3 },
  { name: "Quick, with proposals to merge", mode: "quick", proposals: true, shows: "options", target: 4 },
  { name: "Standard", mode: "standard", target: 6 },
  { name: "Standard, with proposals to merge", mode: "standard", proposals: true, shows: "options", target: 6 },
  { name: "Standard, with a debate", mode: "standard", debate: true, shows: "defend", target: 8 },
  { name: "Standard, with both", mode: "standard", proposals: true, debate: true, shows: "defend", target: 8 },
  { name: "Deep, with proposals to merge", mode: "deep", proposals: true, shows: "science", target: 8 },
];

export default async function () {
  for (const scene of SCENES) {
    const answers = await answersFor(scene);
    const { calls } = await holdCouncil({ model: "anthropic:claude-sonnet-5-5", ...scene, answers, callMs: CALL_MS });
    if (scene.shows && !answers.has(scene.shows)) throw new Error(`"${scene.name}" had no step ${scene.shows}.`);
    const { length } = longestChain(calls);
    report(scene.name, `${length} in turn, ${calls.length} in all`, `at most ${scene.target}`, length <= scene.target);
  }
}
