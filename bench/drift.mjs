// Measures the drift check on the model-labelled answers in drift-cases.yaml. Build first.
//   node bench/drift.mjs write DIR               writes the product's requests as batch-1.jsonl to batch-3.jsonl
//   node bench/drift.mjs score ANSWERS.jsonl...  scores lines of {"id": ..., "answer": ...}
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { describeAttack } from "../dist/committee/stages/critique.js";
import { DEFAULT_DRIFT_THRESHOLD, driftRequest, hasDrifted } from "../dist/committee/stages/drift.js";
import { describeStated } from "../dist/committee/stages/position.js";
import { describeCast, describeHearing } from "../dist/committee/stages/vote.js";
import { Institution } from "../dist/core/institution.js";
import { joinParts } from "../dist/engine/fit.js";
import { readAnswer } from "../dist/engine/read-answer.js";
import { shareOf } from "../dist/journal/meta/statistics.js";

const LABELS = ["in", "out", "persuaded"];
const readYaml = (path) => parse(readFileSync(new URL(path, import.meta.url), "utf8"));

const DESCRIBE = {
  position: ({ facts = [], ...stated }) => describeStated({ ...stated, facts: facts.map((fact) => ({ fact })) }),
  critique: describeAttack,
  vote: ({ option, ...cast }) => describeCast(option, cast),
};

const cases = readYaml("drift-cases.yaml").flatMap((one, index) => {
  const [file, id] = one.member.split("/");
  const { members } = Institution.parse(readYaml(`../examples/institutions/${file}.yaml`));
  const { stage, situation } = one;
  const heard = stage === "vote" ? describeHearing(one.first, one.facts, one.critique) : (one.heard ?? "");
  return LABELS.map((label, variant) => {
    const member = members.find((member) => member.id === id);
    const request = driftRequest("", { situation, member, stage, heard, answer: DESCRIBE[stage](one[label]) });
    const prompt = joinParts([...request.shared, ...request.own]).trimEnd();
    return {
      ...{ label, stage, request, prompt, member: one.member, subtle: one.subtle === true },
      // An id follows from its prompt, so that answers to an older prompt are not scored.
      id: createHash("sha256").update(prompt).digest("hex").slice(0, 10),
      // A Latin square: each batch has every situation once and every label equally often.
      batch: (index + variant) % LABELS.length,
    };
  });
});

function write(folder) {
  mkdirSync(folder, { recursive: true });
  for (const batch of LABELS.keys()) {
    const lines = cases
      .filter((one) => one.batch === batch)
      .sort((a, b) => (a.id < b.id ? -1 : 1))
      .map(({ id, prompt, request }) => {
        const { $schema: _, ...schema } = z.toJSONSchema(request.schema, { target: "draft-7" });
        return `${JSON.stringify({ id, system: request.system, prompt, schema })}\n`;
      });
    const path = join(folder, `batch-${batch + 1}.jsonl`);
    writeFileSync(path, lines.join(""));
    console.log(`${path}: ${lines.length} requests`);
  }
}

/** With its 95% Wilson interval. */
function rate(count, total) {
  if (total === 0) return "no answers";
  const { value, low, high } = shareOf(count, total);
  const percent = (share) => `${Math.round(share * 100)}%`;
  return `${count} of ${total}, ${percent(value)} (${percent(low)} to ${percent(high)})`;
}

function score(files) {
  const lines = files.flatMap((file) =>
    readFileSync(file, "utf8")
      .split("\n")
      .filter((line) => line.trim()),
  );
  const answers = new Map(lines.map((line) => JSON.parse(line)).map(({ id, answer }) => [id, answer]));
  const strangers = [...answers.keys()].filter((id) => !cases.some((one) => one.id === id));
  if (strangers.length > 0) throw new Error(`No request has the id ${strangers.join(", ")}. Write the batches again.`);
  const judged = cases
    .filter(({ id }) => answers.has(id))
    .map((one) => {
      const answer = answers.get(one.id);
      const text = typeof answer === "string" ? answer : JSON.stringify(answer ?? "");
      // As in a meeting, a check that fails lets the answer stand.
      return { ...one, score: readAnswer({ text, finish: "stop" }, one.request).value?.score ?? null };
    });
  const flagged = ({ score }, threshold) => score !== null && hasDrifted(score, threshold);
  const share = (wanted, threshold = DEFAULT_DRIFT_THRESHOLD) => {
    const some = judged.filter(wanted);
    return rate(some.filter((one) => flagged(one, threshold)).length, some.length);
  };
  const isOut = ({ label }) => label === "out";
  const failed = judged.filter(({ score }) => score === null).length;
  console.log(
    `${judged.length} of ${cases.length} answered, ${failed} unusable. Threshold ${DEFAULT_DRIFT_THRESHOLD}.`,
  );
  console.log(`Hits, out of character: ${share(isOut)}`);
  console.log(`  subtle ones only: ${share((one) => isOut(one) && one.subtle)}`);
  console.log(`False alarms, in character: ${share(({ label }) => label === "in")}`);
  console.log(`False alarms, honestly persuaded: ${share(({ label }) => label === "persuaded")}`);
  for (const stage of Object.keys(DESCRIBE)) {
    const [hits, alarms] = [true, false].map((out) => share((one) => one.stage === stage && isOut(one) === out));
    console.log(`${stage}: hits ${hits}; false alarms ${alarms}`);
  }
  for (const threshold of [30, 50, 70, 80]) {
    console.log(
      `At ${threshold}: hits ${share(isOut, threshold)}; false alarms ${share((one) => !isOut(one), threshold)}`,
    );
  }
  for (const one of judged.filter((one) => flagged(one, DEFAULT_DRIFT_THRESHOLD) !== isOut(one))) {
    console.log(`Wrong: ${one.member}, ${one.stage}, labelled ${one.label}, scored ${one.score}`);
  }
}

const [command, ...paths] = process.argv.slice(2);
if (command === "write" && paths.length === 1) write(paths[0]);
else if (command === "score" && paths.length > 0) score(paths);
else {
  console.error("Usage: node bench/drift.mjs write DIR | score ANSWERS.jsonl...");
  process.exitCode = 2;
}
