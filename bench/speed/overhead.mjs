// A Standard council's whole process over its wait for the model, and its peak memory.
import { median } from "../../dist/core/tally.js";
import { answersFor, holdCouncil, longestChain } from "./council.mjs";
import { inTurn, report, spread } from "./measure.mjs";

const CALL_MS = 2_000;
const MODELS = ["anthropic:claude-sonnet-5-5", "openai:gpt-6.1-sol", "compatible:served"];

/** Only the longest chain counts as waiting, so the time taken to send a wave of calls counts against the command. */
function timesOf({ start, end, ms, calls, peakMb }) {
  const waited = longestChain(calls).reduce((sum, call) => sum + call.end - call.start, 0);
  const [before, after] = [calls[0].start - start, end - calls.at(-1).end];
  return { ratio: ms / waited, before, between: ms - waited - before - after, after, peakMb };
}

export default async function (rounds = 3) {
  // With neither a merge nor a debate the wait is shortest, and so the ratio is at its worst.
  const scene = { mode: "standard" };
  const answers = await answersFor(scene);
  const side = (model) => async () => timesOf(await holdCouncil({ ...scene, model, answers, callMs: CALL_MS }));
  const results = await inTurn(rounds, Object.fromEntries(MODELS.map((model) => [model, side(model)])));
  const all = (model, field) => results.map((round) => round[model][field]);
  for (const model of MODELS) {
    const ratios = all(model, "ratio");
    report(`Process over wait, ${model}`, spread(ratios, 3), "at most 1.05, aiming at 1.02", median(ratios) <= 1.05);
    const ms = (field) => `${median(all(model, field)).toFixed(0)} ms`;
    console.log(
      `  ${ms("before")} before the first call, ${ms("between")} between calls, ${ms("after")} after the last`,
    );
  }
  for (const model of MODELS) {
    const peaks = all(model, "peakMb");
    report(`Peak memory in MB, ${model}`, spread(peaks, 0), "under 150", Math.max(...peaks) < 150);
  }
}
