import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import type { Environment } from "../../../src/core/model.js";
import { CouncilRecord } from "../../../src/core/record/council.js";
import { convene } from "../../../src/index.js";

const { COUNCIL_MODELS_DIR, COUNCIL_THREADS, HF_ENDPOINT } = process.env;

/** The trial model is kept between runs. No key or setting of the machine's reaches the council. */
export const MODEL_ENV = {
  COUNCIL_MODELS_DIR: COUNCIL_MODELS_DIR || join(import.meta.dirname, "../../../node_modules/.cache/council-models"),
  COUNCIL_THREADS,
  HF_ENDPOINT,
};

const DECISION = "Our bakery has 80,000 euros saved and a queue every morning. Should we open a second shop?";
const OPTIONS = ["Open a second shop", "Enlarge the one we have"];

export async function scratchHome() {
  const home = await mkdtemp(join(tmpdir(), "council-live-"));
  onTestFinished(() => rm(home, { recursive: true, force: true }));
  return home;
}

/** Holds a council and checks what must be true of a Quick one whatever the model wrote. */
export async function holdQuickCouncil(model: string, home: string, env: Environment, extra = {}) {
  const result = await convene(DECISION, { model, options: OPTIONS, home, cwd: home, env, ...extra });
  if (result.status !== "done") throw new Error(`The council did not finish: ${JSON.stringify(result)}`);
  const record = CouncilRecord.parse(result.record);
  const { options, positions, tally, verdict, dissent, usage } = record;

  expect(record).toMatchObject({ mode: "quick", driver: "direct", models: [model], omitted: [] });
  expect(options.slice(0, 2).map((option) => option.label)).toEqual(OPTIONS);
  // So small a model may fail a check on its answer. It must never fail to be reached.
  expect(record.dropped.filter(({ cause }) => cause !== "invalid")).toEqual([]);
  const absent = record.dropped.flatMap(({ step }) => /^advise\/(.+)/.exec(step)?.[1] ?? []);
  expect([...positions.map(({ seat }) => seat), ...absent].sort()).toEqual([
    "executor",
    "first-principles",
    "red-team",
  ]);

  expect(tally.ballots).toBe(positions.length);
  for (const row of tally.rows) {
    expect(row.votes).toBe(positions.filter((position) => position.pick === row.option).length);
  }
  expect(options.map((option) => option.id)).toContain(verdict.pick);
  const losers = positions.filter((position) => position.pick !== verdict.pick);
  expect(dissent.map(({ seat, words }) => [seat, words])).toEqual(losers.map(({ seat, summary }) => [seat, summary]));

  expect(usage).toMatchObject({ costUsd: 0, estimated: false, unknownCalls: 0 });
  expect(usage.steps.map(({ step }) => step)).toEqual(expect.arrayContaining(["frame", "chair/consensus"]));
  expect(usage.outputTokens).toBeGreaterThan(300);

  const [report, transcript] = await Promise.all(
    [record.files.report, record.files.transcript].map((path) => readFile(path ?? "", "utf8")),
  );
  for (const text of [report, transcript]) expect(text).toContain(OPTIONS[0]);
  return { record, report };
}
